package dev.devicedrive.insight.report;

import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Target;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.session.record.Verdict;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.BackgroundAppStep;
import dev.devicedrive.step.BiometricStep;
import dev.devicedrive.step.CheckState;
import dev.devicedrive.step.ClearAppStep;
import dev.devicedrive.step.ClearStep;
import dev.devicedrive.step.ContextStep;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.DoubleTapStep;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.step.GetClipboardStep;
import dev.devicedrive.step.GoToStep;
import dev.devicedrive.step.HideKeyboardStep;
import dev.devicedrive.step.InstallAppStep;
import dev.devicedrive.step.KeyStep;
import dev.devicedrive.step.LaunchAppStep;
import dev.devicedrive.step.LongPressStep;
import dev.devicedrive.step.MeasureScrollStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.PinchStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.RotateStep;
import dev.devicedrive.step.ScrollStep;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.SelectStep;
import dev.devicedrive.step.SetAppearanceStep;
import dev.devicedrive.step.SetClipboardStep;
import dev.devicedrive.step.SetLocationStep;
import dev.devicedrive.step.SetNetworkStep;
import dev.devicedrive.step.SetPermissionStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepVisitor;
import dev.devicedrive.step.SwipeStep;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.TerminateAppStep;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.UploadStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.WaitStep;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An iteration in words, with the app's and the user's text kept apart from ours. */
final class StepSentence implements StepVisitor {
  private static final int LONGEST_QUOTE = 200;

  private final List<Piece> pieces = new ArrayList<>();
  private final Optional<StepNotes> notes;

  record Piece(String text, boolean quoted) {}

  private StepSentence(Optional<StepNotes> notes) {
    this.notes = notes;
  }

  static List<Piece> of(Iteration iteration) {
    StepSentence sentence = new StepSentence(iteration.notes());
    IterationRequest request = iteration.request().orElse(null);
    if (request instanceof IterationRequest.Start start) {
      sentence.say(start.url().isEmpty() ? "First screen" : "Open").quote(start.url());
    } else if (request instanceof IterationRequest.Look) {
      sentence.say("Look at the screen");
    } else if (request instanceof IterationRequest.Control control) {
      sentence.say(control.verdict().status() == Verdict.Status.DONE ? "Done" : "Blocked");
    } else if (request instanceof IterationRequest.Act act) {
      act.step()
          .step()
          .ifPresentOrElse(
              step -> step.accept(sentence), () -> act.step().texts().forEach(sentence::quote));
    } else {
      sentence.say("Unknown step");
    }
    return List.copyOf(sentence.pieces);
  }

  static List<Piece> plain(String words) {
    return List.of(new Piece(words, false));
  }

  @Override
  public void visit(TapStep step) {
    say(step.state()
            .map(state -> state == CheckState.CHECKED ? "Turn on" : "Turn off")
            .orElse("Tap"))
        .target("", step);
  }

  @Override
  public void visit(DoubleTapStep step) {
    say("Double-tap").target("", step);
  }

  @Override
  public void visit(LongPressStep step) {
    say("Press and hold").target("", step);
  }

  @Override
  public void visit(ClearStep step) {
    say("Clear").target("", step);
  }

  @Override
  public void visit(TypeStep step) {
    say("Type");
    if (step.secret().isPresent()) {
      say("the secret").quote(step.secret().get().name());
    } else if (notes.filter(StepNotes::typedSecret).isPresent()) {
      say("a secret");
    } else {
      say(step.text().isEmpty() ? "nothing" : "").quote(step.text());
    }
    target("into", step).say(step.submit() ? "and submit" : "");
  }

  @Override
  public void visit(SelectStep step) {
    say(step.remove() ? "Remove" : "Choose")
        .quote(step.option())
        .target(step.remove() ? "from" : "in", step);
  }

  @Override
  public void visit(ScrollStep step) {
    say("Scroll").say(Spelling.snake(step.direction())).target("in", step);
  }

  @Override
  public void visit(ScrollToStep step) {
    say("Scroll to").target("", step);
  }

  @Override
  public void visit(SwipeStep step) {
    say("Swipe").target("from", step).destination(step.destination());
  }

  @Override
  public void visit(DragStep step) {
    say("Drag").target("", step).destination(step.destination());
  }

  @Override
  public void visit(PinchStep step) {
    say("Pinch").say(Spelling.snake(step.way())).target("on", step);
  }

  @Override
  public void visit(GestureStep step) {
    say("Draw a gesture");
  }

  @Override
  public void visit(KeyStep step) {
    say("Press the key").quote(step.key().word());
  }

  @Override
  public void visit(BackStep step) {
    say("Go back");
  }

  @Override
  public void visit(HideKeyboardStep step) {
    say("Hide the keyboard");
  }

  @Override
  public void visit(OpenUrlStep step) {
    say("Open").quote(step.url());
  }

  @Override
  public void visit(LaunchAppStep step) {
    say("Launch").quote(step.appId());
  }

  @Override
  public void visit(TerminateAppStep step) {
    say("Quit").quote(step.appId());
  }

  @Override
  public void visit(RotateStep step) {
    say("Rotate to").say(Spelling.snake(step.orientation()));
  }

  @Override
  public void visit(ContextStep step) {
    say(step.name().isEmpty() ? "List the contexts" : "Switch to").quote(step.name().orElse(""));
  }

  @Override
  public void visit(AlertStep step) {
    switch (step.answer().toLowerCase(Locale.ROOT)) {
      case "accept" -> say("Accept the alert");
      case "dismiss" -> say("Dismiss the alert");
      default -> say("Answer the alert with").quote(step.answer());
    }
  }

  @Override
  public void visit(SetLocationStep step) {
    say("Set the location to").quote(number(step.latitude()) + "," + number(step.longitude()));
  }

  @Override
  public void visit(ExpectStep step) {
    say("Expect");
    if (ExpectStep.isNoProblems(step)) {
      say("no problems");
      return;
    }
    step.count().ifPresent(count -> say(count + " of"));
    if (step.target().isPresent()) {
      target("", step).say(step.text().isEmpty() ? "" : "with the text");
    }
    step.text().ifPresent(this::expected);
    if (step.isOnlyAboutUrl()) {
      say(step.assertsAbsence() ? "an address without" : "the address");
    } else {
      say(
          step.condition() == ExpectStep.Condition.VISIBLE
              ? ""
              : "to be " + Spelling.camel(step.condition()));
      say(step.url().isEmpty() ? "" : "at the address");
    }
    step.url().ifPresent(this::expected);
  }

  private void expected(ExpectedText text) {
    quote(text.text())
        .say(
            text.match() == ExpectedText.Match.WORDS
                ? ""
                : "(" + Spelling.snake(text.match()) + ")");
  }

  @Override
  public void visit(UploadStep step) {
    say("Upload")
        .quote(step.path())
        .target("to", step)
        .say(step.target().isEmpty() ? "to the device" : "");
  }

  @Override
  public void visit(SetPermissionStep step) {
    say(step.granted() ? "Grant" : "Deny").say("the permission").quote(step.name());
  }

  @Override
  public void visit(SetClipboardStep step) {
    step.secret()
        .ifPresentOrElse(
            secret -> say("Put the secret").quote(secret.name()),
            () -> say(step.text().isEmpty() ? "Put nothing" : "Put").quote(step.text()));
    say("on the clipboard");
  }

  @Override
  public void visit(GetClipboardStep step) {
    say("Read the clipboard");
  }

  @Override
  public void visit(SetAppearanceStep step) {
    say("Switch to").say(Spelling.snake(step.appearance())).say("mode");
  }

  @Override
  public void visit(SetNetworkStep step) {
    say(
        step.network() == SetNetworkStep.Network.SLOW
            ? "Slow the network"
            : "Go " + Spelling.snake(step.network()));
  }

  @Override
  public void visit(BiometricStep step) {
    say(step.result() == BiometricStep.Result.MATCH ? "Pass" : "Fail")
        .say("the fingerprint or face check");
  }

  @Override
  public void visit(InstallAppStep step) {
    say("Install").quote(SessionPage.withoutQuery(step.path()));
  }

  @Override
  public void visit(ClearAppStep step) {
    say("Erase the data of")
        .say(step.appId().isEmpty() ? "the app" : "")
        .quote(step.appId().orElse(""));
  }

  @Override
  public void visit(BackgroundAppStep step) {
    say("Put the app in the background for").say(Durations.of(step.millis()));
  }

  @Override
  public void visit(WaitStep step) {
    say("Wait").say(Durations.of(step.millis()));
  }

  @Override
  public void visit(ReadStep step) {
    say("Read").quote(step.name()).target("from", step);
    step.pattern().ifPresent(pattern -> say("with the pattern").quote(pattern.text()));
  }

  @Override
  public void visit(UseStep step) {
    say("End of the steps of").quote(step.test());
  }

  @Override
  public void visit(GoToStep step) {
    say("Go to").quote(step.screen());
  }

  @Override
  public void visit(MeasureScrollStep step) {
    say("Measure scrolling").target("in", step);
  }

  @Override
  public void visit(RawStep step) {
    say("Send").quote((step.namesMethod() ? step.method() + " " : "") + step.path());
  }

  /**
   * Names the target as the step did. A ref means nothing to a reader, so its element is described.
   */
  private StepSentence target(String preposition, Step step) {
    Target target = step.targetIfAny().orElse(null);
    Target.Query query =
        (target instanceof Target.Ref ? notes.flatMap(StepNotes::query) : step.query())
            .orElse(null);
    if (query != null) {
      return named(preposition, query);
    }
    if (target instanceof Target.At at) {
      return say(preposition).say("the point " + words(at));
    }
    StepNotes.TargetElement element = notes.flatMap(StepNotes::element).orElse(null);
    if (element != null) {
      return say(preposition)
          .say(element.label().isEmpty() ? "the " + element.role() : "")
          .quote(element.label());
    }
    return target instanceof Target.Ref ref
        ? say(preposition).say("the element " + ref.ref())
        : this;
  }

  private StepSentence named(String preposition, Target.Query query) {
    String role = query.role() == null ? "element" : Spelling.snake(query.role());
    say(preposition).say(query.text() == null ? "the " + role : "").quote(query.text());
    return say(query.near() == null ? "" : "near").quote(query.near());
  }

  private StepSentence destination(Destination destination) {
    if (destination instanceof Destination.InDirection way) {
      return say(Spelling.snake(way.direction()));
    }
    if (destination instanceof Destination.ToPoint to) {
      return say("to " + words(to.point()));
    }
    Target end = ((Destination.ToElement) destination).target();
    Optional<Target.Query> query =
        end instanceof Target.Query given
            ? Optional.of(given)
            : notes.flatMap(StepNotes::end).flatMap(StepNotes.End::query);
    return query.isPresent()
        ? named("to", query.get())
        : say("to the element " + ((Target.Ref) end).ref());
  }

  private static String words(Target.At point) {
    return number(point.x()) + ", " + number(point.y());
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private StepSentence say(String words) {
    return add(words, false);
  }

  private StepSentence quote(@Nullable String text) {
    return text == null ? this : add(text, true);
  }

  private StepSentence add(String text, boolean quoted) {
    if (!text.isEmpty()) {
      pieces.add(new Piece(Texts.shorten(text, LONGEST_QUOTE), quoted));
    }
    return this;
  }
}

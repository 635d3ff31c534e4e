package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.BackgroundAppStep;
import dev.devicedrive.step.BiometricStep;
import dev.devicedrive.step.CheckState;
import dev.devicedrive.step.Chord;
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
import dev.devicedrive.step.Key;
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
import dev.devicedrive.testcase.export.Expression.Call;
import dev.devicedrive.testcase.export.Expression.Locator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Translates one step into calls of the templates' helpers, and refuses a step that they cannot
 * carry out as the server would.
 */
final class StepTranslator implements StepVisitor {

  private static final String NOT_PUT_BACK =
      "exported code could not check the setting, or put it back";
  private static final String NO_WORKSPACE = "exported code has no workspace to take the file from";

  private final List<Call> calls = new ArrayList<>();
  private final GestureTranslator gestures;
  private final Locators locators;
  private final boolean web;

  private StepTranslator(String size, boolean web) {
    this.gestures = new GestureTranslator(size);
    this.locators = new Locators(web);
    this.web = web;
  }

  /**
   * Throws {@code UNSUPPORTED} with the reason.
   *
   * @param size the size of the screenshot that the step's x and y refer to, or empty
   */
  static List<Call> calls(Step step, String size, boolean web) {
    StepTranslator translator = new StepTranslator(size, web);
    step.accept(translator);
    return translator.calls;
  }

  static Failure refusal(String reason) {
    return Failure.unsupported(reason, "Change or remove the step.");
  }

  @Override
  public void visit(TapStep step) {
    if (step.state().isPresent()) {
      calls.add(
          call("setChecked", locators.of(step.target()), step.state().get() == CheckState.CHECKED));
      return;
    }
    calls.add(
        step.target() instanceof Target.At
            ? call("tapAt", position(step.target()))
            : call("tap", locators.of(step.target())));
  }

  @Override
  public void visit(DoubleTapStep step) {
    calls.add(call("doubleTap", position(step.target())));
  }

  @Override
  public void visit(LongPressStep step) {
    calls.add(call("longPress", position(step.target()), step.millis()));
  }

  @Override
  public void visit(ClearStep step) {
    calls.add(call("clear", locators.of(step.target())));
  }

  @Override
  public void visit(TypeStep step) {
    Expression text =
        step.secret()
            .<Expression>map(
                secret ->
                    call(
                        "env",
                        Settings.SECRET_PREFIX
                            + secret.nameWithoutPrefix().toUpperCase(Locale.ROOT)))
            .orElseGet(() -> Expression.of(step.text()));
    step.target()
        .filter(Target.At.class::isInstance)
        .ifPresent(point -> calls.add(call("tapAt", position(point))));
    Call field =
        step.query().map(query -> call("field", locators.of(query))).orElse(call("focused"));
    calls.add(call(step.submit() ? "typeAndSubmit" : "type", field, text));
  }

  @Override
  public void visit(SelectStep step) {
    if (step.remove()) {
      throw refusal("removing an option has no exported form; tap it with a state instead");
    }
    calls.add(call("select", locators.of(step.target()), step.option()));
  }

  @Override
  public void visit(ScrollStep step) {
    String direction = Spelling.snake(step.direction());
    calls.add(
        step.target()
            .map(target -> call("scrollIn", locators.of(target), direction))
            .orElse(call("scroll", direction)));
  }

  @Override
  public void visit(ScrollToStep step) {
    calls.add(
        call(
            "scrollTo",
            locators.of(step.target()),
            Spelling.snake(step.direction().orElse(Direction.DOWN))));
  }

  @Override
  public void visit(SwipeStep step) {
    if (step.destination() instanceof Destination.InDirection way
        && way.direction().dx() != 0
        && step.query()
            .filter(query -> query.role() != Role.SLIDER && query.role() != Role.SWITCH)
            .isPresent()) {
      calls.add(
          call(
              "swipeRow",
              locators.of(step.query().get()),
              Spelling.snake(way.direction()),
              step.millis()));
      return;
    }
    calls.add(
        gestures.move(
            "swipe", step.target().map(this::position), step.destination(), step.millis()));
  }

  @Override
  public void visit(DragStep step) {
    if (step.to().isPresent()) {
      if (step.query().isEmpty()) {
        throw refusal("finding its end may scroll, which would move what lies at x and y");
      }
      calls.add(
          call("dragTo", locators.of(step.target()), locators.of(step.to().get()), step.millis()));
      return;
    }
    calls.add(
        gestures.move(
            "drag", Optional.of(position(step.target())), step.destination(), step.millis()));
  }

  @Override
  public void visit(PinchStep step) {
    if (web) {
      throw refusal("a browser's driver has no standard command that pinches as fingers do");
    }
    Call centre = step.target().map(this::position).orElse(call("aboveKeyboard", 0.5, 0.5));
    calls.add(call("pinch", centre, Spelling.snake(step.way()), step.millis()));
  }

  @Override
  public void visit(GestureStep step) {
    calls.add(gestures.gesture(step));
  }

  @Override
  public void visit(KeyStep step) {
    if (step.key() instanceof Chord chord) {
      calls.add(
          web
              ? call("pressChord", String.join("", chord.characters()))
              : call(
                  "pressChord",
                  chord.androidCode().orElseThrow(() -> refusal("a phone has no such key")),
                  chord.androidState()));
      return;
    }
    Key key = (Key) step.key();
    if (key == Key.BACK) {
      calls.add(call("back"));
    } else if (web) {
      calls.add(
          call("pressKey", key.character().orElseThrow(() -> refusal("a page has no such key"))));
    } else {
      calls.add(call("pressKey", Spelling.camel(key), key.androidCode()));
    }
  }

  @Override
  public void visit(BackStep step) {
    calls.add(call("back"));
  }

  @Override
  public void visit(HideKeyboardStep step) {
    calls.add(call("hideKeyboard"));
  }

  @Override
  public void visit(OpenUrlStep step) {
    calls.add(call("openUrl", step.url()));
  }

  @Override
  public void visit(LaunchAppStep step) {
    calls.add(inApp(call("launchApp", step.appId())));
  }

  @Override
  public void visit(TerminateAppStep step) {
    calls.add(inApp(call("terminateApp", step.appId())));
  }

  @Override
  public void visit(RotateStep step) {
    calls.add(inApp(call("rotate", step.orientation().name())));
  }

  @Override
  public void visit(ContextStep step) {
    throw refusal("exported locators serve an app or a page, not both");
  }

  @Override
  public void visit(AlertStep step) {
    calls.add(web ? pageAnswer(step.answer()) : call("answerAlert", step.answer()));
  }

  @Override
  public void visit(SetLocationStep step) {
    calls.add(inApp(call("setLocation", step.latitude(), step.longitude())));
  }

  @Override
  public void visit(ExpectStep step) {
    step.url().ifPresent(url -> calls.add(expectUrl(step, url)));
    if (step.isOnlyAboutUrl()) {
      return;
    }
    Map<String, JsonNode> parts =
        step.target().map(target -> locators.of(target).parts()).orElseGet(LinkedHashMap::new);
    Locator locator = Locators.expecting(parts, step.text(), step);
    if (step.count().isPresent()) {
      if (step.condition() != ExpectStep.Condition.VISIBLE) {
        throw refusal("count is exported only for what is visible, with no other state");
      }
      calls.add(call("expectCount", locator, step.count().get()));
      return;
    }
    calls.add(
        switch (step.condition()) {
          case VISIBLE -> call("expectVisible", locator);
          case GONE -> call("expectGone", locator);
          case CHECKED -> call("expectChecked", locator, true);
          case UNCHECKED -> call("expectChecked", locator, false);
          case ENABLED -> call("expectEnabled", locator, true);
          case DISABLED -> call("expectEnabled", locator, false);
          case EMPTY -> call("expectEmpty", locator);
          case NO_PROBLEMS -> throw refusal("only device-drive reads the logs for noProblems");
        });
  }

  private Call expectUrl(ExpectStep step, ExpectedText url) {
    if (!web) {
      throw refusal("url is a web page's address, and this test drives an app");
    }
    return call(
        url.isPath() ? "expectPath" : "expectUrl",
        Locators.expecting(new LinkedHashMap<>(), Optional.of(url), step),
        !(step.isOnlyAboutUrl() && step.assertsAbsence()));
  }

  @Override
  public void visit(UploadStep step) {
    throw refusal(NO_WORKSPACE);
  }

  @Override
  public void visit(SetPermissionStep step) {
    throw refusal(NOT_PUT_BACK);
  }

  @Override
  public void visit(SetClipboardStep step) {
    throw refusal(NOT_PUT_BACK);
  }

  @Override
  public void visit(GetClipboardStep step) {
    throw refusal("exported code has no reply to give the text in");
  }

  @Override
  public void visit(SetAppearanceStep step) {
    throw refusal(NOT_PUT_BACK);
  }

  @Override
  public void visit(SetNetworkStep step) {
    throw refusal(NOT_PUT_BACK);
  }

  @Override
  public void visit(BiometricStep step) {
    throw refusal("only device-drive enrols a face or a finger, and takes it away again");
  }

  @Override
  public void visit(InstallAppStep step) {
    throw refusal(NO_WORKSPACE);
  }

  @Override
  public void visit(ClearAppStep step) {
    calls.add(
        inApp(
            call(
                "clearApp",
                step.appId()
                    .orElseThrow(
                        () -> refusal("exported code erases only an app that text names")))));
  }

  @Override
  public void visit(BackgroundAppStep step) {
    calls.add(inApp(call("backgroundApp", step.millis())));
  }

  @Override
  public void visit(ReadStep step) {

    calls.add(call("read", step.name(), locators.of(step)));
  }

  @Override
  public void visit(UseStep step) {
    throw new IllegalStateException("The steps of a used test are translated in its place");
  }

  @Override
  public void visit(WaitStep step) {
    calls.add(call("pause", step.millis()));
  }

  @Override
  public void visit(GoToStep step) {
    throw refusal("it needs the navigation graph; write the route's steps instead");
  }

  @Override
  public void visit(MeasureScrollStep step) {
    throw refusal("only device-drive can take and store its figures");
  }

  @Override
  public void visit(RawStep step) {
    JsonNode script = step.body().path("script");
    JsonNode args = step.body().path("args");
    if (!step.path().matches("/execute(/sync)?") || !script.isString()) {
      throw refusal("of raw commands, only a script for /execute/sync is exported");
    }
    calls.add(call("runScript", script, args.isArray() ? args : Json.array()));
  }

  private static Call pageAnswer(String answer) {
    return switch (TextMatch.normalize(answer)) {
      case "accept", "ok" -> call("acceptAlert");
      case "dismiss", "cancel" -> call("dismissAlert");
      default -> throw refusal("a page's dialog has only OK and Cancel");
    };
  }

  private Call inApp(Call call) {
    if (web) {
      throw refusal("a browser's driver has no standard command for it");
    }
    return call;
  }

  private Call position(Target target) {
    return target instanceof Target.At point
        ? gestures.point("at", point)
        : call("centre", locators.of(target));
  }
}

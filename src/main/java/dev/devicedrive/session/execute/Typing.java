package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SessionSecrets;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.TypeStep;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Carries out {@code type}. */
final class Typing {

  private final @Nullable Target target;
  private final TypeStep step;
  private final boolean submit;
  private final StepExecution execution;

  Typing(TypeStep step, StepExecution execution) {
    this.target = step.target().orElse(null);
    this.step = step;
    this.submit = step.submit();
    this.execution = execution;
  }

  void perform() {
    String text =
        step.secret().map(secret -> valueOf(secret, execution.context())).orElseGet(step::text);
    if (target != null && !(target instanceof Target.At)) {
      execution.targets().await(target, Purpose.TYPE);
    }
    if (target != null
        && !(target instanceof Target.At)
        && step.secret().isEmpty()
        && Slider.isNative(execution, execution.targets().find(target, Purpose.TYPE))) {
      new Slider(execution, execution.targets().operable(target, Purpose.TYPE)).set(text);
      return;
    }
    Element field = field().orElse(null);
    boolean lacksFocus =
        field != null
            && execution.screen().platform() == Platform.ANDROID
            && !(target instanceof Target.At)
            && !field.is(State.FOCUSED);
    TypedText typed;
    if (field == null || !lacksFocus) {
      typed = send(field, text);
    } else if (submit || text.endsWith("\\n") || isSelfDrawn(field)) {
      // Submitting and a trailing \n both end in a key press, which goes to whatever has the focus.
      typed = send(focus(field), text);
    } else {
      typed = sendFocusingIfNeeded(field, text);
    }
    typed.requireEffect();
    if (submit) {
      execution.surface().submit(execution.screen());
      execution.finish(SettleWait.FULL);
    } else {
      typed.hintAtDifference();
    }
  }

  static String valueOf(TypeStep.Secret secret, StepContext context) {
    Map<String, String> secrets = context.secrets();
    String name = secret.nameWithoutPrefix();
    String value = secrets.getOrDefault(name, secrets.get(name.toUpperCase(Locale.ROOT)));
    if (value == null) {
      String known =
          secrets.isEmpty()
              ? "None is set."
              : "These are set: " + String.join(", ", new TreeSet<>(secrets.keySet())) + ".";
      throw Failure.badInput(
          "No secret has that name. %s Nothing was typed.".formatted(known),
          "Ask the user to set %s%s where the server starts; never ask for the value."
              .formatted(
                  Settings.SECRET_PREFIX, name.matches("[A-Z][A-Z0-9_]*") ? name : "<NAME>"));
    }
    return value;
  }

  /** Most Android fields take text without the focus, which spares a tap and the keyboard. */
  private TypedText sendFocusingIfNeeded(Element field, String text) {
    Optional<Element> untouched;
    try {
      TypedText typed = send(field, text);
      untouched = typed.fieldIfUntouched();
      if (untouched.isEmpty()) {
        return typed;
      }
    } catch (DriverFailure refusal) {
      if (refusal.code() != ErrorCode.NOT_INTERACTABLE) {
        throw refusal;
      }
      untouched = Optional.of(field);
    }
    execution.notYetDone();
    return send(focus(untouched.get()), text);
  }

  private TypedText send(@Nullable Element field, String text) {
    boolean unreadable = execution.reader().readFailure().isPresent();
    View view = execution.reader().view();
    SessionSecrets secrets = execution.reader().secrets();
    boolean secret =
        !text.isEmpty()
            && (step.secret().isPresent()
                || execution.context().redactor().isSecret(text)
                || (field == null
                    ? unreadable || secrets.anyPasswordOn(view)
                    : secrets.isPassword(view, field)));
    execution.typing(
        field,
        text,
        secret,
        () -> execution.surface().type(execution.screen(), field, text, secret));
    if (submit) {
      execution.look();
    } else {
      execution.finish(SettleWait.BRIEF);
    }
    return new TypedText(execution, view, !unreadable, field, text, secret);
  }

  /**
   * Flutter draws its own views, which Android knows only as {@code View}. Its fields ignore text
   * until they have the focus, and may report the text all the same.
   */
  private static boolean isSelfDrawn(Element field) {
    SourceNode parent = field.place().parent();
    return parent != null && parent.kind().equals("android.view.View");
  }

  private Optional<Element> field() {
    if (target instanceof Target.At) {
      execution.context().focus().forget();
      new Touches(execution).tap(target);
      execution.settle(SettleWait.BRIEF);
      return focused();
    }
    if (target == null) {
      Optional<Element> focused = focused();
      execution.noteTarget(focused.orElse(null), null);
      return focused;
    }
    Element named = execution.targets().find(target, Purpose.TYPE);
    // A page's surface also fills sliders and dates, and refuses the rest itself.
    if (!named.role().takesText() && execution.screen().platform() != Platform.WEB) {
      throw execution
          .targets()
          .refusal(
              named,
              "is not a text field",
              "Name a textfield or password. If this opens one, tap it, then type with no target.");
    }
    return Optional.of(execution.targets().operable(target, Purpose.TYPE));
  }

  /** Taps the field, as XCUITest does by itself and UiAutomator2 does not. */
  private Element focus(Element field) {
    View before = execution.reader().view();
    execution.surface().tap(before.screen(), field);
    execution.settle(SettleWait.BRIEF);
    View after = execution.reader().requireView();
    // Tapping a search box often replaces it with a new field that has the focus.
    return after
        .element(before.ref(field))
        .or(
            () ->
                after
                    .screen()
                    .showing(field.role())
                    .filter(e -> e.is(State.FOCUSED) && before.element(after.ref(e)).isEmpty())
                    .findFirst())
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_INTERACTABLE,
                    "The field was tapped and opened something else, so nothing was typed.",
                    "Go on from the current screen."));
  }

  private Optional<Element> focused() {
    return execution.reader().readFailure().isEmpty()
        ? execution.context().focus().on(execution.reader().view())
        : Optional.empty();
  }
}

package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Replaces what a field holds. With no target, the field is the one that has the focus. */
record Typing(@Nullable Target target, Input input, boolean submit) implements StepHandler {
  /** What to type. */
  sealed interface Input {
    String text(Map<String, String> secrets);
  }

  record Text(String value) implements Input {
    @Override
    public String text(Map<String, String> secrets) {
      return value;
    }
  }

  record Secret(String name) implements Input {
    @Override
    public String text(Map<String, String> secrets) {
      String bare =
          name.startsWith(Settings.SECRET_PREFIX)
              ? name.substring(Settings.SECRET_PREFIX.length())
              : name;
      String value = secrets.getOrDefault(bare, secrets.get(bare.toUpperCase(Locale.ROOT)));
      if (value == null) {
        throw Failure.badInput(
            "No secret has that name. %s Nothing was typed."
                .formatted(
                    secrets.isEmpty()
                        ? "None is set."
                        : "These are set: "
                            + String.join(", ", new TreeSet<>(secrets.keySet()))
                            + "."),
            "Ask the user to set %s%s where the server starts; never ask for the value."
                .formatted(
                    Settings.SECRET_PREFIX, bare.matches("[A-Z][A-Z0-9_]*") ? bare : "<NAME>"));
      }
      return value;
    }
  }

  static Typing parse(Fields fields) {
    Optional<String> secret = fields.text("secret");
    Optional<String> text =
        fields.verbatim("text").filter(given -> secret.isEmpty() || !given.isEmpty());
    if (text.isPresent() == secret.isPresent()) {
      throw Failure.badInput(
          "type takes either text or secret.",
          "Give text, or as secret the NAME of a " + Settings.SECRET_PREFIX + "<NAME> variable.");
    }
    return new Typing(
        Targets.parse(fields).orElse(null),
        text.<Input>map(Text::new).orElseGet(() -> new Secret(secret.orElseThrow())),
        fields.flag("submit", false));
  }

  @Override
  public void perform(StepExecution execution) {
    String text = input.text(execution.context().secrets());
    if (target != null
        && !(target instanceof Target.At)
        && input instanceof Text
        && Slider.isNative(execution, execution.targets().find(target, Purpose.TYPE))) {
      new Slider(execution, execution.targets().operable(target, Purpose.TYPE)).set(text);
      return;
    }
    Element field = field(execution).orElse(null);
    boolean lacksFocus =
        field != null
            && execution.screen().platform() == Platform.ANDROID
            && !(target instanceof Target.At)
            && !field.is(State.FOCUSED);
    TypedText typed;
    if (field == null || !lacksFocus) {
      typed = send(execution, field, text);
    } else if (submit || text.endsWith("\\n") || isSelfDrawn(field)) {
      // The first two end in a key press, which goes to whatever has the focus.
      typed = send(execution, focus(execution, field), text);
    } else {
      typed = sendFocusingIfNeeded(execution, field, text);
    }
    typed.requireEffect();
    if (submit) {
      execution.surface().submit(execution.screen());
      execution.finish(SettleWait.FULL);
    } else {
      typed.hintAtDifference();
    }
  }

  /** Most Android fields take text without the focus, which spares a tap and the keyboard. */
  private TypedText sendFocusingIfNeeded(StepExecution execution, Element field, String text) {
    Optional<Element> untouched;
    try {
      TypedText typed = send(execution, field, text);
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
    return send(execution, focus(execution, untouched.get()), text);
  }

  private TypedText send(StepExecution execution, @Nullable Element field, String text) {
    boolean unreadable = execution.reader().readFailure().isPresent();
    View view = execution.reader().view();
    RevealedPasswords revealedPasswords = execution.context().revealedPasswords();
    boolean secret =
        !text.isEmpty()
            && (input instanceof Secret
                || (field == null
                    ? unreadable || revealedPasswords.anyPasswordOn(view)
                    : revealedPasswords.isPassword(view, field)));
    execution.typing(
        text, secret, () -> execution.surface().type(execution.screen(), field, text, secret));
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

  private Optional<Element> field(StepExecution execution) {
    if (target instanceof Target.At) {
      execution.context().focus().forget();
      new Touches.Tap(target).send(execution);
      execution.settle(SettleWait.BRIEF);
      return focused(execution);
    }
    if (target == null) {
      Optional<Element> focused = focused(execution);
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
  private static Element focus(StepExecution execution, Element field) {
    View before = execution.reader().view();
    execution.surface().tap(before.screen(), field);
    execution.settle(SettleWait.BRIEF);
    View after = execution.reader().requireView();
    // A search box often gives way to the real one, which is then new and has the focus.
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

  private static Optional<Element> focused(StepExecution execution) {
    return execution.reader().readFailure().isEmpty()
        ? execution.context().focus().on(execution.reader().view())
        : Optional.empty();
  }
}

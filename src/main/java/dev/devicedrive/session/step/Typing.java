package dev.devicedrive.session.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Finder.Purpose;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.sight.Patience;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Replaces what a field holds. With no target, the field is the one that has the focus. */
record Typing(@Nullable Target target, Input input, boolean submit) implements Deed {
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
  public void perform(Stage stage) {
    String text = input.text(stage.rig().secrets());
    Element field = field(stage).orElse(null);
    View view = stage.eyes().view();
    Unmasked unmasked = stage.rig().unmasked();
    boolean secret =
        !text.isEmpty()
            && (input instanceof Secret
                || (field == null
                    ? stage.eyes().blindness().isPresent() || unmasked.anyPasswordOn(view)
                    : unmasked.isPassword(view, field)));
    Optional<String> ref = Optional.ofNullable(field).map(view::ref);
    stage.typing(text, secret, () -> stage.surface().type(stage.screen(), field, text, secret));
    if (submit) {
      stage.surface().submit(stage.screen());
    }
    stage.finish(submit ? Patience.FULL : Patience.BRIEF);
    if (!submit && stage.eyes().blindness().isEmpty()) {
      ref.flatMap(stage.eyes().view()::element)
          .ifPresent(after -> check(stage, after, text, secret));
    }
  }

  private Optional<Element> field(Stage stage) {
    if (target instanceof Target.At) {
      stage.rig().focus().forget();
      new Touches.Tap(target).send(stage);
      stage.settle(Patience.BRIEF);
      return focused(stage);
    }
    if (target == null) {
      Optional<Element> focused = focused(stage);
      stage.aimedAt(focused.orElse(null), null);
      return focused;
    }
    Element named = stage.reach().find(target, Purpose.TYPE);
    // A page's surface also fills sliders and dates, and refuses the rest itself.
    if (!named.role().takesText() && stage.screen().platform() != Platform.WEB) {
      throw stage
          .reach()
          .refusal(
              named,
              "is not a text field",
              "Name a textfield or password. If this opens one, tap it, then type with no target.");
    }
    return Optional.of(stage.reach().operable(target, Purpose.TYPE));
  }

  private static Optional<Element> focused(Stage stage) {
    return stage.eyes().blindness().isEmpty()
        ? stage.rig().focus().on(stage.eyes().view())
        : Optional.empty();
  }

  /** Apps format and limit their input, so a difference is only worth a hint. */
  private static void check(Stage stage, Element after, String text, boolean secret) {
    if (after.role() == Role.PASSWORD || after.value().strip().equals(text.strip())) {
      return;
    }
    String held = Texts.shorten(stage.rig().redactor().apply(after.value()), 80);
    stage.hint(
        secret
            ? "The field does not hold exactly the secret; the app may have formatted or limited it."
            : "The field holds %s, not the text typed; the app may have formatted or limited it."
                .formatted(Json.quote(held)));
  }
}

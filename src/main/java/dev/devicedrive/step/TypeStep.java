package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Settings;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces what a field holds. With no target, the field is the one that has the focus. */
public record TypeStep(Optional<Target> target, Input input, boolean submit)
    implements Step.WithOptionalTarget {

  /** What to type. */
  public sealed interface Input {}

  public record Text(String value) implements Input {}

  /** The value of an environment variable, whose name may be given with or without its prefix. */
  public record Secret(String name) implements Input {
    public String nameWithoutPrefix() {
      return name.startsWith(Settings.SECRET_PREFIX)
          ? name.substring(Settings.SECRET_PREFIX.length())
          : name;
    }
  }

  static TypeStep parse(Fields fields) {
    Input input = input(fields, Action.TYPE);
    return new TypeStep(TargetJson.parse(fields), input, fields.flag("submit", false));
  }

  static Input input(Fields fields, Action action) {
    Optional<String> secret = fields.text("secret");
    Optional<String> text =
        fields.verbatim("text").filter(given -> secret.isEmpty() || !given.isEmpty());
    if (text.isPresent() == secret.isPresent()) {
      throw Failure.badInput(
          action.word() + " takes either text or secret.",
          "Give text, or as secret the NAME of a " + Settings.SECRET_PREFIX + "<NAME> variable.");
    }
    return text.<Input>map(Text::new).orElseGet(() -> new Secret(secret.orElseThrow()));
  }

  @Override
  public Action action() {
    return Action.TYPE;
  }

  @Override
  public Traits traits() {
    return new Traits(
        Set.of(Trait.NEEDS_SCREEN, Trait.EDITS_FIELD, Trait.ENTERS_TEXT), List.of("text"));
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }

  /** The text that the step spells out; empty where it types a secret. */
  public String text() {
    return input instanceof Text text ? text.value() : "";
  }

  @Override
  public Optional<Secret> secret() {
    return input instanceof Secret secret ? Optional.of(secret) : Optional.empty();
  }
}

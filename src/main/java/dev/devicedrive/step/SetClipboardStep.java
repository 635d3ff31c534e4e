package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts text or a secret on the clipboard. */
public record SetClipboardStep(TypeStep.Input input) implements Step.WithoutTarget {

  static SetClipboardStep parse(Fields fields) {
    return new SetClipboardStep(TypeStep.input(fields, Action.SET_CLIPBOARD));
  }

  @Override
  public Optional<TypeStep.Secret> secret() {
    return input instanceof TypeStep.Secret secret ? Optional.of(secret) : Optional.empty();
  }

  /** The text that the step spells out; empty where it names a secret. */
  public String text() {
    return input instanceof TypeStep.Text text ? text.value() : "";
  }

  @Override
  public Action action() {
    return Action.SET_CLIPBOARD;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(), List.of("text"));
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

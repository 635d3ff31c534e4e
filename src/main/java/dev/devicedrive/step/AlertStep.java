package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/**
 * Answers an alert.
 *
 * @param answer {@code accept}, {@code dismiss} or a button's label
 */
public record AlertStep(String answer) implements Step.WithoutTarget {

  static AlertStep parse(Fields fields) {
    return new AlertStep(fields.requiredText("text"));
  }

  @Override
  public Action action() {
    return Action.ALERT;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses an option of a drop-down, a wheel or a multi-select, or a slider's value.
 *
 * @param remove whether to take the option out of a multi-select instead
 */
public record SelectStep(Target target, String option, boolean remove) implements Step.WithTarget {

  static SelectStep parse(Fields fields) {
    return new SelectStep(
        TargetJson.required(fields),
        fields.requiredText("text"),
        fields.choice("state", CheckState.class).equals(Optional.of(CheckState.UNCHECKED)));
  }

  @Override
  public Action action() {
    return Action.SELECT;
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

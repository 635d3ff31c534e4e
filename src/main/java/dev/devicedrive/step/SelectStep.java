package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Set;

/** Chooses an option of a drop-down or a picker wheel, or a slider's value. */
public record SelectStep(Target target, String option) implements Step.WithTarget {

  static SelectStep parse(Fields fields) {
    return new SelectStep(TargetJson.required(fields), fields.requiredText("text"));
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

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Set;

/** Empties a text field. */
public record ClearStep(Target target) implements Step.WithTarget {

  static ClearStep parse(Fields fields) {
    return new ClearStep(TargetJson.required(fields));
  }

  @Override
  public Action action() {
    return Action.CLEAR;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.EDITS_FIELD), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

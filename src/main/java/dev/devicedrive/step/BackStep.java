package dev.devicedrive.step;

import java.util.List;
import java.util.Set;

/** Goes back one screen. */
public record BackStep() implements Step.WithoutTarget {

  @Override
  public Action action() {
    return Action.BACK;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.EXPECTS_CHANGE), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

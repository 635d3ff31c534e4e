package dev.devicedrive.step;

import java.util.List;
import java.util.Set;

/** Closes the on-screen keyboard. */
public record HideKeyboardStep() implements Step.WithoutTarget {

  @Override
  public Action action() {
    return Action.HIDE_KEYBOARD;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.MOVES_VIEW), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

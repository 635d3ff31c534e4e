package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Set;

/** Taps its target twice in quick succession. */
public record DoubleTapStep(Target target) implements Step.WithTarget {

  static DoubleTapStep parse(Fields fields) {
    return new DoubleTapStep(TargetJson.required(fields));
  }

  @Override
  public Action action() {
    return Action.DOUBLE_TAP;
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

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Set;

/** Taps its target. */
public record TapStep(Target target) implements Step.WithTarget {

  static TapStep parse(Fields fields) {
    return new TapStep(TargetJson.required(fields));
  }

  @Override
  public Action action() {
    return Action.TAP;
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

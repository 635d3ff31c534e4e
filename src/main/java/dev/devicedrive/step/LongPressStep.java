package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Set;

/** Holds a finger on its target. */
public record LongPressStep(Target target, int millis) implements Step.WithTarget {

  static LongPressStep parse(Fields fields) {
    return new LongPressStep(
        TargetJson.required(fields), fields.integer("durationMs", 1, Limits.TOUCH_MILLIS, 1000));
  }

  @Override
  public Action action() {
    return Action.LONG_PRESS;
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

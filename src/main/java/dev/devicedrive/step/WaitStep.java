package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import java.util.List;
import java.util.Set;

/** Lets time pass, then reads the screen. */
public record WaitStep(int millis) implements Step.WithoutTarget {

  static WaitStep parse(Fields fields) {
    return new WaitStep(fields.integer("durationMs", 0, Limits.WAIT_MILLIS, 1000));
  }

  @Override
  public Action action() {
    return Action.WAIT;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.ONLY_LOOKS), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

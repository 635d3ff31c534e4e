package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import java.util.List;
import java.util.Set;

/** Sends the app in front to the background for a while, then brings it back. */
public record BackgroundAppStep(int millis) implements Step.WithoutTarget {
  static BackgroundAppStep parse(Fields fields) {
    return new BackgroundAppStep(fields.integer("durationMs", 0, Limits.WAIT_MILLIS, 2000));
  }

  @Override
  public Action action() {
    return Action.BACKGROUND_APP;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Brings an installed app to the front, starting it if need be. */
public record LaunchAppStep(String appId) implements Step.WithoutTarget {

  static LaunchAppStep parse(Fields fields) {
    return new LaunchAppStep(fields.requiredText("text"));
  }

  @Override
  public Action action() {
    return Action.LAUNCH_APP;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.STARTS_OR_STOPS_APP), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Stops an app. */
public record TerminateAppStep(String appId) implements Step.WithoutTarget {

  static TerminateAppStep parse(Fields fields) {
    return new TerminateAppStep(fields.requiredText("text"));
  }

  @Override
  public Action action() {
    return Action.TERMINATE_APP;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.STARTS_OR_STOPS_APP, Trait.LEAVES_APP), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

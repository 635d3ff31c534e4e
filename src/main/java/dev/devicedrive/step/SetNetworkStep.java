package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Cuts, slows or restores the device's connection. */
public record SetNetworkStep(Network network) implements Step.WithoutTarget {
  /** What the app can reach. */
  public enum Network {
    OFFLINE,
    SLOW,
    ONLINE
  }

  static SetNetworkStep parse(Fields fields) {
    return new SetNetworkStep(
        fields.choice("text", Network.class).orElseThrow(() -> Fields.missing("text")));
  }

  @Override
  public Action action() {
    return Action.SET_NETWORK;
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

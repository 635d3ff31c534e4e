package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Presents a finger or a face to the sensor. */
public record BiometricStep(Result result) implements Step.WithoutTarget {
  /** Whether the sensor recognises it. */
  public enum Result {
    MATCH,
    FAIL
  }

  static BiometricStep parse(Fields fields) {
    return new BiometricStep(
        fields.choice("text", Result.class).orElseThrow(() -> Fields.missing("text")));
  }

  @Override
  public Action action() {
    return Action.BIOMETRIC;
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

package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import java.util.List;
import java.util.Set;

/** Turns the device. */
public record RotateStep(Orientation orientation) implements Step.WithoutTarget {
  /** Which way up the screen is. */
  public enum Orientation {
    PORTRAIT,
    LANDSCAPE
  }

  static RotateStep parse(Fields fields) {
    return new RotateStep(
        fields.choice("text", Orientation.class).orElseThrow(() -> Fields.missing("text")));
  }

  @Override
  public Action action() {
    return Action.ROTATE;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.MOVES_VIEW), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

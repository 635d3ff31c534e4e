package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Scrolls its target, or else the screen, there and back, and measures how smooth that was. */
public record MeasureScrollStep(Optional<Target> target) implements Step.WithOptionalTarget {

  static MeasureScrollStep parse(Fields fields) {
    return new MeasureScrollStep(TargetJson.parse(fields));
  }

  @Override
  public Action action() {
    return Action.MEASURE_SCROLL;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.MOVES_VIEW), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

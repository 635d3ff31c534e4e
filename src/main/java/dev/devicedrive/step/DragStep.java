package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Holds its target long enough to pick it up, then moves it. */
public record DragStep(Target target, Destination destination, int millis)
    implements Step.WithTarget {

  static DragStep parse(Fields fields) {
    Destination destination = Destination.parse(fields);
    return new DragStep(
        TargetJson.required(fields),
        destination,
        fields.integer("durationMs", 1, Limits.TOUCH_MILLIS, 600));
  }

  /** The element on which it ends, where it names one. */
  public Optional<Target> to() {
    return destination instanceof Destination.ToElement end
        ? Optional.of(end.target())
        : Optional.empty();
  }

  @Override
  public Action action() {
    return Action.DRAG;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.OFTEN_REPEATED), List.of())
        .withIf(destination instanceof Destination.ToPoint, Trait.USES_POINTS);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

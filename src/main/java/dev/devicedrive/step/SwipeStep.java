package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Moves a finger from its target, or else across the middle of the screen. */
public record SwipeStep(Optional<Target> target, Destination destination, int millis)
    implements Step.WithOptionalTarget {

  static SwipeStep parse(Fields fields) {
    Destination destination = Destination.parse(fields);
    return new SwipeStep(
        TargetJson.parse(fields),
        destination,
        fields.integer("durationMs", 1, Limits.TOUCH_MILLIS, 250));
  }

  @Override
  public Action action() {
    return Action.SWIPE;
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

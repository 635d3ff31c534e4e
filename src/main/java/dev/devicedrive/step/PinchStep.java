package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Moves two fingers together or apart, on its target or else in the middle of the screen. */
public record PinchStep(Optional<Target> target, Way way, int millis)
    implements Step.WithOptionalTarget {

  /** Where the fingers go. */
  public enum Way {
    /** Together, which zooms out. */
    IN,
    /** Apart, which zooms in. */
    OUT
  }

  static PinchStep parse(Fields fields) {
    Way way =
        fields
            .choice("direction", Way.class)
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "A pinch needs a direction.",
                        "Give out to spread the fingers and zoom in, or in to zoom out."));
    return new PinchStep(
        TargetJson.parse(fields), way, fields.integer("durationMs", 1, Limits.TOUCH_MILLIS, 400));
  }

  @Override
  public Action action() {
    return Action.PINCH;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.OFTEN_REPEATED), List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

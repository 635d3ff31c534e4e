package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Scrolls until its target shows.
 *
 * @param direction where to search; when empty, down and then up
 */
public record ScrollToStep(Target target, Optional<Direction> direction)
    implements Step.WithTarget {

  static ScrollToStep parse(Fields fields) {
    return new ScrollToStep(
        TargetJson.required(fields), fields.choice("direction", Direction.class));
  }

  @Override
  public Action action() {
    return Action.SCROLL_TO;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.MOVES_VIEW, Trait.ONLY_LOOKS), List.of())
        .withIf(direction.filter(way -> way.dx() != 0).isPresent(), Trait.MAY_TURN_PAGE);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

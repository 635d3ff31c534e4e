package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Scrolls its target, or else the screen, by about a page.
 *
 * @param direction where the content to be revealed lies
 */
public record ScrollStep(Optional<Target> target, Direction direction)
    implements Step.WithOptionalTarget {

  static ScrollStep parse(Fields fields) {
    return new ScrollStep(
        TargetJson.parse(fields),
        fields.choice("direction", Direction.class).orElse(Direction.DOWN));
  }

  @Override
  public Action action() {
    return Action.SCROLL;
  }

  @Override
  public Traits traits() {
    return new Traits(Set.of(Trait.NEEDS_SCREEN, Trait.MOVES_VIEW, Trait.OFTEN_REPEATED), List.of())
        .withIf(direction.dx() != 0, Trait.MAY_TURN_PAGE);
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
  }
}

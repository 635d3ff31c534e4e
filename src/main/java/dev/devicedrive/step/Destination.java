package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Target;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the finger of a swipe or a drag goes. */
public sealed interface Destination {
  record ToPoint(Target.At point) implements Destination {}

  /** Only a drag ends on an element. {@code target} is a ref or a query. */
  record ToElement(Target target) implements Destination {}

  record InDirection(Direction direction) implements Destination {
    /** The share of the screen that the finger crosses. */
    public static final double SHARE = 0.6;
  }

  static Destination parse(Fields fields) {
    Optional<Target.At> point = TargetJson.point(fields, "toX", "toY");
    Optional<Direction> direction = fields.choice("direction", Direction.class);
    Optional<Target> element = TargetJson.to(fields);
    if (Stream.of(point, direction, element).filter(Optional::isPresent).count() != 1) {
      throw Failure.badInput(
          "It must say where the finger goes, in one way.",
          "Give either direction, or toX and toY; a drag also takes to.");
    }
    return point
        .<Destination>map(ToPoint::new)
        .or(() -> element.map(ToElement::new))
        .orElseGet(() -> new InDirection(direction.orElseThrow()));
  }
}

package dev.devicedrive.session.execute;

import dev.devicedrive.device.webdriver.RowSpan;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.step.LongPressStep;
import dev.devicedrive.step.PinchStep;
import dev.devicedrive.step.SwipeStep;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Sends touches and gestures. The caller waits for the screen afterwards. */
final class Touches {
  /** How long a drag holds still at first, to pick its target up. */
  private static final int GRAB_MILLIS = 600;

  /** How many times further apart the fingers of a pinch are at one end than at the other. */
  private static final int PINCH_FACTOR = 4;

  private final StepExecution execution;
  private final TargetResolver targets;

  Touches(StepExecution execution) {
    this.execution = execution;
    this.targets = execution.targets();
  }

  void tap(Target target) {
    if (target instanceof Target.At) {
      touch(Stroke.tap(targets.touchPoint(target)));
    } else {
      Element element = targets.operable(target, Finder.Purpose.TAP);
      if (execution.reader().selectorsHold()) {
        execution.surface().tap(execution.screen(), element);
      } else {
        touch(Stroke.tap(element.touch()));
      }
    }
  }

  void doubleTap(Target target) {
    touch(Stroke.doubleTap(targets.touchPoint(target)));
  }

  void longPress(LongPressStep step) {
    Element element = step.target() instanceof Target.At ? null : targets.touchable(step.target());
    Point point =
        element == null
            ? targets.touchPoint(step.target())
            : execution.surface().pressPoint(element);
    execution.noteTarget(element, point);
    touch(Stroke.hold(point, step.millis()));
  }

  void swipe(SwipeStep step) {
    if (step.destination() instanceof Destination.InDirection way
        && way.direction().dx() != 0
        && step.target().filter(target -> !(target instanceof Target.At)).isPresent()) {
      swipeRow(step.target().get(), way.direction(), step.millis());
      return;
    }
    UnaryOperator<Point> end = endOf(step.destination());
    Point start =
        step.target().map(targets::touchPoint).orElseGet(() -> startOnScreen(step.destination()));
    touch(Stroke.swipe(start, end.apply(start), step.millis()));
  }

  /** Starts at the far end of the target's row, except on a control that is itself slid. */
  private void swipeRow(Target target, Direction direction, int millis) {
    Element element = targets.touchable(target);
    Rect view = execution.screen().viewport();
    Point start = element.touch();
    double share = Destination.InDirection.SHARE;
    if (element.role() != Role.SLIDER && element.role() != Role.SWITCH) {
      RowSpan row = execution.surface().rowOf(execution.screen(), element);
      start = new Point(direction == Direction.LEFT ? row.right() : row.left(), start.y());
      share = Math.max(share, (double) row.width() / view.width());
    }
    execution.noteTarget(element, start);
    touch(Stroke.swipe(start, along(view, start, direction, share), millis));
  }

  /** The fingers lie side by side, and what is between them zooms about the target. */
  void pinch(PinchStep step) {
    Target target = step.target().orElse(null);
    Element element =
        target == null || target instanceof Target.At ? null : targets.touchable(target);
    Point centre;
    if (element != null) {
      centre = element.touch();
    } else if (target != null) {
      centre = targets.touchPoint(target);
    } else {
      centre = clearView().centre();
      execution.noteTarget(null, centre);
    }
    Rect view = execution.screen().viewport();
    RowSpan span = element == null ? null : execution.surface().rowOf(execution.screen(), element);
    // Fingers that stay closer than this are not taken for a pinch.
    if (span == null || span.right() - span.left() < view.width() / 5) {
      int margin = (int) (view.width() * RowSpan.MARGIN);
      span = new RowSpan(view.x() + margin, view.right() - margin, view.width());
    }
    execution
        .surface()
        .touchTogether(
            List.of(pinching(step, centre, span.left()), pinching(step, centre, span.right())));
  }

  private static List<Stroke> pinching(PinchStep step, Point centre, int outerX) {
    Point outer = new Point(outerX, centre.y());
    Point inner = new Point(centre.x() + (outerX - centre.x()) / PINCH_FACTOR, centre.y());
    return step.way() == PinchStep.Way.IN
        ? Stroke.drag(outer, inner, 0, step.millis())
        : Stroke.drag(inner, outer, 0, step.millis());
  }

  void drag(DragStep step) {
    if (step.to().isPresent()) {
      DragEnds.Path path = new DragEnds(execution).between(step.target(), step.to().get());
      touch(Stroke.drag(path.from(), path.to(), GRAB_MILLIS, step.millis()));
      return;
    }
    UnaryOperator<Point> end = endOf(step.destination());
    Point start = targets.touchPoint(step.target());
    touch(Stroke.drag(start, end.apply(start), GRAB_MILLIS, step.millis()));
  }

  void gesture(GestureStep step) {
    List<Stroke> strokes = step.parts().stream().map(this::stroke).toList();
    Optional<Point> first =
        step.parts().stream()
            .flatMap(part -> part.point().stream())
            .findFirst()
            .map(targets::point);
    execution.noteTarget(null, first.orElse(null));
    touch(strokes);
  }

  private Stroke stroke(GestureStep.Part part) {
    return switch (part.kind()) {
      case PRESS -> new Stroke.Press(targets.point(part.point().orElseThrow()));
      case MOVE_TO -> new Stroke.Move(targets.point(part.point().orElseThrow()), part.millis());
      case WAIT -> new Stroke.Pause(part.millis());
      case RELEASE -> new Stroke.Release();
    };
  }

  private void touch(List<Stroke> strokes) {
    execution.surface().touch(strokes);
  }

  /**
   * The end of a move, given its start. A point is checked at once, before anything is scrolled.
   */
  private UnaryOperator<Point> endOf(Destination destination) {
    if (destination instanceof Destination.InDirection way) {
      return start ->
          along(
              execution.screen().viewport(), start, way.direction(), Destination.InDirection.SHARE);
    }
    Point end = targets.point(((Destination.ToPoint) destination).point());
    return start -> end;
  }

  /** Where a swipe with no target starts, so that it crosses the middle of the screen. */
  private Point startOnScreen(Destination destination) {
    Rect view = clearView();
    Point start =
        destination instanceof Destination.InDirection way
            ? along(view, view.centre(), way.direction(), -Destination.InDirection.SHARE / 2)
            : view.centre();
    execution.noteTarget(null, start);
    return start;
  }

  private Rect clearView() {
    execution.reader().exactSpace();
    return execution.driver().controls().clearOfKeyboard(execution.screen());
  }

  /** Stops short of the edge, where a browser refuses the move and a phone has its own gestures. */
  private static Point along(Rect view, Point start, Direction direction, double share) {
    int margin = Math.min(view.width(), view.height()) / 50 + 1;
    int x = start.x() + (int) (direction.dx() * share * view.width());
    int y = start.y() + (int) (direction.dy() * share * view.height());
    return new Point(
        direction.dx() == 0 ? x : Math.max(view.x() + margin, Math.min(view.right() - margin, x)),
        direction.dy() == 0 ? y : Math.max(view.y() + margin, Math.min(view.bottom() - margin, y)));
  }
}

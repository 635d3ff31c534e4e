package dev.devicedrive.session.execute;

import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.GestureStep;
import dev.devicedrive.step.LongPressStep;
import dev.devicedrive.step.SwipeStep;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Sends the touches of one finger. The caller waits for the screen afterwards. */
final class Touches {
  /** How long a drag holds still at first, to pick its target up. */
  private static final int GRAB_MILLIS = 600;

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
      execution.surface().tap(execution.screen(), element);
    }
  }

  void doubleTap(Target target) {
    touch(Stroke.doubleTap(targets.touchPoint(target)));
  }

  void longPress(LongPressStep step) {
    touch(Stroke.hold(targets.touchPoint(step.target()), step.millis()));
  }

  void swipe(SwipeStep step) {
    UnaryOperator<Point> end = endOf(step.destination());
    Point start =
        step.target().map(targets::touchPoint).orElseGet(() -> startOnScreen(step.destination()));
    touch(Stroke.swipe(start, end.apply(start), step.millis()));
  }

  void drag(DragStep step) {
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
    execution.reader().exactSpace();
    Rect view = execution.driver().controls().clearOfKeyboard(execution.screen());
    Point start =
        destination instanceof Destination.InDirection way
            ? along(view, view.centre(), way.direction(), -Destination.InDirection.SHARE / 2)
            : view.centre();
    execution.noteTarget(null, start);
    return start;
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

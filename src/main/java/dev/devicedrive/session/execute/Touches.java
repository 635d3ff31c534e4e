package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.session.read.SettleWait;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of one finger on one target. */
final class Touches {
  static final int LONGEST_TOUCH_MILLIS = 60_000;

  private Touches() {}

  record Tap(Target target) implements StepHandler {
    @Override
    public void perform(StepExecution execution) {
      send(execution);
      execution.finish(SettleWait.FULL);
    }

    void send(StepExecution execution) {
      if (target instanceof Target.At) {
        execution.surface().touch(Stroke.tap(execution.targets().touchPoint(target)));
      } else {
        Element element = execution.targets().operable(target, Purpose.TAP);
        execution.surface().tap(execution.screen(), element);
      }
    }
  }

  record DoubleTap(Target target) implements StepHandler {
    @Override
    public void perform(StepExecution execution) {
      execution.surface().touch(Stroke.doubleTap(execution.targets().touchPoint(target)));
      execution.finish(SettleWait.FULL);
    }
  }

  record LongPress(Target target, int millis) implements StepHandler {
    static LongPress parse(Fields fields) {
      return new LongPress(
          Targets.required(fields), fields.integer("durationMs", 1, LONGEST_TOUCH_MILLIS, 1000));
    }

    @Override
    public void perform(StepExecution execution) {
      execution.surface().touch(Stroke.hold(execution.targets().touchPoint(target), millis));
      execution.finish(SettleWait.FULL);
    }
  }

  /** A swipe, or a drag, which first holds long enough to pick its target up. */
  record Slide(
      @Nullable Target from,
      Target.@Nullable At to,
      @Nullable Direction direction,
      int millis,
      boolean drag)
      implements StepHandler {
    private static final int GRAB_MILLIS = 600;

    /** The share of the screen that a finger crosses when given only a direction. */
    private static final double STRETCH = 0.6;

    static Slide parse(Fields fields, boolean drag) {
      Optional<Target.At> to = Targets.point(fields, "toX", "toY");
      Optional<Direction> direction = fields.choice("direction", Direction.class);
      if (to.isPresent() == direction.isPresent()) {
        throw Failure.badInput(
            "It must say where the finger goes, in one way.",
            "Give either direction, or toX and toY.");
      }
      return new Slide(
          drag ? Targets.required(fields) : Targets.parse(fields).orElse(null),
          to.orElse(null),
          direction.orElse(null),
          fields.integer("durationMs", 1, LONGEST_TOUCH_MILLIS, drag ? 600 : 250),
          drag);
    }

    @Override
    public void perform(StepExecution execution) {
      Point end = to == null ? null : execution.targets().point(to);
      Point start = start(execution);
      end = end == null ? along(execution.screen().viewport(), start, STRETCH) : end;
      execution
          .surface()
          .touch(
              drag
                  ? Stroke.drag(start, end, GRAB_MILLIS, millis)
                  : Stroke.swipe(start, end, millis));
      execution.finish(SettleWait.FULL);
    }

    private Point start(StepExecution execution) {
      if (from != null) {
        return execution.targets().touchPoint(from);
      }
      execution.reader().exactSpace();
      Rect view = execution.context().driver().controls().clearOfKeyboard(execution.screen());
      Point start = along(view, view.centre(), -STRETCH / 2);
      execution.noteTarget(null, start);
      return start;
    }

    /**
     * Stops short of the edge, where a browser refuses the move and a phone has its own gestures.
     */
    private Point along(Rect view, Point start, double share) {
      if (direction == null) {
        return start;
      }
      int margin = Math.min(view.width(), view.height()) / 50 + 1;
      int x = start.x() + (int) (direction.dx() * share * view.width());
      int y = start.y() + (int) (direction.dy() * share * view.height());
      return new Point(
          direction.dx() == 0 ? x : Math.max(view.x() + margin, Math.min(view.right() - margin, x)),
          direction.dy() == 0
              ? y
              : Math.max(view.y() + margin, Math.min(view.bottom() - margin, y)));
    }
  }
}

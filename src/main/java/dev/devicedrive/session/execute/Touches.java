package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Finder.Purpose;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Target;
import dev.devicedrive.session.read.Patience;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of one finger on one target. */
final class Touches {
  static final int LONGEST_TOUCH_MILLIS = 60_000;

  private Touches() {}

  record Tap(Target target) implements Deed {
    @Override
    public void perform(Stage stage) {
      send(stage);
      stage.finish(Patience.FULL);
    }

    void send(Stage stage) {
      if (target instanceof Target.At) {
        stage.surface().touch(Stroke.tap(stage.reach().touchPoint(target)));
      } else {
        Element element = stage.reach().operable(target, Purpose.TAP);
        stage.surface().tap(stage.screen(), element);
      }
    }
  }

  record DoubleTap(Target target) implements Deed {
    @Override
    public void perform(Stage stage) {
      stage.surface().touch(Stroke.doubleTap(stage.reach().touchPoint(target)));
      stage.finish(Patience.FULL);
    }
  }

  record LongPress(Target target, int millis) implements Deed {
    static LongPress parse(Fields fields) {
      return new LongPress(
          Targets.required(fields), fields.integer("durationMs", 1, LONGEST_TOUCH_MILLIS, 1000));
    }

    @Override
    public void perform(Stage stage) {
      stage.surface().touch(Stroke.hold(stage.reach().touchPoint(target), millis));
      stage.finish(Patience.FULL);
    }
  }

  /** A swipe, or a drag, which first holds long enough to pick its target up. */
  record Slide(
      @Nullable Target from,
      Target.@Nullable At to,
      @Nullable Direction direction,
      int millis,
      boolean drag)
      implements Deed {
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
    public void perform(Stage stage) {
      Point end = to == null ? null : stage.reach().point(to);
      Point start = start(stage);
      end = end == null ? along(stage.screen().viewport(), start, STRETCH) : end;
      stage
          .surface()
          .touch(
              drag
                  ? Stroke.drag(start, end, GRAB_MILLIS, millis)
                  : Stroke.swipe(start, end, millis));
      stage.finish(Patience.FULL);
    }

    private Point start(Stage stage) {
      if (from != null) {
        return stage.reach().touchPoint(from);
      }
      stage.eyes().exactSpace();
      Rect view = stage.rig().driver().handset().clearOfKeyboard(stage.screen());
      Point start = along(view, view.centre(), -STRETCH / 2);
      stage.aimedAt(null, start);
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

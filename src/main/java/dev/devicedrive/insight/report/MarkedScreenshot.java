package dev.devicedrive.insight.report;

import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.image.Pictures.Size;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.step.Destination;
import dev.devicedrive.step.DragStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.SwipeStep;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A screenshot as it is drawn, in the coordinates that steps use, with what was touched on it.
 *
 * @param turned whether the driver sent the picture on its side
 */
record MarkedScreenshot(
    ScreenshotSet.Shot shot,
    int width,
    int height,
    boolean turned,
    @Nullable Box box,
    @Nullable Spot touch,
    @Nullable Spot end) {
  /** How far a swipe's trail is drawn when only its direction is known. */
  private static final double TRAIL = 0.3;

  record Box(long x, long y, long width, long height) {
    /** A slightly larger box, so that the outline does not cross the element's text. */
    private Box grown() {
      return new Box(x - 6, y - 6, width + 12, height + 12);
    }
  }

  record Spot(long x, long y) {}

  /** The screen that followed an iteration. */
  static MarkedScreenshot of(ScreenshotSet.Shot shot, Iteration iteration) {
    Size picture = shot.size();
    Size size = storedSize(iteration).orElseGet(() -> shrunk(picture));
    boolean turned = isWide(size) != isWide(picture) && size.width() != size.height();
    return new MarkedScreenshot(shot, size.width(), size.height(), turned, null, null, null);
  }

  /** With the element and the point of this step. */
  MarkedScreenshot marked(Iteration step) {
    // A step's size is that of the screen after it, which the step may have rotated.
    Size size =
        storedSize(step).filter(own -> isWide(own) == wide()).orElse(new Size(width, height));
    Optional<Spot> point =
        step.notes()
            .flatMap(StepNotes::touch)
            .map(touched -> new Spot(touched.point().x(), touched.point().y()));
    return new MarkedScreenshot(
        shot,
        size.width(),
        size.height(),
        turned,
        step.notes()
            .flatMap(StepNotes::element)
            .flatMap(element -> box(element.bounds()))
            .orElse(null),
        point.orElse(null),
        point.flatMap(start -> end(step, start, size)).orElse(null));
  }

  boolean wide() {
    return width > height;
  }

  int dot() {
    return Math.min(width, height) / 80;
  }

  int halo() {
    return Math.min(width, height) / 12;
  }

  private static Optional<Destination> destination(Step step) {
    if (step instanceof SwipeStep swipe) {
      return Optional.of(swipe.destination());
    }
    return step instanceof DragStep drag ? Optional.of(drag.destination()) : Optional.empty();
  }

  /** Where the trail of a swipe or a drag ends. */
  private static Optional<Spot> end(Iteration step, Spot start, Size size) {

    Destination destination = step.step().flatMap(MarkedScreenshot::destination).orElse(null);
    if (destination instanceof Destination.InDirection way) {
      return Optional.of(toward(way.direction(), start, size));
    }
    if (destination instanceof Destination.ToPoint to) {
      return Optional.of(new Spot((long) to.point().x(), (long) to.point().y()));
    }
    return step.notes()
        .flatMap(StepNotes::end)
        .map(end -> new Spot(end.point().x(), end.point().y()));
  }

  private static Spot toward(Direction direction, Spot start, Size size) {
    return new Spot(
        start.x() + direction.dx() * (long) (size.width() * TRAIL),
        start.y() + direction.dy() * (long) (size.height() * TRAIL));
  }

  private static Optional<Box> box(Rect bounds) {
    return bounds.isEmpty()
        ? Optional.empty()
        : Optional.of(new Box(bounds.x(), bounds.y(), bounds.width(), bounds.height()).grown());
  }

  private static Optional<Size> storedSize(Iteration iteration) {
    return iteration.notes().flatMap(StepNotes::size);
  }

  private static Size shrunk(Size size) {
    double scale =
        Math.min(1, (double) CoordinateSpace.LONG_SIDE / Math.max(size.width(), size.height()));
    return new Size((int) Math.ceil(size.width() * scale), (int) Math.ceil(size.height() * scale));
  }

  private static boolean isWide(Size size) {
    return size.width() > size.height();
  }
}

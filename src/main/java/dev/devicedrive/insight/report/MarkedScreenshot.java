package dev.devicedrive.insight.report;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.image.Pictures.Size;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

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
    /** So that its outline does not run through the element's own text. */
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
    Optional<Spot> point = spot(step.outcome().path("point"), "x", "y");
    return new MarkedScreenshot(
        shot,
        size.width(),
        size.height(),
        turned,
        box(step.outcome().path("element").path("bounds")).orElse(null),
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

  private static Optional<Spot> end(Iteration step, Spot start, Size size) {
    long across = (long) (size.width() * TRAIL);
    long down = (long) (size.height() * TRAIL);
    return switch (step.step().path("direction").asString("").toLowerCase(Locale.ROOT)) {
      case "left" -> Optional.of(new Spot(start.x() - across, start.y()));
      case "right" -> Optional.of(new Spot(start.x() + across, start.y()));
      case "up" -> Optional.of(new Spot(start.x(), start.y() - down));
      case "down" -> Optional.of(new Spot(start.x(), start.y() + down));
      default -> spot(step.step(), "toX", "toY");
    };
  }

  private static Optional<Box> box(JsonNode bounds) {
    List<Long> edges =
        IntStream.range(0, 4)
            .mapToObj(index -> Json.number(bounds.path(index)))
            .flatMap(Optional::stream)
            .toList();
    return edges.size() == 4 && edges.get(2) > 0 && edges.get(3) > 0
        ? Optional.of(new Box(edges.get(0), edges.get(1), edges.get(2), edges.get(3)).grown())
        : Optional.empty();
  }

  private static Optional<Spot> spot(JsonNode json, String x, String y) {
    return json.has(x) && json.has(y)
        ? Optional.of(new Spot((long) json.path(x).asDouble(0), (long) json.path(y).asDouble(0)))
        : Optional.empty();
  }

  private static Optional<Size> storedSize(Iteration iteration) {
    JsonNode size = iteration.outcome().path("size");
    return Optional.of(new Size(size.path("width").asInt(0), size.path("height").asInt(0)))
        .filter(stored -> stored.width() > 0 && stored.height() > 0);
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

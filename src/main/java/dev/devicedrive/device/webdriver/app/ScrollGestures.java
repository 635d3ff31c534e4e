package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The finger movements that scroll an app. They keep clear of the edges, where bars and system
 * gestures live, and stop before lifting, so that no fling skips rows.
 *
 * @param clear the part of the screen above any keyboard, on which a swipe would type
 */
record ScrollGestures(Screen screen, Rect clear) {
  private static final double LONGEST = 0.6;
  private static final double SHORTEST = 0.15;
  private static final long MILLIS = 400;

  /** Reveals most of a page of the named container, or else of the largest that goes that way. */
  List<Stroke> page(@Nullable Element within, Direction direction) {
    Scrollers scrollers = new Scrollers(screen);
    Optional<Element> container =
        within == null
            ? scrollers.along(direction).stream().findFirst()
            : scrollers
                .around(within)
                .filter(around -> scrollers.goes(around, direction))
                .findFirst()
                .or(() -> scrollers.around(within).findFirst())
                .or(() -> Optional.of(within));
    return by(container.orElse(null), direction, LONGEST);
  }

  List<Stroke> toward(Element element) {
    Scrollers scrollers = new Scrollers(screen);
    Rect area = area(holding(element).orElse(null));
    Point target = element.bounds().centre();
    double right = (double) (target.x() - area.centre().x()) / area.width();
    boolean level = target.y() >= area.y() && target.y() < area.bottom();
    boolean sideways =
        level && Math.abs(right) >= 0.5 && screen.source().coverOf(element).isEmpty();
    Direction axis =
        sideways
                || (level
                    && holding(element)
                        .filter(around -> scrollers.goes(around, Direction.RIGHT))
                        .isPresent())
            ? Direction.RIGHT
            : Direction.DOWN;
    Element container =
        scrollers
            .around(element)
            .filter(around -> !around.equals(element) && scrollers.goes(around, axis))
            .findFirst()
            .or(() -> holding(element))
            .orElse(null);
    Rect own = area(container);
    double share =
        axis == Direction.RIGHT
            ? (double) (target.x() - own.centre().x()) / own.width()
            : (double) (target.y() - own.centre().y()) / own.height();
    return by(container, share < 0 ? axis.opposite() : axis, Math.abs(bounded(share)));
  }

  /**
   * A drag up in the element's container, or with {@code anyContainer} in the largest. Never down,
   * which could refresh a list or close a sheet, and never from a control that a drag would set.
   */
  Optional<List<Stroke>> raising(Element element, boolean anyContainer) {
    Rect area =
        holding(element)
            .or(
                () ->
                    anyContainer
                        ? new Scrollers(screen).along(Direction.DOWN).stream().findFirst()
                        : Optional.empty())
            .map(container -> screen.source().clearArea(container).intersection(clear))
            .orElse(Rect.NONE);
    int distance =
        (int)
            (area.height()
                * bounded(
                    (double) (element.touch().y() - area.centre().y())
                        / Math.max(1, area.height())));
    return IntStream.of(8, 7, 6, 5, 4, 3)
        .mapToObj(tenths -> new Point(area.centre().x(), area.y() + area.height() * tenths / 10))
        .filter(start -> distance > 0 && !setsAControl(start))
        .findFirst()
        .map(
            start ->
                Stroke.drag(
                    start,
                    new Point(start.x(), Math.max(area.y(), start.y() - distance)),
                    0,
                    MILLIS));
  }

  private boolean setsAControl(Point start) {
    return Stream.concat(screen.showing(Role.SELECT), screen.showing(Role.SLIDER))
        .anyMatch(control -> control.bounds().contains(start));
  }

  /**
   * Reveals this share of the container's size in that direction. The finger starts where the
   * container will get the swipe, and not a wheel, a slider or a list inside it.
   */
  private List<Stroke> by(@Nullable Element container, Direction direction, double share) {
    Rect area = area(container);
    int dx = (int) (area.width() * direction.dx() * share / 2);
    int dy = (int) (area.height() * direction.dy() * share / 2);
    Point usual = new Point(area.centre().x() + dx, area.centre().y() + dy);
    Scrollers scrollers = new Scrollers(screen);
    Point start =
        starts(area, usual, direction)
            .filter(point -> !scrollers.takesSwipe(point, direction, container))
            .findFirst()
            .orElse(usual);
    Point end =
        new Point(
            Math.max(area.x(), Math.min(area.right() - 1, start.x() - 2 * dx)),
            Math.max(area.y(), Math.min(area.bottom() - 1, start.y() - 2 * dy)));
    return Stroke.drag(start, end, 0, MILLIS);
  }

  /** The usual start, then others further and further from it that still leave room for a move. */
  private static Stream<Point> starts(Rect area, Point usual, Direction direction) {
    Stream<Point> grid =
        IntStream.of(2, 8, 20, 35, 50, 65, 80, 92, 98)
            .boxed()
            .flatMap(
                across ->
                    IntStream.of(-20, -10, 0, 10, 20, 30, 40)
                        .mapToObj(
                            along ->
                                direction.dx() == 0
                                    ? new Point(
                                        area.x() + area.width() * across / 100,
                                        area.centre().y()
                                            + direction.dy() * area.height() * along / 100)
                                    : new Point(
                                        area.centre().x()
                                            + direction.dx() * area.width() * along / 100,
                                        area.y() + area.height() * across / 100)));
    return Stream.concat(
        Stream.of(usual),
        grid.sorted(
            Comparator.comparingDouble(
                point -> Math.hypot(point.x() - usual.x(), point.y() - usual.y()))));
  }

  private static double bounded(double share) {
    return Math.copySign(Math.min(LONGEST, Math.max(SHORTEST, Math.abs(share))), share);
  }

  private Optional<Element> holding(Element element) {
    return new Scrollers(screen).around(element).filter(e -> !e.equals(element)).findFirst();
  }

  /** The part of the container, or else of the screen, that has nothing over it. */
  private Rect area(@Nullable Element container) {
    Rect part =
        (container == null ? screen.viewport() : screen.source().clearArea(container))
            .intersection(clear);
    return part.isEmpty() ? clear : part;
  }
}

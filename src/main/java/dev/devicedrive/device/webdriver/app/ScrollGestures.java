package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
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

  List<Stroke> page(@Nullable Element within, Direction direction) {
    Optional<Element> container =
        within == null ? largest() : around(within).findFirst().or(() -> Optional.of(within));
    Rect area = shown(container.map(Element::bounds).orElse(screen.viewport()));
    return by(area, direction.dx() * LONGEST, direction.dy() * LONGEST);
  }

  List<Stroke> toward(Element element) {
    Rect area = shown(holding(element).map(Element::bounds).orElse(screen.viewport()));
    Point target = element.bounds().centre();
    double down = (double) (target.y() - area.centre().y()) / area.height();
    double right = (double) (target.x() - area.centre().x()) / area.width();
    boolean level = target.y() >= area.y() && target.y() < area.bottom();
    return level && Math.abs(right) >= 0.5
        ? by(area, bounded(right), 0)
        : by(area, 0, bounded(down));
  }

  /**
   * A drag up in the element's container, or with {@code anyContainer} in the largest. Never down,
   * which could refresh a list or close a sheet, and never from a control that a drag would set.
   */
  Optional<List<Stroke>> raising(Element element, boolean anyContainer) {
    Rect area =
        holding(element)
            .or(() -> anyContainer ? largest() : Optional.empty())
            .map(container -> container.bounds().intersection(clear))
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

  /** Reveals what lies this share of the area's size to the right and below. */
  private static List<Stroke> by(Rect area, double right, double down) {
    int dx = (int) (area.width() * right / 2);
    int dy = (int) (area.height() * down / 2);
    Point centre = area.centre();
    return Stroke.drag(
        new Point(centre.x() + dx, centre.y() + dy),
        new Point(centre.x() - dx, centre.y() - dy),
        0,
        MILLIS);
  }

  private static double bounded(double share) {
    return Math.copySign(Math.min(LONGEST, Math.max(SHORTEST, Math.abs(share))), share);
  }

  private Optional<Element> largest() {
    return screen.elements().stream()
        .filter(this::scrolls)
        .max(Comparator.comparingLong(e -> shown(e.bounds()).area()));
  }

  private Optional<Element> holding(Element element) {
    return around(element).filter(e -> !e.equals(element)).findFirst();
  }

  /** The element and its containers that can be scrolled now, innermost first. */
  private Stream<Element> around(Element element) {
    return screen.outward(element).filter(this::scrolls);
  }

  private boolean scrolls(Element element) {
    return (element.is(State.SCROLLABLE) || element.role() == Role.LIST)
        && !element.is(State.OFFSCREEN)
        && !element.is(State.COVERED);
  }

  private Rect shown(Rect bounds) {
    Rect part = bounds.intersection(clear);
    return part.isEmpty() ? clear : part;
  }
}

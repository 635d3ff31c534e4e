package dev.devicedrive.webdriver.app;

import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.webdriver.Stroke;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The finger movements that scroll an app. They keep clear of the edges, where bars and system
 * gestures live, and stop before lifting, so that no row flies past unseen.
 */
final class Scrolls {
  private static final double LONGEST = 0.6;
  private static final double SHORTEST = 0.15;
  private static final long MILLIS = 400;

  private Scrolls() {}

  static List<Stroke> page(Screen screen, @Nullable Element within, Direction direction) {
    Optional<Element> container =
        within == null
            ? scrollers(screen).max(Comparator.comparingLong(e -> shown(screen, e.bounds()).area()))
            : around(screen, within).findFirst().or(() -> Optional.of(within));
    Rect area = shown(screen, container.map(Element::bounds).orElse(screen.viewport()));
    return by(area, direction.dx() * LONGEST, direction.dy() * LONGEST);
  }

  static List<Stroke> toward(Screen screen, Element element) {
    Rect area =
        shown(
            screen,
            around(screen, element)
                .filter(e -> !e.equals(element))
                .findFirst()
                .map(Element::bounds)
                .orElse(screen.viewport()));
    Point target = element.bounds().centre();
    double down = (double) (target.y() - area.centre().y()) / area.height();
    double right = (double) (target.x() - area.centre().x()) / area.width();
    boolean level = target.y() >= area.y() && target.y() < area.bottom();
    return level && Math.abs(right) >= 0.5
        ? by(area, bounded(right), 0)
        : by(area, 0, bounded(down));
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

  private static Stream<Element> scrollers(Screen screen) {
    return screen.elements().stream().filter(Scrolls::scrolls);
  }

  /** The element and its containers that can be scrolled now, innermost first. */
  private static Stream<Element> around(Screen screen, Element element) {
    return Stream.iterate(element.index(), i -> i >= 0, i -> screen.elements().get(i).parent())
        .map(screen.elements()::get)
        .filter(Scrolls::scrolls);
  }

  private static boolean scrolls(Element element) {
    return (element.is(State.SCROLLABLE) || element.role() == Role.LIST)
        && !element.is(State.OFFSCREEN)
        && !element.is(State.COVERED);
  }

  /** The part that a finger can reach: on the screen and above any keyboard. */
  private static Rect shown(Screen screen, Rect bounds) {
    Rect view = screen.viewport();
    int floor =
        screen.elements().stream()
            .filter(element -> element.role() == Role.KEYBOARD)
            .mapToInt(element -> element.bounds().y())
            .filter(top -> top > view.y())
            .min()
            .orElse(view.bottom());
    Rect open = new Rect(view.x(), view.y(), view.width(), floor - view.y());
    Rect part = bounds.intersection(open);
    return part.isEmpty() ? open : part;
  }
}

package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Wheels;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The containers of an app's screen that a finger can scroll now, and which way each goes. */
record Scrollers(Screen screen) {
  /** Those that go this way, largest first. A wheel is left out, since turning it sets a value. */
  List<Element> along(Direction direction) {
    return screen.elements().stream()
        .filter(element -> scrolls(element) && !Wheels.isWheel(element) && goes(element, direction))
        .sorted(
            Comparator.comparingLong((Element element) -> screen.source().clearArea(element).area())
                .reversed())
        .toList();
  }

  /** The element and its containers that can be scrolled now, innermost first. */
  Stream<Element> around(Element element) {
    return screen.outward(element).filter(Scrollers::scrolls);
  }

  /** By its class where that tells, and otherwise by how its items are laid out. */
  boolean goes(Element container, Direction direction) {
    return container.role() == Role.WEBVIEW
        ? direction.dx() == 0
        : isHorizontal(container) == (direction.dx() != 0);
  }

  /**
   * Whether a swipe that starts at this point would go to something inside the container instead.
   */
  boolean takesSwipe(Point start, Direction direction, @Nullable Element container) {
    for (Element element : screen.elements()) {
      boolean takes =
          Wheels.isWheel(element)
              || element.role() == Role.SLIDER
              || (element.role() == Role.SWITCH && direction.dx() != 0)
              || (scrolls(element)
                  && container != null
                  && screen.outward(container).noneMatch(element::equals)
                  && screen.outward(element).anyMatch(container::equals)
                  && goes(element, direction)
                  && !element.bounds().contains(screen.source().clearArea(container)));
      if (takes
          && !element.equals(container)
          && !element.is(State.OFFSCREEN)
          && !element.is(State.COVERED)
          && element.bounds().contains(start)) {
        return true;
      }
    }
    return false;
  }

  private boolean isHorizontal(Element container) {
    String kind = container.place().kind();
    if (kind.matches(".*(HorizontalScrollView|ViewPager2?|Gallery)")) {
      return true;
    }
    if (kind.matches(".*(\\.(Nested)?ScrollView|ListView|GridView|TypeTable|NumberPicker)")) {
      return false;
    }
    List<Rect> items =
        screen.elements().stream()
            .filter(item -> item.parent() == container.index() && !item.bounds().isEmpty())
            .map(Element::bounds)
            .toList();
    Rect box = container.bounds();
    if (items.stream().anyMatch(item -> item.y() >= box.bottom() || item.bottom() <= box.y())) {
      return false;
    }
    if (items.stream().anyMatch(item -> item.x() >= box.right() || item.right() <= box.x())) {
      return true;
    }
    // A carousel's items stand side by side and fill most of its height. A list's rows are wide.
    Rect content = items.stream().reduce(Rect.NONE, Rect::union);
    boolean sideBySide =
        items.stream().map(Rect::x).distinct().count() > 1
            && items.stream().noneMatch(item -> item.width() >= box.width() * 0.95);
    boolean oneLine =
        items.stream()
            .allMatch(
                item -> item.y() < content.centre().y() && item.bottom() > content.centre().y());
    boolean strip = box.width() > box.height() * 1.3;
    return sideBySide
        && content.height() * 2 > box.height()
        && (oneLine || (strip && content.right() >= box.right()));
  }

  private static boolean scrolls(Element element) {
    return (element.is(State.SCROLLABLE) || element.role() == Role.LIST)
        && !element.is(State.OFFSCREEN)
        && !element.is(State.COVERED);
  }
}

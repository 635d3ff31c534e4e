package dev.devicedrive.device.webdriver;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.rows.Rows;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A row, as a finger can cross it.
 *
 * @param left the leftmost x where a finger lands on the row and on nothing else
 * @param right the rightmost such x
 * @param width that of all the row that shows
 */
public record RowSpan(int left, int right, int width) {
  /** The share of the row that is left out at each end, where a phone has gestures of its own. */
  public static final double MARGIN = 0.08;

  private static final int POINTS_TRIED = 20;

  /** Works the row out from the bounds of the listed elements. */
  public static RowSpan of(Screen screen, Element element) {
    Point touch = element.touch();
    Element holder = row(screen, element);
    Rect clear = screen.source().clearArea(holder);
    Rect row = (clear.contains(touch) ? clear : holder.bounds()).intersection(screen.viewport());
    List<Rect> others =
        screen.elements().stream()
            .filter(other -> isInTheWay(screen, element, other))
            .map(Element::bounds)
            .toList();
    IntSummaryStatistics free =
        IntStream.rangeClosed(0, POINTS_TRIED)
            .map(
                i -> row.x() + (int) (row.width() * (MARGIN + (1 - 2 * MARGIN) * i / POINTS_TRIED)))
            .filter(
                x -> others.stream().noneMatch(other -> other.contains(new Point(x, touch.y()))))
            .summaryStatistics();
    return row.isEmpty() || free.getCount() == 0
        ? new RowSpan(touch.x(), touch.x(), row.width())
        : new RowSpan(free.getMin(), free.getMax(), row.width());
  }

  /**
   * The control that holds the element, or else the element itself. Where that is a text or is
   * narrow, and has its line of a list to itself, it is the list.
   */
  private static Element row(Screen screen, Element element) {
    Element item = element;
    for (Element outer : screen.outward(element).skip(1).toList()) {
      if (outer.role() == Role.LIST) {
        boolean isRow =
            item.role() != Role.TEXT && item.bounds().width() > outer.bounds().width() / 2;
        return isRow || hasItemBeside(screen, item) ? item : outer;
      }
      if (outer.role().isControl()) {
        item = outer;
      }
    }
    return item;
  }

  /** In a grid, an element of the same role and size stands on the same line. */
  private static boolean hasItemBeside(Screen screen, Element item) {
    return screen.elements().stream()
        .filter(other -> other.index() != item.index() && other.parent() == item.parent())
        .filter(
            other -> other.role() == item.role() && Rows.isOnLine(item.bounds(), other.bounds()))
        .anyMatch(other -> Math.abs(other.bounds().width() - item.bounds().width()) <= 2);
  }

  /** Another control could take the touch, and so could anything that is not in the same list. */
  private static boolean isInTheWay(Screen screen, Element element, Element other) {
    if (other.is(State.OFFSCREEN)
        || other.is(State.COVERED)
        || screen.outward(element).anyMatch(outer -> outer.index() == other.index())
        || other.bounds().contains(element.touch())) {
      return false;
    }
    // A list takes a swipe away from the items in it.
    if (element.role() == Role.LIST
        && screen.outward(other).anyMatch(outer -> outer.index() == element.index())) {
      return false;
    }
    return other.role().isControl()
        || screen
            .outward(other)
            .noneMatch(
                outer -> outer.index() == element.index() || outer.index() == element.parent());
  }
}

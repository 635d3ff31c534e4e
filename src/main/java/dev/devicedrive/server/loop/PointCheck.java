package dev.devicedrive.server.loop;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.MeaningChange;
import dev.devicedrive.screen.refs.Tickers;
import dev.devicedrive.screen.rows.Rows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a point, in the driver's units, means on one screen what it meant on another. */
final class PointCheck {
  /** This many controls in unchanged places are a keypad, whatever its display says. */
  private static final int KEYPAD = 9;

  private PointCheck() {}

  /** For a screen that no step has touched: whether the very same thing is at the point. */
  static boolean isOnSame(View seen, View now, Point point) {
    Optional<Element> was = Finder.at(seen, point);
    Optional<Element> is = Finder.at(now, point);
    if (!seen.isSameScreenAs(now) || !isSameScreen(seen, now)) {
      return false;
    }
    if (was.isEmpty() || is.isEmpty()) {
      return Stream.concat(was.stream(), is.stream()).noneMatch(PointCheck::takesTouch);
    }
    return isSameElement(seen, was.get(), now, is.get())
        || (!takesTouch(was.get())
            && !takesTouch(is.get())
            && isInSamePlace(was.get(), now, is.get()));
  }

  /**
   * For a screen that earlier steps have changed: whether no other control has come to the point.
   * One that stays in its place may have a new label, as Play becomes Pause.
   */
  static boolean isStillUsable(View seen, View now, Point point) {
    Optional<Element> was = Finder.at(seen, point).filter(PointCheck::takesTouch);
    Optional<Element> is = Finder.at(now, point).filter(PointCheck::takesTouch);
    if (!isSameScreen(seen, now)) {
      return false;
    }
    if (was.isEmpty() || is.isEmpty()) {
      return was.isEmpty() && is.isEmpty();
    }
    boolean relabelled = !was.get().id().isEmpty() && was.get().id().equals(is.get().id());
    return isSameElement(seen, was.get(), now, is.get())
        || ((relabelled || was.get().label().equals(is.get().label()))
            && isInSamePlace(was.get(), now, is.get())
            && !Rows.of(now.screen()).hasDuplicate(is.get()));
  }

  /**
   * The changes that bear on the control at the point. With no control there, as on a canvas, any
   * change counts but that of a mere number, such as a score.
   */
  static List<MeaningChange> changes(View seen, View now, Point point, Tickers tickers) {
    if (!seen.isSameScreenAs(now)) {
      return List.of();
    }
    Optional<Element> control =
        Finder.at(seen, point).filter(element -> element.role().isControl());
    if (control.isEmpty()) {
      return MeaningChange.anywhere(seen.screen(), now.screen(), tickers).stream()
          .filter(change -> change.showsSum() || !change.isOnlyInNumbers())
          .toList();
    }
    return now.element(seen.ref(control.get()))
        .filter(element -> !element.role().takesText())
        .map(
            element ->
                MeaningChange.around(seen.screen(), control.get(), now.screen(), element, tickers))
        .orElse(List.of());
  }

  private static boolean isSameScreen(View seen, View now) {
    Screen a = seen.screen();
    Screen b = now.screen();
    return isLandscape(a) == isLandscape(b)
        && dialogs(a) == dialogs(b)
        && (seen.isSameScreenAs(now) || isKeypad(seen, now));
  }

  private static boolean isKeypad(View seen, View now) {
    List<List<Object>> keys = controls(seen.screen());
    return keys.size() >= KEYPAD
        && keys.equals(controls(now.screen()))
        && seen.screen().title().equals(now.screen().title());
  }

  private static List<List<Object>> controls(Screen screen) {
    Rows rows = Rows.of(screen);
    return screen.elements().stream()
        .filter(element -> element.role().isControl() && !rows.hasDuplicate(element))
        .map(element -> List.<Object>of(element.role(), element.label(), element.bounds()))
        .toList();
  }

  private static boolean isSameElement(View seen, Element was, View now, Element is) {
    return seen.number(was) == now.number(is) && was.is(State.COVERED) == is.is(State.COVERED);
  }

  /** Rows of a list take each other's places, so a place identifies nothing there. */
  private static boolean isInSamePlace(Element was, View now, Element is) {
    return was.role() == is.role()
        && was.bounds().y() == is.bounds().y()
        && !Rows.of(now.screen()).isInItem(is);
  }

  private static boolean takesTouch(Element element) {
    return element.role().isControl() || element.role() == Role.KEYBOARD;
  }

  private static boolean isLandscape(Screen screen) {
    return screen.viewport().width() > screen.viewport().height();
  }

  private static long dialogs(Screen screen) {
    return screen.showing(Role.DIALOG).count();
  }
}

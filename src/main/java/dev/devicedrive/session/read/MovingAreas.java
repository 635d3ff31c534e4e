package dev.devicedrive.session.read;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Region;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Learns which parts of a screen change by themselves, as a ticker, a carousel or a video does. It
 * remembers them for the last few screens. Not thread-safe.
 */
final class MovingAreas {
  /** One change may be an action's late effect. */
  private static final int LEAST_CHANGES = 2;

  private static final int SCREENS_KEPT = 8;
  private static final int MOST_AREAS = 12;

  /** An area that has not changed for this long is forgotten. A carousel pauses between turns. */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  private record Area(Rect bounds, int changes, Instant lastChange) {}

  /** An element's name and place, by which its screen is known again. */
  private record Landmark(Role role, String label, Rect bounds) {
    static Landmark of(Element element) {
      return new Landmark(element.role(), element.label(), element.bounds());
    }
  }

  private record Known(String address, List<Landmark> landmarks, List<Area> areas) {
    boolean isShownBy(Screen screen) {
      if (!address.equals(addressOf(screen))) {
        return false;
      }
      Set<Landmark> shown =
          screen.elements().stream().map(Landmark::of).collect(Collectors.toSet());
      return landmarks.stream().filter(shown::contains).count() * 2 >= landmarks.size();
    }
  }

  private final Deque<Known> screens = new ArrayDeque<>();

  /**
   * The areas of this screen that are known to move; none if too little else is left to judge by.
   */
  List<Rect> on(Screen screen) {
    return isMostlyMoving(screen) ? List.of() : all(screen);
  }

  boolean isMostlyMoving(Screen screen) {
    Rect still = Region.of(screen.viewport()).withoutAll(all(screen)).largest();
    return still.area() * 5 < screen.viewport().area();
  }

  private List<Rect> all(Screen screen) {
    return known(screen).stream()
        .flatMap(known -> known.areas().stream())
        .filter(area -> area.changes() >= LEAST_CHANGES)
        .map(Area::bounds)
        .toList();
  }

  /** Notes what changed between two looks at the screen, with no action between them. */
  void saw(Screen screen, List<Rect> changed, Instant now) {
    Optional<Known> known = known(screen);
    known.ifPresent(screens::remove);
    List<Area> areas = new ArrayList<>();
    List<Rect> fresh = new ArrayList<>(changed);
    for (Area area : known.map(Known::areas).orElse(List.of())) {
      List<Rect> inside = fresh.stream().filter(area.bounds()::overlaps).toList();
      fresh.removeAll(inside);
      if (!inside.isEmpty()) {
        areas.add(
            new Area(inside.stream().reduce(area.bounds(), Rect::union), area.changes() + 1, now));
      } else if (now.isBefore(area.lastChange().plus(LONGEST_PAUSE))) {
        areas.add(area);
      }
    }
    if (areas.size() + fresh.size() > MOST_AREAS) {
      fresh.stream().reduce(Rect::union).ifPresent(all -> areas.add(new Area(all, 1, now)));
    } else {
      fresh.forEach(bounds -> areas.add(new Area(bounds, 1, now)));
    }

    if (!areas.isEmpty()) {
      List<Rect> all = areas.stream().map(Area::bounds).toList();
      List<Landmark> landmarks =
          screen.elements().stream().filter(e -> !holds(all, screen, e)).map(Landmark::of).toList();
      screens.addFirst(new Known(addressOf(screen), landmarks, areas));
    }
    if (screens.size() > SCREENS_KEPT) {
      screens.removeLast();
    }
  }

  /**
   * Whether most of the element lies in one of the areas. A carousel's other cards lie beside it.
   */
  static boolean holds(List<Rect> areas, Screen screen, Element element) {
    Rect box =
        element.is(State.OFFSCREEN)
            ? element.bounds()
            : element.bounds().intersection(screen.viewport());
    return areas.stream()
        .anyMatch(
            area ->
                element.is(State.OFFSCREEN)
                    ? box.y() >= area.y() && box.bottom() <= area.bottom()
                    : !box.isEmpty() && area.intersection(box).area() * 2 >= box.area());
  }

  private Optional<Known> known(Screen screen) {
    return screens.stream().filter(known -> known.isShownBy(screen)).findFirst();
  }

  private static String addressOf(Screen screen) {
    return screen.app() + " " + screen.url() + " " + screen.viewport();
  }
}

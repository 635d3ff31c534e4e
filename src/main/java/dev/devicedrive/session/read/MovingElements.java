package dev.devicedrive.session.read;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.refs.Tickers;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares readings of a screen without the elements that change by themselves. Not thread-safe.
 */
final class MovingElements {
  private record Look(
      Role role, String label, String id, String value, Set<State> states, Rect bounds) {
    static Look of(Element e) {
      return new Look(e.role(), e.label(), e.id(), e.value(), e.states(), e.bounds());
    }
  }

  private final MovingAreas areas = new MovingAreas();

  /** Those of the areas in which elements travel sideways, as a carousel's cards do. */
  private final MovingAreas sliding = new MovingAreas();

  private final Tickers tickers;

  MovingElements(Tickers tickers) {
    this.tickers = tickers;
  }

  /** Takes note of two readings with no action between them. */
  void compare(Screen before, Screen after, Instant now) {
    tickers.compare(before, after, now);
    List<Element> gone = onlyIn(before, after);
    List<Element> added = onlyIn(after, before);
    // What only came or only went, as a toast does, is not in motion.
    List<Rect> replaced =
        Stream.concat(overlapping(gone, added), overlapping(added, gone)).distinct().toList();
    List<Rect> shown = replaced.stream().map(after.viewport()::intersection).toList();
    areas.saw(after, shown, now);

    List<Rect> slid =
        added.stream()
            .filter(e -> gone.stream().anyMatch(was -> hasSlid(was, e, after)))
            .map(Element::bounds)
            .toList();
    sliding.saw(
        after,
        shown.stream()
            .filter(box -> slid.stream().anyMatch(card -> isOnOneRow(box, card)))
            .toList(),
        now);
  }

  private static boolean hasSlid(Element was, Element now, Screen screen) {
    Rect from = was.bounds();
    Rect to = now.bounds();
    return was.role() == now.role()
        && !was.label().isEmpty()
        && was.label().equals(now.label())
        && from.y() == to.y()
        && Math.abs(from.centre().x() - to.centre().x()) * 50 > screen.viewport().width();
  }

  /** Whether the element is part of a carousel, and so has no bearing on controls outside it. */
  boolean isSliding(Screen screen, Element element) {
    return MovingAreas.holds(sliding.on(screen), screen, element);
  }

  private static Stream<Rect> overlapping(List<Element> these, List<Element> those) {
    List<Rect> others = shownBounds(those).toList();
    return shownBounds(these)
        .filter(box -> others.stream().anyMatch(other -> isOnOneRow(box, other)));
  }

  private static Stream<Rect> shownBounds(List<Element> elements) {
    return elements.stream()
        .filter(e -> !e.is(State.OFFSCREEN) && !e.bounds().isEmpty())
        .map(Element::bounds);
  }

  private static boolean isOnOneRow(Rect a, Rect b) {
    return a.y() < b.bottom() && b.y() < a.bottom();
  }

  List<Rect> areasOn(Screen screen) {
    return areas.on(screen);
  }

  /**
   * Whether all that moves on the screen is tickers and carousels, on which no other tap depends.
   */
  boolean allMotionIsHarmless(Screen screen) {
    return areasOn(screen).stream()
        .allMatch(area -> worded(screen, area).findAny().isPresent() && isHarmless(area, screen));
  }

  /** Whether the area has no control and no text, but for tickers and carousels. */
  boolean isHarmless(Rect area, Screen screen) {
    return worded(screen, area).allMatch(e -> tickers.isTicking(screen, e) || isSliding(screen, e));
  }

  private static Stream<Element> worded(Screen screen, Rect area) {
    return screen.elements().stream()
        .filter(e -> e.role().isControl() || e.role() == Role.TEXT || e.role() == Role.HEADING)
        .filter(e -> !e.is(State.OFFSCREEN) && e.bounds().overlaps(area));
  }

  /** {@link Fingerprints#still}, but for what moves by itself. */
  boolean still(Screen a, Screen b) {
    return Fingerprints.still(a, b) || differOnlyInMotion(a, b);
  }

  /** {@link Fingerprints#changed}, but for what moves by itself. */
  boolean changed(Screen before, Screen after) {
    return Fingerprints.changed(before, after) && !differOnlyInMotion(before, after);
  }

  private boolean differOnlyInMotion(Screen a, Screen b) {
    List<Rect> moving = areas.on(b);
    List<Element> gone = onlyIn(a, b);
    List<Element> added = onlyIn(b, a);
    return a.url().equals(b.url())
        && !(gone.isEmpty() && added.isEmpty())
        && gone.stream().allMatch(e -> MovingAreas.holds(moving, a, e) || tickers.isTicking(a, e))
        && added.stream().allMatch(e -> MovingAreas.holds(moving, b, e) || tickers.isTicking(b, e));
  }

  private static List<Element> onlyIn(Screen one, Screen other) {
    if (one.equals(other)) {
      return List.of();
    }
    Set<Look> others = other.elements().stream().map(Look::of).collect(Collectors.toSet());
    return one.elements().stream().filter(e -> !others.contains(Look.of(e))).toList();
  }
}

package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Region;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out which part of each widget a finger can reach, given the sheets, scrims, bars, floating
 * buttons and pages that overlap it. A widget with no such part is marked: {@code offscreen} where
 * scrolling could bring it out, and otherwise {@code covered}.
 */
final class HitTest {
  /**
   * A strip of a scrolling row is not aimed at if it is thinner than this share of the screen's
   * width.
   */
  private static final int STRIPS_ACROSS = 60;

  /** No real screen has this many overlapping pairs. Past it, no order is worked out or assumed. */
  private static final int MOST_OVERLAPS = 50_000;

  private final Rect viewport;
  private int overlaps;

  /** The scrolling widgets around the layer that is being judged. */
  private final Deque<Widget> scrollers = new ArrayDeque<>();

  /**
   * An area in which a tap would or might go to something else.
   *
   * @param by the widget that would get the tap
   */
  record Obstacle(Rect area, Widget by, Stacking stacking, Blocks blocks) {}

  /** What an obstacle does to the widgets under it. */
  enum Blocks {
    /**
     * It takes the taps of controls. A text under it is its own caption, as on a clickable card.
     */
    CONTROLS,
    /** It takes every tap, and may be see-through. */
    TAPS,
    /** It takes every tap, and what is under it cannot be read. */
    SIGHT
  }

  HitTest(Rect viewport) {
    this.viewport = viewport;
  }

  void judge(Layer root) {
    judge(root, List.of());
  }

  private void judge(Layer layer, List<Obstacle> obstacles) {
    Widget widget = layer.widget;
    if (Layer.shows(widget) && !obstacles.isEmpty()) {
      cut(widget, obstacles);
    }
    boolean scrolls = widget.scrolls() && Layer.shows(widget);
    if (scrolls) {
      scrollers.push(widget);
    }
    Optional<Map<Layer, List<Layer>>> overlapping = overlapping(layer.children);
    for (Layer child : layer.children) {
      List<Obstacle> own = new ArrayList<>(obstacles);
      overlapping.ifPresentOrElse(
          found ->
              found
                  .getOrDefault(child, List.of())
                  .forEach(sibling -> addObstacles(sibling, child, layer, own)),
          () -> own.add(new Obstacle(child.span, widget, Stacking.UNKNOWN, Blocks.TAPS)));
      own.removeIf(obstacle -> !obstacle.area().overlaps(child.hull));
      judge(child, own);
    }
    if (scrolls) {
      scrollers.pop();
    }
  }

  /**
   * For each layer, the siblings that reach into it; empty if there are too many. Sorting by
   * position spares most comparisons.
   */
  private Optional<Map<Layer, List<Layer>>> overlapping(List<Layer> siblings) {
    Map<Layer, List<Layer>> found = new HashMap<>();
    List<Layer> sorted =
        siblings.stream().sorted(Comparator.comparingInt(layer -> layer.span.y())).toList();
    for (int i = 0; i < sorted.size(); i++) {
      Layer one = sorted.get(i);

      for (int j = i + 1; j < sorted.size() && sorted.get(j).span.y() < one.span.bottom(); j++) {
        Layer other = sorted.get(j);
        if (one.span.overlaps(other.span)) {

          found.computeIfAbsent(one, unused -> new ArrayList<>()).add(other);
          found.computeIfAbsent(other, unused -> new ArrayList<>()).add(one);
          if (++overlaps > MOST_OVERLAPS) {
            return Optional.empty();
          }
        }
      }
    }
    return Optional.of(found);
  }

  /** Adds what {@code other} puts in the way of its sibling {@code layer}. */
  private static void addObstacles(Layer other, Layer layer, Layer parent, List<Obstacle> into) {
    Stacking stacking = Stacking.of(other, layer, parent);
    if (stacking == Stacking.BELOW) {
      return;
    }
    boolean overMap = layer.hasBackdrop && !layer.scrolls && layer.looseTexts == 0;
    boolean pageOverPage =
        other.isPage()
            && !overMap
            && (layer.isPage() || Stacking.overlapsAnotherPage(other, layer, parent));
    if (stacking == Stacking.ABOVE && (pageOverPage || other.isLoadingOverlay())) {
      into.add(
          new Obstacle(
              other.isLoadingOverlay() ? other.widget.bounds : other.extent(),
              other.body,
              stacking,
              Blocks.SIGHT));
    }
    boolean sticks =
        other.body.role == Role.HEADING && (parent.widget.scrolls() || layer.widget.scrolls());
    if (sticks) {
      // A section's heading stays over the rows that scroll past it.
      into.add(new Obstacle(other.extent(), other.body, Stacking.ABOVE, Blocks.CONTROLS));
    }
    addParts(other, layer, stacking, !parent.isLarge() && !parent.scrolls, into);
  }

  /**
   * The source does not say what is see-through. Controls, panels and banners are taken to be
   * solid, and nothing else.
   *
   * @param inOneCard whether both layers are parts of one small thing, such as a card or a field
   */
  private static void addParts(
      Layer part, Layer under, Stacking stacking, boolean inOneCard, List<Obstacle> into) {
    if (!part.span.overlaps(under.span)) {
      return;
    }
    if (stacking == Stacking.ABOVE && part.isMuchSmallerThan(under)) {
      if (part.isPanel()) {
        into.add(new Obstacle(part.extent(), part.body, stacking, Blocks.SIGHT));
      } else if (part.isBanner() && under.isLarge()) {
        into.add(new Obstacle(part.widget.bounds, part.body, stacking, Blocks.TAPS));
      }
    }
    if (part.isControl()) {
      boolean ownsTexts = part.widget.isField() || (inOneCard && part.children.isEmpty());
      boolean solid =
          stacking == Stacking.ABOVE
              && (part.isLarge() || !part.children.isEmpty() || !part.widget.label.isEmpty());
      into.add(
          new Obstacle(
              part.widget.showing,
              part.widget,
              stacking,
              ownsTexts ? Blocks.CONTROLS : solid ? Blocks.SIGHT : Blocks.TAPS));
    } else if (part.widget.role == Role.HEADING && stacking != Stacking.UNKNOWN) {
      // Any other heading is only avoided, since a bar's title often spans the bar's buttons.
      into.add(
          new Obstacle(part.widget.showing, part.widget, Stacking.LIKELY_BELOW, Blocks.CONTROLS));
    }
    part.children.forEach(child -> addParts(child, under, stacking, inOneCard, into));
  }

  private void cut(Widget widget, List<Obstacle> obstacles) {
    Rect whole = widget.showing;
    Region free = Region.of(whole);
    Region surelyFree = free;
    Region readable = free;
    Obstacle worst = null;
    for (Obstacle obstacle : obstacles) {
      if (!obstacle.area().overlaps(whole) || !bearsOn(obstacle, widget)) {
        continue;
      }
      surelyFree = surelyFree.without(obstacle.area());
      if (obstacle.stacking() != Stacking.LIKELY_BELOW) {
        free = free.without(obstacle.area());
        readable = obstacle.blocks() == Blocks.SIGHT ? readable.without(obstacle.area()) : readable;
        worst = worst == null || obstacle.area().contains(whole.centre()) ? obstacle : worst;
      }
    }
    // A corner of a round button is not the button, so only a good part of it is worth preferring.
    widget.free = surelyFree.largest().area() * 3 >= whole.area() ? surelyFree : free;
    if (worst == null) {
      return;
    }
    XmlNode cover = worst.by().node;
    boolean heading = worst.by().role == Role.HEADING;
    boolean scrollsOut =
        scrollers.stream().anyMatch(scroller -> !scroller.node.holds(cover) || heading)
            && worst.stacking() != Stacking.UNKNOWN;
    int least = scrollsOut || widget.scrolls() ? viewport.width() / STRIPS_ACROSS : 2;
    int width = Math.min(least, whole.width());
    int height = Math.min(least, whole.height());
    widget.free = widget.free.atLeast(width, height);
    if (widget.free.isEmpty()) {
      widget.obstacle = worst;
      // A text that can still be read has no state, though a tap on it is refused.
      if (!widget.isPassive() || readable.atLeast(width, height).isEmpty()) {
        widget.states.add(scrollsOut ? State.OFFSCREEN : State.COVERED);
      }
    }
  }

  private static boolean bearsOn(Obstacle obstacle, Widget widget) {
    if (widget.isControl()) {
      return true;
    }
    return widget.isPassive()
        ? obstacle.blocks() != Blocks.CONTROLS
        : obstacle.stacking() == Stacking.ABOVE;
  }
}

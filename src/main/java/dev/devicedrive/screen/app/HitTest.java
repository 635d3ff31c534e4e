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

  /**
   * No real screen has this many overlapping pairs. Past it, a layer is compared only with the
   * next.
   */
  private static final int MOST_OVERLAPS = 50_000;

  private final Rect viewport;
  private int overlaps;

  /** The scrolling widgets around the layer that is being judged. */
  private final Deque<Widget> scrollers = new ArrayDeque<>();

  /**
   * An area in which a tap would or might go to something else.
   *
   * @param by the widget that would get the tap
   * @param hides whether it also keeps what is under it from being read
   */
  record Obstacle(Rect area, Widget by, Stacking stacking, boolean hides) {}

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
    Map<Layer, List<Layer>> overlapping = overlapping(layer.children);
    for (Layer child : layer.children) {
      List<Obstacle> own = new ArrayList<>(obstacles);
      for (Layer sibling : overlapping.getOrDefault(child, List.of())) {
        addObstacles(sibling, child, layer, own);
      }
      own.removeIf(obstacle -> !obstacle.area().overlaps(child.hull));
      judge(child, own);
    }
    if (scrolls) {
      scrollers.pop();
    }
  }

  /**
   * For each layer, the siblings that reach into it. Sorting by position spares most comparisons.
   */
  private Map<Layer, List<Layer>> overlapping(List<Layer> siblings) {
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
            break;
          }
        }
      }
    }
    return found;
  }

  /** Adds what {@code other} puts in the way of its sibling {@code layer}. */
  private static void addObstacles(Layer other, Layer layer, Layer parent, List<Obstacle> into) {
    Stacking stacking = Stacking.of(other, layer, parent);
    if (stacking == Stacking.BELOW) {
      return;
    }
    boolean pageOverPage =
        other.isPage() && (layer.isPage() || Stacking.overlapsAnotherPage(other, layer, parent));
    if (stacking == Stacking.ABOVE && pageOverPage) {
      into.add(new Obstacle(other.extent(), other.body, stacking, true));
    }
    addParts(other, layer, stacking, into);
  }

  /**
   * The source does not say what is see-through. Controls and panels are taken to be solid, and
   * nothing else.
   */
  private static void addParts(Layer part, Layer under, Stacking stacking, List<Obstacle> into) {
    if (!part.span.overlaps(under.span)) {
      return;
    }
    if (stacking == Stacking.ABOVE && part.isPanel() && part.isMuchSmallerThan(under)) {
      into.add(new Obstacle(part.extent(), part.body, stacking, true));
    }
    if (part.isControl()) {
      boolean hides =
          stacking == Stacking.ABOVE
              && (part.isLarge() || !part.children.isEmpty() || !part.widget.label.isEmpty());
      into.add(new Obstacle(part.widget.showing, part.widget, stacking, hides));
    } else if (part.widget.role == Role.HEADING && stacking != Stacking.UNKNOWN) {
      // A section's heading sticks over the rows that scroll past it.
      into.add(new Obstacle(part.widget.showing, part.widget, Stacking.LIKELY_BELOW, false));
    }
    part.children.forEach(child -> addParts(child, under, stacking, into));
  }

  private void cut(Widget widget, List<Obstacle> obstacles) {
    Rect whole = widget.showing;
    Region free = Region.of(whole);
    Region surelyFree = free;
    Obstacle worst = null;
    for (Obstacle obstacle : obstacles) {
      if (!obstacle.area().overlaps(whole)
          || !(obstacle.hides()
              || widget.isControl()
              || (widget.scrolls() && obstacle.stacking() == Stacking.ABOVE))) {
        continue;
      }
      surelyFree = surelyFree.without(obstacle.area());
      if (obstacle.stacking() != Stacking.LIKELY_BELOW) {
        free = free.without(obstacle.area());
        worst = worst == null || obstacle.area().contains(whole.centre()) ? obstacle : worst;
      }
    }
    // A corner of a round button is not the button, so only a good part of it is worth preferring.
    widget.free = surelyFree.largest().area() * 3 >= whole.area() ? surelyFree : free;
    if (worst == null) {
      return;
    }
    XmlNode cover = worst.by().node;
    boolean scrollsOut =
        scrollers.stream().anyMatch(scroller -> !scroller.node.holds(cover))
            && worst.stacking() != Stacking.UNKNOWN;
    int least = scrollsOut || widget.scrolls() ? viewport.width() / STRIPS_ACROSS : 2;
    widget.free =
        widget.free.atLeast(Math.min(least, whole.width()), Math.min(least, whole.height()));
    if (widget.free.isEmpty()) {
      widget.obstacle = worst;
      widget.states.add(scrollsOut ? State.OFFSCREEN : State.COVERED);
    }
  }
}

package dev.devicedrive.screen.app;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Region;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns merged widgets into elements, and remembers the node that each element's selectors must
 * find.
 */
final class ElementBuilder {

  private static final int SLACK = 4;

  private final List<SourceNode> sourceNodes = new ArrayList<>();
  private final List<Element> elements = new ArrayList<>();
  private final List<Widget> listed = new ArrayList<>();

  ElementBuilder(XmlTree tree, SourceMapping mapping, List<Widget> lines) {
    for (XmlNode node : tree.nodes()) {
      SourceNode parent = node.parent == null ? null : sourceNodes.get(node.parent.order);
      sourceNodes.add(new SourceNode(parent, mapping.kind(node)));
    }
    add(lines, -1);
  }

  List<Element> elements() {
    return List.copyOf(elements);
  }

  /**
   * The node that stands for the element in a command; none where a driver's click would miss it.
   */
  Optional<XmlNode> handle(Element element) {
    Widget widget = listed.get(element.index());
    boolean takesValues =
        widget.isField() || widget.role == Role.SLIDER || widget.role == Role.SELECT;
    return takesValues || element.touch().equals(widget.showing.centre())
        ? Optional.of(widget.handle)
        : Optional.empty();
  }

  /** What keeps a finger from the element: something over it, or the controls that fill it. */
  Optional<ScreenSource.Cover> coverOf(Element element) {
    Widget widget = widget(element);
    HitTest.Obstacle obstacle = widget.obstacle;
    if (obstacle != null) {
      Comparator<Element> atThePoint =
          Comparator.comparing(e -> !e.bounds().contains(element.touch()));
      Optional<Element> named =
          elements.stream()
              .filter(e -> obstacle.by().node.holds(widget(e).node))
              .min(
                  Comparator.comparing((Element e) -> e.label().isEmpty())
                      .thenComparing(atThePoint));
      return Optional.of(
          new ScreenSource.Cover(
              named,
              obstacle.stacking() == Stacking.UNKNOWN
                  ? "another page or panel (the source does not say which is on top)"
                  : "an overlay"));
    }
    if (!element.is(State.COVERED)
        && ownArea(widget).isEmpty()
        && innerControls(widget).count() > 1) {
      return Optional.of(new ScreenSource.Cover(Optional.empty(), "the controls inside it"));
    }
    return Optional.empty();
  }

  Rect clearArea(Element element) {
    return free(widget(element)).largest();
  }

  SourceNode place(XmlNode node) {
    return sourceNodes.get(node.order);
  }

  Widget widget(Element element) {
    return listed.get(element.index());
  }

  String title() {
    return listed.stream()
        .filter(widget -> widget.is(Trait.TITLE))
        .map(widget -> widget.label)
        .findFirst()
        .orElse("");
  }

  private void add(List<Widget> lines, int parent) {
    for (Widget line : lines) {
      Role role = line.role == null ? Role.TEXT : line.role;
      int index = elements.size();
      boolean masked = role == Role.PASSWORD && !line.value.isEmpty();
      if (line.states.contains(State.OFFSCREEN)) {
        line.states.remove(State.COVERED);
      }
      listed.add(line);
      elements.add(
          new Element(
              index,
              parent,
              role,
              line.label,
              line.id,
              masked ? Redactor.MASK : line.value,
              line.states.isEmpty() ? Set.of() : Collections.unmodifiableSet(line.states),
              line.bounds,
              touch(line),
              sourceNodes.get(line.node.order)));
      add(line.children, index);
    }
  }

  /** The centre if that is free, and otherwise the centre of the largest free part. */
  private static Point touch(Widget widget) {
    Rect whole = widget.showing;
    Region own = ownArea(widget);
    // A few pixels around the point must be free too, since drivers round it.
    Point centre = whole.centre();
    Rect spot =
        new Rect(centre.x() - SLACK, centre.y() - SLACK, 2 * SLACK, 2 * SLACK).intersection(whole);
    Region area = own.isEmpty() ? free(widget) : own;
    return area.isEmpty() || area.contains(spot) ? centre : area.largest().centre();
  }

  private static Region free(Widget widget) {
    return widget.free == null ? Region.of(widget.showing) : widget.free;
  }

  /**
   * Where a tap goes to this widget, and neither to something over it nor to a control inside it.
   */
  private static Region ownArea(Widget widget) {
    Region area = free(widget);
    if (widget.isControl() && !widget.states.contains(State.OFFSCREEN)) {
      for (Widget inner : innerControls(widget).toList()) {
        area = area.without(inner.bounds);
      }
    }
    return area;
  }

  private static Stream<Widget> innerControls(Widget widget) {
    return widget.children.stream()
        .flatMap(
            child ->
                child.isControl() && !child.is(Trait.INERT)
                    ? Stream.of(child)
                    : innerControls(child));
  }
}

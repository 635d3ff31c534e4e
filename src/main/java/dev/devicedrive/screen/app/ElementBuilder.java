package dev.devicedrive.screen.app;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns merged widgets into elements, and remembers the node that each element's selectors must
 * find.
 */
final class ElementBuilder {
  /** Where to try a tap, in eighths of the width and height, when a child takes the centre. */
  private static final int[][] SPOTS = {{4, 4}, {2, 4}, {6, 4}, {4, 1}, {4, 7}, {1, 1}, {7, 7}};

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

  /** The node to click for the element; none where a driver's click would hit a child instead. */
  Optional<XmlNode> handle(Element element) {
    Widget widget = listed.get(element.index());
    boolean clickable = widget.isField() || isFree(widget, widget.showing.centre());
    return clickable ? Optional.of(widget.handle) : Optional.empty();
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

  private static Point touch(Widget widget) {
    Rect area = widget.showing;
    for (int[] spot : SPOTS) {
      Point point =
          new Point(area.x() + area.width() * spot[0] / 8, area.y() + area.height() * spot[1] / 8);
      if (isFree(widget, point)) {
        return point;
      }
    }
    return area.centre();
  }

  /** Whether a tap here goes to this control and not to one inside it. */
  private static boolean isFree(Widget widget, Point point) {
    return !widget.isControl()
        || widget.states.contains(State.OFFSCREEN)
        || !hitsControl(widget.children, point);
  }

  private static boolean hitsControl(List<Widget> widgets, Point point) {
    for (Widget widget : widgets) {
      boolean takesTaps = widget.isControl() && !widget.is(Trait.INERT);
      if (takesTaps ? widget.bounds.contains(point) : hitsControl(widget.children, point)) {
        return true;
      }
    }
    return false;
  }
}

package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A node of the source together with all that shows inside it. Two layers with one parent can
 * overlap, and {@link Stacking} says which is on top. Nodes with nothing to show get no layer.
 */
final class Layer {
  /** From this share of the screen on, a layer is a page or a backdrop and not a floating thing. */
  private static final double LARGE = 0.4;

  private static final int MOST_LARGE = 100;

  final Widget widget;
  final List<Layer> children;

  /** The children that are pages or hold a backdrop, which bear on the order of all the others. */
  final List<Layer> largeChildren;

  /** The box around everything in it that shows. */
  final Rect hull;

  /** The deepest node that holds all of its content: a sheet, without the wrappers around it. */
  final Widget body;

  /** The hull together with the body, which may have blank margins. */
  final Rect span;

  /** Its controls, without those that fill much of the screen. */
  final int controls;

  /**
   * The texts that are not inside a control. A page has some, and a set of floating buttons none.
   */
  final int looseTexts;

  final boolean scrolls;

  /** Whether it holds a large control with nothing inside, such as a scrim or a map. */
  final boolean hasBackdrop;

  /** Whether it holds a wide panel with controls in it, such as a sheet or a dialog. */
  final boolean hasPanel;

  private final Rect viewport;

  private Layer(Widget widget, List<Layer> children, Rect viewport) {
    this.widget = widget;
    this.children = children;
    this.largeChildren =
        children.stream()
            .filter(child -> child.hasBackdrop || child.isPage())
            .limit(MOST_LARGE)
            .toList();
    this.viewport = viewport;
    boolean shows = shows(widget);
    this.hull =
        children.stream()
            .map(child -> child.hull)
            .reduce(shows ? widget.showing : Rect.NONE, Rect::union);
    boolean wrapper = !shows && !widget.is(Trait.BAR) && children.size() == 1;
    this.body = wrapper ? children.get(0).body : widget;
    this.span = hull.union(extent());
    this.controls =
        (isControl() && !isLarge(widget.showing) ? 1 : 0)
            + children.stream().mapToInt(child -> child.controls).sum();
    this.looseTexts =
        isControl()
            ? 0
            : (shows && widget.isPassive() && widget.role != Role.IMAGE ? 1 : 0)
                + children.stream().mapToInt(child -> child.looseTexts).sum();
    this.scrolls =
        (shows && widget.scrolls()) || children.stream().anyMatch(child -> child.scrolls);
    this.hasBackdrop = isBackdrop() || children.stream().anyMatch(child -> child.hasBackdrop);
    this.hasPanel =
        (controls > 0 && !isLarge() && extent().width() * 2 > viewport.width())
            || children.stream().anyMatch(child -> child.hasPanel);
  }

  /** {@code widgets} has one for each node, in document order. The keyboard is left out. */
  static Optional<Layer> of(
      Widget widget, List<Widget> widgets, Rect viewport, KeyboardArea keyboard) {
    if (widget.is(Trait.NOISE) || keyboard.carries(widget)) {
      return Optional.empty();
    }
    List<Layer> children = new ArrayList<>();
    for (XmlNode child : widget.node.children) {
      of(widgets.get(child.order), widgets, viewport, keyboard).ifPresent(children::add);
    }
    return shows(widget) || !children.isEmpty()
        ? Optional.of(new Layer(widget, children, viewport))
        : Optional.empty();
  }

  static boolean shows(Widget widget) {
    return widget.role != null
        && !widget.showing.isEmpty()
        && !widget.states.contains(State.OFFSCREEN)
        && !widget.states.contains(State.COVERED);
  }

  boolean isControl() {
    return widget.isControl() && !widget.showing.isEmpty();
  }

  boolean isBackdrop() {
    return isControl() && children.isEmpty() && !widget.isField() && isLarge(widget.showing);
  }

  /** The part of the screen that its body takes. */
  Rect extent() {
    return body.bounds.isEmpty() ? hull : body.bounds.intersection(viewport);
  }

  /** Whether it looks like a sheet, a bar or a card, which have a background of their own. */
  boolean isPanel() {
    return body.role == Role.DIALOG
        || body.is(Trait.BAR)
        || scrolls
        || (controls > 0 && controls + looseTexts > 1);
  }

  /** Whether it is small enough to be something that floats over the other layer. */
  boolean isMuchSmallerThan(Layer other) {
    Rect own = extent();
    Rect larger = other.extent();
    boolean drawer = own.width() <= larger.width() * 0.9 && own.area() < larger.area();
    return drawer || own.area() <= larger.area() * 0.7;
  }

  boolean isLarge() {
    return isLarge(extent());
  }

  /** Whether it is a screenful of content, as opposed to a backdrop or a few floating buttons. */
  boolean isPage() {
    boolean content =
        body.isControl()
            ? controls > 0
            : looseTexts > 0 || scrolls || (controls > 1 && isLarge(hull));
    return isLarge() && content;
  }

  private boolean isLarge(Rect rect) {
    return rect.area() >= viewport.area() * LARGE;
  }
}

package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.List;

/**
 * Reduces one widget per source node to one per line of the element list, by merging wrappers and
 * repeated labels.
 */
final class WidgetMerger {
  /** A clickable with more texts than this is a pane, and its texts keep their own lines. */
  private static final int MOST_PARTS = 8;

  private final List<Widget> widgets;
  private final Rect viewport;
  private boolean busy;

  WidgetMerger(List<Widget> widgets, Rect viewport) {
    this.widgets = widgets;
    this.viewport = viewport;
  }

  /** The top lines, each holding those indented under it. */
  List<Widget> lines() {
    List<Widget> lines = new ArrayList<>();
    fold(widgets.get(0), lines);
    return lines;
  }

  /** Whether {@link #lines} met a spinner that shows. */
  boolean busy() {
    return busy;
  }

  private void fold(Widget widget, List<Widget> lines) {
    if (widget.is(Trait.NOISE)) {
      return;
    }
    int start = lines.size();
    for (XmlNode child : widget.node.children) {
      fold(widgets.get(child.order), lines);
    }
    List<Widget> inside = lines.subList(start, lines.size());
    if (widget.role == null) {
      if (widget.is(Trait.BAR)) {
        promoteTitle(widget, inside);
      }
    } else if (widget.role == Role.TOAST) {
      lines.add(widget);
    } else if (widget.isPassive()) {
      passive(widget, inside);
    } else {
      List<Widget> inner = new ArrayList<>(inside);
      inside.clear();
      if (widget.isControl()) {
        lines.add(control(widget, inner));
      } else {
        container(widget, inner, lines);
      }
    }
  }

  private void promoteTitle(Widget bar, List<Widget> inside) {
    if (bar.bounds.y() < viewport.height() / 4
        && inside.stream().noneMatch(w -> w.is(Trait.TITLE))) {
      inside.stream()
          .filter(text -> text.role == Role.TEXT || text.role == Role.HEADING)
          .findFirst()
          .ifPresent(
              text -> {
                text.role = Role.HEADING;
                text.traits.add(Trait.TITLE);
              });
    }
  }

  private void passive(Widget widget, List<Widget> inside) {
    if (widget.is(Trait.SPINNER)) {
      busy |= !widget.states.contains(State.OFFSCREEN) && !widget.states.contains(State.COVERED);
      widget.label = widget.label.isEmpty() ? "Loading" : widget.label;
      inside.removeIf(part -> part.role == Role.IMAGE);
    } else if (widget.is(Trait.TITLE)) {
      widget.role = Role.HEADING;
    }
    boolean says =
        !widget.label.isEmpty()
            || !widget.value.isEmpty()
            || (widget.is(Trait.ORNAMENT) && !widget.id.isEmpty());
    if (says && !repeats(widget, inside)) {
      inside.add(0, widget);
    } else if (widget.is(Trait.BAR)) {
      promoteTitle(widget, inside);
    } else if (inside.size() == 1 && inside.get(0).id.isEmpty()) {
      inside.get(0).id = widget.id;
    }
  }

  /** Whether a group's label only says again what is inside it, as React Native's do. */
  private static boolean repeats(Widget group, List<Widget> inside) {
    if (inside.isEmpty() || !group.value.isEmpty()) {
      return false;
    }
    String first = inside.get(0).label;
    return (!first.isEmpty() && group.label.startsWith(first + " ") && inside.size() > 1)
        || inside.stream().anyMatch(w -> w.label.equals(group.label) || w.id.equals(group.label))
        || (inside.get(0).role == Role.LIST && repeats(group, inside.get(0).children));
  }

  private static void container(Widget widget, List<Widget> inner, List<Widget> lines) {
    if (inner.size() == 1 && isSameBox(widget, inner.get(0))) {
      inner.get(0).states.addAll(widget.states);
      lines.addAll(inner);
      return;
    }
    if (widget.role == Role.DIALOG) {
      inner = unwrapLists(inner);
      inner.removeIf(text -> text.isPassive() && text.label.equals(widget.label));
    }
    if (!inner.isEmpty() || widget.role == Role.KEYBOARD || widget.role == Role.WEBVIEW) {
      widget.children = inner;
      widget.value = "";
      lines.add(widget);
    }
  }

  private static boolean isSameBox(Widget outer, Widget inner) {
    return (outer.role == inner.role || inner.role == Role.WEBVIEW)
        && outer.role != Role.DIALOG
        && outer.bounds.equals(inner.bounds);
  }

  /** An iOS alert keeps its message and its buttons in scroll views that have nothing to scroll. */
  private static List<Widget> unwrapLists(List<Widget> inner) {
    List<Widget> flat = new ArrayList<>();
    for (Widget widget : inner) {
      boolean idle =
          widget.node.tag.endsWith("TypeScrollView")
              && widget.children.stream().noneMatch(w -> w.states.contains(State.OFFSCREEN));
      flat.addAll(idle ? widget.children : List.of(widget));
    }
    return flat;
  }

  private Widget control(Widget control, List<Widget> inner) {
    List<Widget> texts = inner.stream().filter(Widget::isPassive).toList();
    if (!isPane(control, texts, inner)) {
      LabelMerger.absorb(control, texts);
      inner.removeIf(Widget::isPassive);
    }
    control.children = inner;
    if (inner.size() != 1 || !inner.get(0).isControl()) {
      return control;
    }
    Widget only = inner.get(0);
    if (only.isToggle() && only.children.isEmpty() && isRowToggle(control, only)) {
      return mergeToggle(control, only);
    }
    if (isWrapper(control, only)) {
      only.label = only.label.isEmpty() ? control.label : only.label;
      only.id = only.id.isEmpty() ? control.id : only.id;
      only.mark(State.SELECTED, control.states.contains(State.SELECTED));
      only.mark(State.DISABLED, control.states.contains(State.DISABLED));
      if (!control.is(Trait.INERT)) {
        only.traits.remove(Trait.INERT);
      }
      return only;
    }
    return control;
  }

  private boolean isPane(Widget control, List<Widget> texts, List<Widget> inner) {
    boolean large = !viewport.isEmpty() && control.bounds.area() > viewport.area() / 2;
    return texts.stream().filter(text -> !text.is(Trait.ORNAMENT)).count() > MOST_PARTS
        || (large && inner.size() > 1);
  }

  /**
   * Whether the row and the toggle are one control, as in a settings row, and not two separate
   * ones.
   */
  private static boolean isRowToggle(Widget row, Widget toggle) {
    if (row.role != Role.BUTTON && !row.isToggle()) {
      return false;
    }
    if (row.isToggle() || (toggle.is(Trait.INERT) && !row.label.isEmpty())) {
      return true;
    }
    return row.is(Trait.CELL) && Labels.parts(row.label).contains(toggle.label);
  }

  private static Widget mergeToggle(Widget row, Widget toggle) {
    // Compose marks the role with a child whose own state is always off.
    row.mark(State.CHECKED, toggle.states.contains(State.CHECKED));
    row.mark(State.MIXED, toggle.states.contains(State.MIXED));
    row.mark(State.DISABLED, toggle.states.contains(State.DISABLED));
    row.role = toggle.role;
    row.label = row.label.isEmpty() ? toggle.label : row.label;
    row.id = row.id.isEmpty() ? toggle.id : row.id;
    row.value = "";
    row.handle = toggle.handle;
    row.showing = toggle.showing;
    row.free = toggle.free;
    row.obstacle = toggle.obstacle;
    row.mark(State.OFFSCREEN, toggle.states.contains(State.OFFSCREEN));
    row.mark(State.COVERED, toggle.states.contains(State.COVERED));
    row.children = List.of();
    return row;
  }

  /** Whether the outer control adds nothing to the one inside it. */
  private static boolean isWrapper(Widget outer, Widget inner) {
    if (outer.role != Role.BUTTON && outer.role != inner.role) {
      return false;
    }
    boolean sameName = outer.label.equals(inner.label);
    boolean sameSpot =
        inner.bounds.contains(outer.bounds.centre())
            && inner.bounds.area() * 4 >= outer.bounds.area();
    return (sameName && (sameSpot || (outer.role == inner.role && outer.role == Role.LINK)))
        || (outer.label.isEmpty() && (sameSpot || inner.is(Trait.INERT)));
  }
}

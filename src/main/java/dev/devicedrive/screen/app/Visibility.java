package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what shows, what scrolling can reach, what is covered and what is not there for a user. A
 * keyboard and a dialog are judged here, and an app's own overlapping views by {@link HitTest}.
 */
final class Visibility {
  /** The most bars that content is trimmed by; a real screen has two or three. */
  private static final int MOST_BARS = 8;

  /**
   * What a node inherits from its ancestors. {@code away} is the bounds of the nearest off-screen
   * ancestor.
   */
  private record Scope(Rect clip, boolean scrolls, @Nullable Rect away) {}

  private final List<Widget> widgets;
  private final Rect viewport;
  private final boolean[] shows;
  private final List<Widget> bars = new ArrayList<>();
  private final boolean trusted;
  private final KeyboardArea keyboard;
  private @Nullable Widget dialog;

  /** {@code widgets} has one for each node, in document order. */
  Visibility(List<Widget> widgets, Rect viewport) {
    this.widgets = widgets;
    this.viewport = viewport;
    this.shows = new boolean[widgets.size()];
    boolean anyContent = false;
    for (int i = widgets.size() - 1; i >= 0; i--) {
      Widget widget = widgets.get(i);
      boolean content = widget.isControl() || widget.isPassive() || widget.role == Role.KEYBOARD;
      shows[i] |= content && !widget.is(Trait.HIDDEN) && !widget.is(Trait.NOISE);
      anyContent |= shows[i];
      if (widget.node.parent != null) {
        shows[widget.node.parent.order] |= shows[i];
      }
      noteOverlay(widget);
    }
    // On some system screens iOS calls everything invisible.
    this.trusted = anyContent;
    this.keyboard = KeyboardArea.among(widgets, viewport);
  }

  private void noteOverlay(Widget widget) {
    if (widget.is(Trait.HIDDEN) && !shows[widget.node.order]) {
      return;
    }
    if (widget.is(Trait.MODAL) && dialog == null && shows[widget.node.order]) {
      dialog = widget;
    } else if (widget.is(Trait.BAR) && bars.size() < MOST_BARS) {
      bars.add(widget);
    }
  }

  /** Sets what shows of each widget and its states, and marks as noise what is not there. */
  void judge() {
    judge(widgets.get(0), new Scope(viewport, false, null));
    Layer.of(widgets.get(0), widgets, viewport, keyboard).ifPresent(new HitTest(viewport)::judge);
  }

  private void judge(Widget widget, Scope scope) {
    widget.mark(Trait.NOISE, keyboard.owns(widget));
    // A toast shows for as long as it is in the source, whatever its bounds and flags say.
    if (widget.is(Trait.NOISE) || widget.role == Role.TOAST) {
      return;
    }
    Scope inner = viewport.isEmpty() ? withoutLayout(widget, scope) : place(widget, scope);
    for (XmlNode child : widget.node.children) {
      judge(widgets.get(child.order), inner);
    }
  }

  private Scope withoutLayout(Widget widget, Scope scope) {
    widget.mark(Trait.NOISE, isHidden(widget));
    return scope;
  }

  private Scope place(Widget widget, Scope scope) {
    if (scope.away() != null) {
      // iOS does not lay out the contents of a cell that is off the screen.
      if (widget.bounds.intersection(scope.away()).isEmpty()) {
        widget.bounds = scope.away();
      }
      return away(widget, scope);
    }
    Rect part = widget.bounds.intersection(scope.clip());
    if (widget.bounds.isEmpty()) {
      return flat(widget, scope);
    }
    if (part.isEmpty()) {
      return shows[widget.node.order] && widget.role == null ? scope : away(widget, scope);
    }
    Rect clear = scope.scrolls() ? clearOfBars(widget, part) : part;
    widget.showing = clear.isEmpty() ? part : clear;
    boolean covered = isCovered(widget);
    if (isHidden(widget) && !covered && widget.role != null) {
      boolean cut = !clear.contains(widget.bounds.centre());
      if (scope.scrolls() && (cut || widget.is(Trait.CELL))) {
        return away(widget, scope);
      }
      widget.traits.add(Trait.NOISE);
    }
    widget.mark(State.COVERED, covered);
    return widget.scrolls() ? new Scope(part, true, null) : scope;
  }

  /**
   * Handles a node with no area. Android reports content that has scrolled out of a web view that
   * way.
   */
  private Scope flat(Widget widget, Scope scope) {
    XmlNode node = widget.node;
    boolean laidOut = node.has("bounds") || node.has("width");
    if (!laidOut) {
      return withoutLayout(widget, scope);
    }
    if (scope.scrolls() && node.children.isEmpty()) {
      return away(widget, scope);
    }
    widget.role = null;
    return scope;
  }

  private static Scope away(Widget widget, Scope scope) {
    widget.states.add(State.OFFSCREEN);
    widget.showing = widget.bounds;
    return new Scope(scope.clip(), scope.scrolls(), widget.bounds);
  }

  private boolean isHidden(Widget widget) {
    return trusted && widget.is(Trait.HIDDEN) && !shows[widget.node.order];
  }

  private boolean isCovered(Widget widget) {
    if (widget.role == null || widget.role == Role.KEYBOARD || keyboard.carries(widget)) {
      return false;
    }
    if (dialog != null && !dialog.node.holds(widget.node) && !widget.node.holds(dialog.node)) {
      // What comes after a dialog may be drawn over it.
      if (widget.node.order < dialog.node.order || widget.is(Trait.HIDDEN)) {
        return true;
      }
    }
    return keyboard.covers(widget);
  }

  private Rect clearOfBars(Widget widget, Rect part) {
    int top = part.y();
    int bottom = part.bottom();
    for (Widget bar : bars) {
      if (!bar.node.holds(widget.node) && !bar.bounds.intersection(part).isEmpty()) {
        if (bar.bounds.centre().y() < viewport.centre().y()) {
          top = Math.max(top, bar.bounds.bottom());
        } else {
          bottom = Math.min(bottom, bar.bounds.y());
        }
      }
    }
    return new Rect(part.x(), top, part.width(), bottom - top);
  }
}

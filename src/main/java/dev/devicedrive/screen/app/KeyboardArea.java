package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The on-screen keyboard, if one shows: all the area that it takes, which is more than its keys.
 */
final class KeyboardArea {
  /** How much of a tall control must stay clear for a finger to reach it. */
  private static final int FINGER = 44;

  private final @Nullable XmlNode keys;

  /** The keys with the suggestions, dictation button and accessory bar around them. */
  private final @Nullable XmlNode panel;

  private final Rect area;

  private KeyboardArea(@Nullable XmlNode keys, @Nullable XmlNode panel, Rect area) {
    this.keys = keys;
    this.panel = panel;
    this.area = area;
  }

  static KeyboardArea among(List<Widget> widgets, Rect viewport) {
    for (Widget widget : widgets) {
      if (widget.role == Role.KEYBOARD
          && !widget.is(Trait.HIDDEN)
          && !widget.bounds.intersection(viewport).isEmpty()) {
        return around(widget, widgets, viewport);
      }
    }
    return new KeyboardArea(null, null, Rect.NONE);
  }

  private static KeyboardArea around(Widget keys, List<Widget> widgets, Rect viewport) {
    Widget panel = keys;
    for (XmlNode above = keys.node.parent; above != null; above = above.parent) {
      Widget wider = widgets.get(above.order);
      if (wider.bounds.y() > viewport.height() / 4 && wider.bounds.area() >= panel.bounds.area()) {
        panel = wider;
      }
    }
    Rect area = panel.bounds;
    boolean docked =
        area.width() > viewport.width() * 0.7 && viewport.bottom() - area.bottom() < 2 * FINGER;
    if (docked) {
      area = new Rect(area.x(), area.y(), area.width(), viewport.bottom() - area.y());
    }
    keys.bounds = area;
    keys.label = "";
    keys.id = "";
    return new KeyboardArea(keys.node, panel.node, area);
  }

  /** Whether the widget is a key or the like, which the list leaves out. */
  boolean owns(Widget widget) {
    if (keys == null) {
      return widget.role == Role.KEYBOARD;
    }
    if (widget.node.holds(keys) || !carries(widget)) {
      return false;
    }
    // The app's accessory bar, with its Done button, sits above the keys.
    return keys.holds(widget.node)
        || widget.bounds.y() >= NodeBounds.of(keys).y()
        || widget.node.get("name").equals("SystemInputAssistantView");
  }

  /** Whether the widget moves with the keyboard and so is never under it. */
  boolean carries(Widget widget) {
    return panel != null && panel.holds(widget.node);
  }

  /** Whether a tap would land on the keyboard. Aims a tall widget's tap at its clear part. */
  boolean covers(Widget widget) {
    Rect showing = widget.showing;
    if (!area.contains(showing.centre())) {
      return false;
    }
    int clear = area.y() - showing.y();
    if (clear < FINGER) {
      return true;
    }
    widget.showing = new Rect(showing.x(), showing.y(), showing.width(), clear);
    return false;
  }
}

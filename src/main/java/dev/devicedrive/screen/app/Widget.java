package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Region;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a node is, in words common to all platforms. A {@link SourceMapping} fills it in, and {@link
 * WidgetMerger} then merges it with its neighbours into a line of the list.
 */
final class Widget {
  /** What a platform knows about a node beyond its role. */
  enum Trait {
    /** The driver says that it does not show. */
    HIDDEN,
    /** Left out with all that is in it, like a scroll bar. */
    NOISE,
    /** Shows a state, but leaves the tap to the row around it. */
    INERT,
    /**
     * A table cell. It is listed as a button unless a control inside it represents the whole row.
     */
    CELL,
    /** A bar that content scrolls under. */
    BAR,
    /** Keeps taps from all that is behind it. */
    MODAL,
    /** Names the screen. */
    TITLE,
    /** An image whose label is likely a symbol's stock name. */
    ORNAMENT,
    SPINNER
  }

  final XmlNode node;
  final Set<State> states = EnumSet.noneOf(State.class);
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  /** Null for a node that only lays out others. */
  @Nullable Role role;

  String label = "";
  String id = "";
  String value = "";
  Rect bounds = Rect.NONE;

  /** The node that a selector must find to operate it. */
  XmlNode handle;

  /** The part of the handle that shows. */
  Rect showing = Rect.NONE;

  /** The part of {@link #showing} that nothing else lies over; null where nothing does. */
  @Nullable Region free;

  /** What leaves it no free part. */
  HitTest.@Nullable Obstacle obstacle;

  List<Widget> children = new ArrayList<>(0);

  Widget(XmlNode node) {
    this.node = node;
    this.handle = node;
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  void mark(Trait trait, boolean applies) {
    if (applies) {
      traits.add(trait);
    }
  }

  void mark(State state, boolean applies) {
    if (applies) {
      states.add(state);
    }
  }

  boolean isControl() {
    return role != null && role.isControl();
  }

  boolean scrolls() {
    return role == Role.LIST || role == Role.WEBVIEW;
  }

  boolean isField() {
    return role != null && role.takesText();
  }

  boolean isToggle() {
    return role == Role.SWITCH || role == Role.CHECKBOX || role == Role.RADIO;
  }

  boolean isPassive() {
    return role == Role.TEXT || role == Role.HEADING || role == Role.IMAGE;
  }
}

package dev.devicedrive.sandbox.app;

import dev.devicedrive.sandbox.app.Control.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is on the screen at one moment. Equal frames look the same.
 *
 * @param home whether the launcher is in front, and not the shop
 * @param overflow how far the page's body can scroll
 * @param popup a dialog or a drop-down menu, which takes all touches
 */
public record Frame(
    Display display,
    boolean home,
    List<Widget> page,
    int overflow,
    @Nullable Widget popup,
    @Nullable Widget keyboard) {
  /** The package or bundle id of what is in front. */
  public String foreground() {
    if (display.isIos()) {
      return home ? "com.apple.springboard" : Shop.APP_ID;
    }
    if (dialog().isPresent()) {
      return "com.google.android.permissioncontroller";
    }
    return home ? "com.android.launcher3" : Shop.APP_ID;
  }

  public Optional<Widget> dialog() {
    return Optional.ofNullable(popup).filter(widget -> widget.kind() == Kind.DIALOG);
  }

  public Stream<Widget> pageWidgets() {
    return page.stream().flatMap(Widget::all);
  }

  public Optional<Widget> focused() {
    return pageWidgets().filter(Widget::focused).findFirst();
  }

  /** The page's scrolling part. */
  public Optional<Widget> body() {
    return page.stream().filter(w -> w.kind() == Kind.SCROLL || w.kind() == Kind.LIST).findFirst();
  }

  /** Whether a popup or the keyboard is between a finger at this point and the page. */
  boolean covers(double x, double y) {
    return popup != null || (keyboard != null && keyboard.box().contains(x, y));
  }

  /** What a finger at this point touches. */
  Optional<Widget> at(double x, double y) {
    Widget cover = popup != null ? popup : keyboard;
    return innermost(cover != null && covers(x, y) ? List.of(cover) : page, x, y);
  }

  private static Optional<Widget> innermost(List<Widget> widgets, double x, double y) {
    for (Widget widget : widgets) {
      if (widget.box().contains(x, y)) {
        return innermost(widget.children(), x, y)
            .or(() -> Optional.of(widget).filter(Widget::isTouchable));
      }
    }
    return Optional.empty();
  }
}

package dev.devicedrive.sandbox.app;

import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is on the screen at one moment. Equal states look the same.
 *
 * @param quirks those of the page, and of the dialog over it
 * @param overflow how far the page's body can scroll
 * @param popup a dialog or a drop-down menu, which takes all touches but those on the keyboard
 */
public record ScreenState(
    Display display,
    AppLifecycle.Front front,
    Set<Shop.Quirk> quirks,
    List<PlacedControl> page,
    int overflow,
    @Nullable PlacedControl popup,
    @Nullable PlacedControl keyboard,
    @Nullable PlacedControl toast) {
  /** The package or bundle id of what is in front. */
  public String foreground() {
    boolean ios = display.isIos();
    if (!ios && has(Shop.Quirk.SYSTEM)) {
      return "com.google.android.permissioncontroller";
    }
    return switch (front) {
      case SHOP -> Shop.APP_ID;
      case HOME -> ios ? "com.apple.springboard" : "com.android.launcher3";
      case DIALER -> ios ? "com.apple.mobilephone" : "com.android.dialer";
    };
  }

  /** Whether the launcher is in front. */
  public boolean home() {
    return front == AppLifecycle.Front.HOME;
  }

  public boolean has(Shop.Quirk quirk) {
    return quirks.contains(quirk);
  }

  /** The body, where it is a web view. */
  public Optional<PlacedControl> webView() {
    return body().filter(body -> display.isIos() && has(Shop.Quirk.WEB_VIEW));
  }

  public Optional<PlacedControl> dialog() {
    return Optional.ofNullable(popup).filter(widget -> widget.kind() == Kind.DIALOG);
  }

  public Stream<PlacedControl> pageWidgets() {
    return page.stream().flatMap(PlacedControl::all);
  }

  public Optional<PlacedControl> focused() {
    return reachable().filter(PlacedControl::focused).findFirst();
  }

  /** The widgets that take input: the popup's if there is one, else the page's. */
  public Stream<PlacedControl> reachable() {
    return popup == null ? pageWidgets() : popup.all();
  }

  /** The page's scrolling part. */
  public Optional<PlacedControl> body() {
    return page.stream().filter(w -> w.kind() == Kind.SCROLL || w.kind() == Kind.LIST).findFirst();
  }

  /** Whether a popup or the keyboard is between a finger at this point and the page. */
  boolean covers(double x, double y) {
    return popup != null || (keyboard != null && keyboard.box().contains(x, y));
  }

  /** What a finger at this point touches. */
  Optional<PlacedControl> at(double x, double y) {
    PlacedControl cover = keyboard != null && keyboard.box().contains(x, y) ? keyboard : popup;
    return innermost(cover != null && covers(x, y) ? List.of(cover) : page, x, y);
  }

  private static Optional<PlacedControl> innermost(
      List<PlacedControl> widgets, double x, double y) {
    for (PlacedControl widget : widgets) {
      if (widget.box().contains(x, y)) {
        return innermost(widget.children(), x, y)
            .or(() -> Optional.of(widget).filter(PlacedControl::isTouchable));
      }
    }
    return Optional.empty();
  }
}

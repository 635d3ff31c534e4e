package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.ControlSpec.Style;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.render.Canvas.Pen;
import java.awt.Color;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Draws a screen: green and rounded on Android, blue on iOS. */
final class Painter {
  private static final Color INK = new Color(0x1b2420);
  private static final Color MUTED = new Color(0x626d68);
  private static final Color LINE = new Color(0xd9dedb);
  private static final Color SURFACE = new Color(0xf3f6f4);
  private static final Color ERROR = new Color(0xb3261e);
  private static final Color SCRIM = new Color(0, 0, 0, 110);
  private static final Pen BODY = new Pen(16, false, INK);
  private static final Pen CAPTION = new Pen(12, false, MUTED);

  private final Canvas canvas;
  private final ScreenState screenState;
  private final boolean ios;
  private final Color accent;
  private final Color tint;

  Painter(Canvas canvas, ScreenState screenState) {
    this.canvas = canvas;
    this.screenState = screenState;
    ios = screenState.display().isIos();
    accent = new Color(ios ? 0x0a68d8 : 0x1d6b4f);
    tint = new Color(ios ? 0xe4eefc : 0xdff0e7);
  }

  void paint() {
    Box screen = screenState.display().box();
    canvas.fill(screen, 0, screenState.home() ? tint : Color.WHITE);
    statusBar(screen);
    screenState.page().forEach(this::paint);
    if (screenState.popup() != null) {
      canvas.fill(screen, 0, SCRIM);
      paint(screenState.popup());
    }
    Stream.of(screenState.keyboard(), screenState.toast())
        .filter(Objects::nonNull)
        .forEach(this::paint);
    canvas.fill(new Box(screen.width() / 2 - 60, screen.height() - 10, 120, 4), 2, INK);
  }

  private void statusBar(Box screen) {
    int height = screenState.display().statusBarHeight();
    if (height > 0) {
      Box bar = new Box(0, 0, screen.width(), height);
      canvas.fill(bar, 0, screenState.home() ? tint : SURFACE);
      canvas.text("9:41", new Box(20, 0, 60, height), new Pen(14, true, INK));
      canvas.centered("Simulated", bar, CAPTION);
      canvas.fill(new Box(screen.width() - 44, height / 2 - 6, 24, 12), 3, INK);
      canvas.fill(new Box(screen.width() - 19, height / 2 - 2, 2, 4), 1, INK);
    }
  }

  private void paint(PlacedControl widget) {
    Box box = widget.box();
    if (!canvas.shows(box)) {
      return;
    }
    switch (widget.kind()) {
      case TEXT -> text(widget);
      case TITLE -> canvas.text(widget.label(), box, new Pen(21, true, INK));
      case IMAGE -> picture(box, 16, widget.product());
      case SPINNER -> {
        canvas.arc(inset(box, 4, 4), 360, tint);
        canvas.arc(inset(box, 4, 4), 250, accent);
      }
      case BUTTON -> button(widget);
      case BACK -> canvas.line(box.centerX(), box.centerY(), accent, 4, -9, -5, 0, 4, 9);
      case FIELD, PASSWORD -> field(widget);
      case CHECKBOX, SWITCH -> toggle(widget);
      case SELECT -> select(widget);
      case SLIDER -> slider(widget);
      case ROW -> {
        picture(new Box(16, box.y() + 12, 48, 48), 10, widget.product());
        canvas.fill(new Box(76, box.bottom() - 1, box.width() - 76, 1), 0, LINE);
      }
      case BAR -> canvas.fill(box, 0, SURFACE);
      case DIALOG, MENU -> canvas.fill(box, 16, Color.WHITE);
      case OPTION ->
          canvas.text(widget.label(), inset(box, 16, 0), new Pen(16, widget.isChecked(), INK));
      case KEYBOARD -> canvas.fill(box, 0, LINE);
      case KEY -> {
        canvas.fill(inset(box, 3, 5), 6, Color.WHITE);
        canvas.centered(widget.label(), inset(box, 6, 0), BODY);
      }
      case APP_ICON -> {
        picture(new Box(box.x() + 12, box.y(), 64, 64), 16, 0);
        canvas.centered(widget.label(), new Box(box.x(), box.y() + 70, box.width(), 22), CAPTION);
      }
      case TOAST -> {
        canvas.fill(box, 20, INK);
        canvas.centered(widget.label(), box, new Pen(15, false, Color.WHITE));
      }
      case SCROLL, LIST -> {}
    }
    if (!widget.children().isEmpty()) {
      canvas.clipped(box, () -> widget.children().forEach(this::paint));
    }
  }

  private void text(PlacedControl widget) {
    Style style = widget.control().style();
    Pen pen =
        switch (style) {
          case LARGE -> new Pen(22, true, INK);
          case STRONG -> new Pen(16, true, INK);
          case MUTED, NOTE -> new Pen(15, false, MUTED);
          case ERROR -> new Pen(15, true, ERROR);
          default -> BODY;
        };
    if (style == Style.NOTE) {
      canvas.centered(widget.label(), widget.box(), pen);
    } else {
      canvas.text(widget.label(), widget.box(), pen);
    }
  }

  private void button(PlacedControl widget) {
    Box box = widget.box();
    Style style = widget.control().style();
    boolean primary = style == Style.PRIMARY;
    if (style != Style.LINK) {
      Color fill = primary ? accent : tint;
      canvas.fill(box, ios ? 12 : box.height() / 2, widget.enabled() ? fill : LINE);
    }
    Color ink = primary ? Color.WHITE : accent;
    canvas.centered(
        widget.label(), inset(box, 6, 0), new Pen(15, true, widget.enabled() ? ink : MUTED));
  }

  private void field(PlacedControl widget) {
    Box box = widget.box();
    canvas.outline(box, 10, widget.focused() ? 2 : 1.2f, widget.focused() ? accent : LINE.darker());
    if (widget.value().isEmpty()) {
      canvas.text(widget.label(), inset(box, 14, 0), new Pen(16, false, MUTED));
    } else {
      canvas.text(
          widget.label(), new Box(box.x() + 14, box.y() + 6, box.width() - 28, 18), CAPTION);
      canvas.text(widget.value(), new Box(box.x() + 14, box.y() + 24, box.width() - 28, 26), BODY);
    }
  }

  private void toggle(PlacedControl widget) {
    Box box = widget.box();
    boolean on = widget.isChecked();
    int middle = (int) box.centerY();
    if (ios || widget.kind() == Kind.SWITCH) {
      canvas.text(widget.label(), box, BODY);
      canvas.fill(new Box(box.right() - 52, middle - 15, 52, 30), 15, on ? accent : LINE);
      canvas.dot(box.right() - (on ? 15 : 37), middle, 12, Color.WHITE);
      return;
    }
    Box square = new Box(box.x() + 2, middle - 10, 20, 20);
    canvas.outline(square, 3, 2, on ? accent : MUTED);
    if (on) {
      canvas.fill(square, 3, accent);
      canvas.line(square.x(), square.y(), Color.WHITE, 4, 10, 8, 14, 16, 6);
    }
    canvas.text(widget.label(), inset(box, 36, 0), BODY);
  }

  private void select(PlacedControl widget) {
    Box box = widget.box();
    if (!ios) {
      field(widget);
      canvas.line(box.right() - 24, box.centerY(), MUTED, -6, -3, 0, 3, 6, -3);
      return;
    }
    canvas.fill(inset(box, 0, 32), 8, SURFACE);
    canvas.text(widget.label(), inset(box, 12, 32), CAPTION);
    List<String> options = widget.control().options();
    int chosen = options.indexOf(widget.value());
    for (int i = Math.max(0, chosen - 1); i <= Math.min(options.size() - 1, chosen + 1); i++) {
      Box line = new Box(box.x(), box.y() + 32 * (i - chosen + 1), box.width(), 32);
      canvas.centered(options.get(i), line, i == chosen ? BODY : new Pen(14, false, LINE.darker()));
    }
  }

  private void slider(PlacedControl widget) {
    Box box = widget.box();
    int filled = box.width() * Integer.parseInt(widget.value()) / 100;
    int track = box.y() + 34;
    canvas.text(widget.label(), new Box(box.x(), box.y(), box.width(), 20), CAPTION);
    canvas.fill(new Box(box.x(), track, box.width(), 4), 2, LINE);
    canvas.fill(new Box(box.x(), track, filled, 4), 2, accent);
    canvas.dot(box.x() + filled, track + 2, 10, accent);
  }

  /** Two peaks under a sun, in a hue of the product's own. */
  private void picture(Box box, int radius, int product) {
    float hue = 0.42f + product * 0.137f;
    double unit = box.height() / 10.0;
    Color peaks = Color.getHSBColor(hue, 0.55f, 0.55f);
    canvas.fill(box, radius, Color.getHSBColor(hue, 0.16f, 0.95f));
    canvas.dot(box.centerX() + 2.4 * unit, box.y() + 2.8 * unit, 0.9 * unit, Color.WHITE);
    canvas.polygon(box.centerX(), box.y(), unit, peaks, -4, 8, -1.2, 3, 0.8, 6.4, 2, 5, 4, 8);
  }

  private static Box inset(Box box, int across, int down) {
    return new Box(
        box.x() + across, box.y() + down, box.width() - 2 * across, box.height() - 2 * down);
  }
}

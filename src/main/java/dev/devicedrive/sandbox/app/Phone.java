package dev.devicedrive.sandbox.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.app.Control.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A phone running the shop. It takes input in points, from one thread at a time. */
public final class Phone {
  /** Hears of each input before it takes effect. */
  public interface Witness {
    void saw(String kind, String screen, String target, String row, String text);
  }

  /** What stands in a record for text that must not be kept. */
  public static final String MASK = "***";

  private static final Pattern LINK =
      Pattern.compile("(?:trailshop://|https?://shop\\.example/)(\\w*)/?(?:[?#].*)?");

  private final Shop shop;
  private final Time time;
  private final Witness witness;
  private Display display;
  private AppState app;
  private boolean running = true;
  private boolean inFront = true;
  private int launches;
  private @Nullable Frame frame;

  public Phone(Shop shop, Platform platform, Time time, Witness witness) {
    this.shop = shop;
    this.time = time;
    this.witness = witness;
    display = new Display(platform, false);
    app = new AppState(shop, time);
  }

  /** The screen now: the same object for as long as there was no input and nothing changed. */
  public Frame frame() {
    if (app.advance() || frame == null) {
      frame = inFront ? new Layout(app, display).frame() : Layout.home(display);
    }
    return frame;
  }

  /** Changes when the views are built anew, which makes all element ids stale. */
  public long generation() {
    return (long) launches << 32 | app.visit();
  }

  public boolean isRunning() {
    return running;
  }

  /** Records an input that has no target on the screen. */
  public void note(String kind, String text) {
    begin(kind, Optional.empty(), text);
  }

  /** A {@code tap}, a {@code doubleTap} (which the app takes as two) or a {@code longPress}. */
  public void touch(String kind, double x, double y) {
    Optional<Widget> hit = frame().at(x, y);
    begin(kind, hit, "");
    press(hit, x, y);
    if (kind.equals("doubleTap")) {
      hit = frame().at(x, y);
      frame = null;
      press(hit, x, y);
    }
  }

  /** Moves a finger, and returns how far the page scrolled. */
  public int swipe(String kind, double fromX, double fromY, double toX, double toY) {
    Frame before = frame();
    Optional<Widget> hit = before.at(fromX, fromY);
    int distance = (int) Math.round(fromY - toY);
    begin(kind, hit, Math.round(toX - fromX) + "," + -distance);
    Kind under = hit.map(Widget::kind).orElse(Kind.SCROLL);
    if (under == Kind.SLIDER && Math.abs(toX - fromX) > Math.abs(distance)) {
      app.slide(hit.orElseThrow(), toX);
    } else if (under == Kind.SELECT && display.isIos()) {
      app.turn(hit.orElseThrow(), Math.round(distance / 32f));
    } else if (!before.covers(fromX, fromY)
        && before.body().filter(body -> body.box().contains(fromX, fromY)).isPresent()) {
      int from = app.scroll();
      app.scrollTo(Math.max(0, Math.min(before.overflow(), from + distance)));
      return Math.abs(app.scroll() - from);
    }
    return 0;
  }

  /** Scrolls a widget of the body to its middle. */
  public void reveal(Widget widget) {
    Box body = frame().body().orElseThrow().box();
    app.scrollTo(app.scroll() + (int) (widget.box().centerY() - body.centerY()));
    frame = null;
  }

  /** Focuses a field and types at its end. A backspace, tab or new line acts as that key. */
  public void type(Widget field, String text) {
    begin("type", Optional.of(field), field.kind() == Kind.PASSWORD ? MASK : text);
    app.focus(field);
    enter(text);
  }

  /** Presses one key, such as {@code enter}, that types {@code text} if a field has the focus. */
  public void key(String name, String text) {
    begin("key", frame().focused(), name);
    enter(text);
  }

  public void clear(Widget field) {
    begin("clear", Optional.of(field), "");
    app.focus(field);
    app.set(field.control().variable(), "");
  }

  /** Sets a slider or a picker wheel. */
  public void choose(Widget widget, String value) {
    begin("select", Optional.of(widget), value);
    app.set(widget.control().variable(), value);
  }

  public void hideKeyboard() {
    note("hideKeyboard", "");
    app.keyboardShown = false;
  }

  /** Android closes what is on top, and leaves the app last; iOS only follows the Back button. */
  public void back() {
    note("back", "");
    String target = app.page().back();
    boolean android = !display.isIos();
    if (!inFront) {
      return;
    }
    if (android && app.keyboardShown) {
      app.keyboardShown = false;
    } else if (app.menu != null || app.dialog != null) {
      app.menu = null;
      app.dialog = android ? null : app.dialog;
    } else if (target != null) {
      app.go(target);
    } else if (android && app.page().then().isEmpty()) {
      show(false);
    }
  }

  public void home() {
    note("key", "home");
    show(false);
  }

  public void launch() {
    note("launchApp", Shop.APP_ID);
    show(true);
  }

  /** Stops the app, which loses its state, and says whether it was running. */
  public boolean terminate() {
    note("terminateApp", Shop.APP_ID);
    boolean was = running;
    show(false);
    running = false;
    app = new AppState(shop, time);
    return was;
  }

  /** Follows a deep link, and says whether it is one of the app's. */
  public boolean open(String url) {
    Matcher link = LINK.matcher(url);
    if (!link.matches()) {
      return false;
    }
    note("openUrl", url);
    show(true);
    shop.screens().entrySet().stream()
        .filter(screen -> link.group(1).equals(screen.getValue().link()))
        .map(Map.Entry::getKey)
        .findFirst()
        .ifPresent(app::go);
    return true;
  }

  public void rotate(boolean landscape) {
    note("rotate", landscape ? "landscape" : "portrait");
    if (landscape != display.landscape()) {
      display = new Display(display.platform(), landscape);
      app.menu = null;
      launches++;
    }
  }

  private void begin(String kind, Optional<Widget> target, String text) {
    String screen =
        frame().dialog().map(Widget::label).orElse(inFront ? app.page().title() : "Home");
    String row =
        target.filter(w -> w.product() >= 0).map(w -> app.get("name", w.product())).orElse("");
    String name = target.map(widget -> nameOf(widget, row)).orElse("");
    witness.saw(kind, screen, name, row, text);
    frame = null;
  }

  private static String nameOf(Widget widget, String row) {
    return switch (widget.kind()) {
      case KEY, KEYBOARD -> "keyboard";
      case ROW -> row;
      default -> widget.label();
    };
  }

  private void show(boolean front) {
    if (front != inFront) {
      launches++;
    }
    running |= front;
    inFront = front;
    app.keyboardShown = false;
    app.menu = null;
  }

  private void press(Optional<Widget> hit, double x, double y) {
    Widget select = app.menu;
    if (select != null) {
      hit.ifPresent(option -> app.set(select.control().variable(), option.label()));
      app.menu = null;
    } else {
      hit.filter(Widget::enabled).ifPresent(widget -> press(widget, x, y));
    }
  }

  private void press(Widget widget, double x, double y) {
    switch (widget.kind()) {
      case FIELD, PASSWORD -> app.focus(widget);
      case CHECKBOX, SWITCH ->
          app.set(widget.control().variable(), String.valueOf(!widget.isChecked()));
      case SLIDER -> app.slide(widget, x);
      case SELECT -> {
        if (display.isIos()) {
          app.turn(widget, (int) Math.round((y - widget.box().centerY()) / 32));
        } else {
          app.menu = widget;
          app.keyboardShown = false;
        }
      }
      case KEY -> enter(Keyboard.typed(widget));
      case BACK -> Optional.ofNullable(app.page().back()).ifPresent(app::go);
      case APP_ICON -> show(true);
      default -> {
        app.dialog = null;
        app.run(widget.control().tap(), widget.product());
      }
    }
  }

  private void enter(String text) {
    for (String part : text.split("(?<=[\\x08\\t\\n])|(?=[\\x08\\t\\n])", -1)) {
      frame = null;
      frame().focused().ifPresent(field -> enter(field, part));
    }
    frame = null;
  }

  private void enter(Widget field, String part) {
    switch (part) {
      case "\b" -> app.backspace(field);
      case "\t" -> next(field).filter(Widget::isField).ifPresent(app::focus);
      case "\n" -> {
        app.keyboardShown = false;
        next(field).ifPresent(widget -> press(widget, 0, 0));
      }
      default -> app.append(field, part);
    }
  }

  private Optional<Widget> next(Widget field) {
    return frame().pageWidgets().filter(w -> w.id().equals(field.control().enter())).findFirst();
  }
}

package dev.devicedrive.sandbox.app;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A phone running the shop. It takes input in points, from one thread at a time. */
public final class SimulatedPhone {
  /** Is notified of each input before it takes effect. */
  public interface InputListener {
    void saw(String kind, String screen, String target, String row, String text);
  }

  /** What stands in a record for text that must not be kept. */
  public static final String MASK = "***";

  /** How near the left edge the finger must start for iOS to go back. */
  private static final int EDGE = 20;

  private final InstalledShop installation;
  private final AppLifecycle apps;
  private final InputListener listener;
  private Display display;
  private int rotations;
  private @Nullable ScreenState screenState;

  public SimulatedPhone(
      InstalledShop installation, Platform platform, Time time, InputListener listener) {
    this.installation = installation;
    this.listener = listener;
    display = new Display(platform, false);
    apps = new AppLifecycle(installation, time);
  }

  /** The screen now: the same object for as long as there was no input and nothing changed. */
  public ScreenState screenState() {
    if (app().crashed) {
      apps.stop(true);
    }
    if (app().advance() || screenState == null) {
      screenState =
          switch (apps.front()) {
            case SHOP -> new Layout(app(), display).screenState();
            case HOME -> Layout.home(display);
            case DIALER -> Layout.dialer(display, apps.dialled());
          };
    }
    return screenState;
  }

  /** Changes when the views are built anew, which makes all element ids stale. */
  public long generation() {
    return (long) (apps.changes() + rotations) << 32 | app().visit();
  }

  public AppLifecycle apps() {
    screenState();
    return apps;
  }

  /** Records an input that has no target on the screen. */
  public void note(String kind, String text) {
    begin(kind, Optional.empty(), text);
  }

  /** A {@code tap}, a {@code doubleTap} (which the app takes as two) or a {@code longPress}. */
  public void touch(String kind, double x, double y) {
    Optional<PlacedControl> hit = screenState().at(x, y);
    begin(kind, hit, "");
    press(hit, x, y);
    if (kind.equals("doubleTap")) {
      hit = screenState().at(x, y);
      screenState = null;
      press(hit, x, y);
    }
  }

  /** Moves a finger, and returns how far the page scrolled. */
  public int swipe(String kind, double fromX, double fromY, double toX, double toY) {
    ScreenState before = screenState();
    Optional<PlacedControl> hit = before.at(fromX, fromY);
    int distance = (int) Math.round(fromY - toY);
    begin(kind, hit, Math.round(toX - fromX) + "," + -distance);
    Kind under = hit.map(PlacedControl::kind).orElse(Kind.SCROLL);
    if (isBackSwipe(before, fromX, toX - fromX)) {
      Optional.ofNullable(app().page().back()).ifPresent(app()::go);
    } else if (under == Kind.SLIDER && Math.abs(toX - fromX) > Math.abs(distance)) {
      app().slide(hit.orElseThrow(), toX);
    } else if (under == Kind.SELECT && display.isIos()) {
      app().turn(hit.orElseThrow(), Math.round(distance / 32f));
    } else if (!before.covers(fromX, fromY)
        && before.body().filter(body -> body.box().contains(fromX, fromY)).isPresent()) {
      app().keyboardShown &= !display.isIos() || before.has(Shop.Quirk.KEYBOARD_STAYS);
      int from = app().scroll();
      app().scrollTo(Math.max(0, Math.min(before.overflow(), from + distance)));
      return Math.abs(app().scroll() - from);
    }
    return 0;
  }

  private boolean isBackSwipe(ScreenState before, double fromX, double across) {
    return display.isIos()
        && before.front() == AppLifecycle.Front.SHOP
        && before.popup() == null
        && fromX < EDGE
        && across > display.box().width() / 2.0;
  }

  /** Scrolls a widget of the body to its middle. */
  public void reveal(PlacedControl widget) {
    Box body = screenState().body().orElseThrow().box();
    app().scrollTo(app().scroll() + (int) (widget.box().centerY() - body.centerY()));
    screenState = null;
  }

  /** Focuses a field and types at its end. A backspace, tab or new line acts as that key. */
  public void type(PlacedControl field, String text) {
    begin("type", Optional.of(field), field.kind() == Kind.PASSWORD ? MASK : text);
    if (takesText(field)) {
      app().focus(field);
      enter(text);
    }
  }

  /** Presses one key, such as {@code enter}, that types {@code text} if a field has the focus. */
  public void key(String name, String text) {
    begin("key", screenState().focused(), name);
    enter(text);
  }

  public void clear(PlacedControl field) {
    begin("clear", Optional.of(field), "");
    if (takesText(field)) {
      app().focus(field);
      app().set(field.control().variable(), "");
    }
  }

  /** XCUITest taps a field before it types, and UiAutomator2 does not. */
  private boolean takesText(PlacedControl field) {
    return display.isIos() || field.focused() || !field.control().needsFocus();
  }

  /** Sets a slider or a picker wheel. */
  public void choose(PlacedControl widget, String value) {
    begin("select", Optional.of(widget), value);
    app().set(widget.control().variable(), value);
  }

  /** Android's Escape key, which closes the keyboard and also the dialog that it belongs to. */
  public void escape() {
    note("key", "escape");
    app().keyboardShown = false;
    app().closeDialog();
  }

  /** Android's Back key closes what is on top, and leaves the app last. */
  public void back() {
    note("back", "");
    AppState app = app();
    String target = app.page().back();
    if (apps.front() != AppLifecycle.Front.SHOP) {
      apps.show(AppLifecycle.Front.HOME);
    } else if (app.keyboardShown) {
      app.keyboardShown = false;
    } else if (app.menu != null || app.dialog != null) {
      app.menu = null;
      app.closeDialog();
    } else if (target != null) {
      app.go(target);
    } else if (app.page().then().isEmpty()) {
      apps.show(AppLifecycle.Front.HOME);
    }
  }

  public void home() {
    note("key", "home");
    apps.show(AppLifecycle.Front.HOME);
  }

  public void launch() {
    note("launchApp", Shop.APP_ID);
    apps.show(AppLifecycle.Front.SHOP);
  }

  /** Stops the app, and says whether it was running. */
  public boolean terminate() {
    note("terminateApp", Shop.APP_ID);
    boolean was = apps.isRunning();
    apps.stop(false);
    return was;
  }

  /** Installs a build over the present one, which stops the app and keeps its data. */
  public void install(int build) {
    note("installApp", "build " + build);
    installation.install(build);
    apps.stop(false);
  }

  public void erase() {
    note("erase", Shop.APP_ID);
    installation.erase();
    apps.stop(false);
  }

  /** Android ends an app that loses a permission. */
  public void permit(String permission, boolean grant) {
    note(grant ? "grant" : "revoke", permission);
    Set<String> granted = installation.settings().granted;
    if (!grant && granted.remove(permission)) {
      apps.stop(false);
    } else if (grant && granted.add(permission) && permission.equals(SystemSettings.LOCATION)) {
      app().set("location", "allowed");
    }
  }

  /** Follows a link, and says whether any app takes it. */
  public boolean open(String url) {
    boolean known = AppLifecycle.isShopLink(url) || url.startsWith("tel:");
    if (known) {
      note("openUrl", url);
      apps.open(url);
    }
    return known;
  }

  public void rotate(boolean landscape) {
    note("rotate", landscape ? "landscape" : "portrait");
    if (landscape != display.landscape()) {
      display = new Display(display.platform(), landscape);
      app().menu = null;
      rotations++;
    }
  }

  private AppState app() {
    return apps.shop();
  }

  private void begin(String kind, Optional<PlacedControl> target, String text) {
    String screen = screenState().dialog().map(PlacedControl::label).orElseGet(this::title);
    String row =
        target.filter(w -> w.product() >= 0).map(w -> app().get("name", w.product())).orElse("");
    String name = target.map(widget -> nameOf(widget, row)).orElse("");
    listener.saw(kind, screen, name, row, text);
    screenState = null;
  }

  private String title() {
    return switch (apps.front()) {
      case SHOP -> app().page().title();
      case HOME -> "Home";
      case DIALER -> "Phone";
    };
  }

  private static String nameOf(PlacedControl widget, String row) {
    return switch (widget.kind()) {
      case KEY, KEYBOARD -> "keyboard";
      case ROW -> row;
      default -> widget.label();
    };
  }

  private void press(Optional<PlacedControl> hit, double x, double y) {
    PlacedControl select = app().menu;
    if (select != null) {
      hit.ifPresent(option -> app().set(select.control().variable(), option.label()));
      app().menu = null;
    } else {
      hit.filter(PlacedControl::enabled).ifPresent(widget -> press(widget, x, y));
    }
  }

  private void press(PlacedControl widget, double x, double y) {
    switch (widget.kind()) {
      case FIELD, PASSWORD -> app().focus(widget);
      case CHECKBOX, SWITCH ->
          app().set(widget.control().variable(), String.valueOf(!widget.isChecked()));
      case SLIDER -> app().slide(widget, x);
      case SELECT -> {
        if (display.isIos()) {
          app().turn(widget, (int) Math.round((y - widget.box().centerY()) / 32));
        } else {
          app().menu = widget;
          app().keyboardShown = false;
        }
      }
      case KEY -> enter(SimulatedKeyboard.typed(widget));
      case BACK -> Optional.ofNullable(app().page().back()).ifPresent(app()::go);
      case APP_ICON -> apps.show(AppLifecycle.Front.SHOP);
      default -> {
        app().closeDialog();
        app().run(widget.control().tap(), widget.product());
      }
    }
  }

  private void enter(String text) {
    for (String part : text.split("(?<=[\\x08\\t\\n])|(?=[\\x08\\t\\n])", -1)) {
      screenState = null;
      screenState().focused().ifPresent(field -> enter(field, part));
    }
    screenState = null;
  }

  private void enter(PlacedControl field, String part) {
    switch (part) {
      case "\b" -> app().backspace(field);
      case "\t" -> next(field).filter(PlacedControl::isField).ifPresent(app()::focus);
      case "\n" -> {
        app().keyboardShown = false;
        next(field).ifPresent(widget -> press(widget, 0, 0));
      }
      default -> app().append(field, part);
    }
  }

  private Optional<PlacedControl> next(PlacedControl field) {
    return screenState()
        .pageWidgets()
        .filter(w -> w.id().equals(field.control().enter()))
        .findFirst();
  }
}

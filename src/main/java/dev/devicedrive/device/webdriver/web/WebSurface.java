package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.RowSpan;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.Surface;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.screen.web.ElementHandle;
import dev.devicedrive.screen.web.PageScriptResult;
import dev.devicedrive.screen.web.WebPageSource;
import dev.devicedrive.step.Key;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * A page in a browser or web view. Its units are CSS pixels of the part of the page that shows. The
 * session needs {@code unhandledPromptBehavior: ignore}, or the server dismisses every dialog.
 */
public final class WebSurface implements Surface {
  private static final int PAN_MILLIS = 300;
  private static final int LOOKS_FOR_TAB = 5;
  private static final Duration TAB_PAUSE = Duration.ofMillis(100);
  private static final Pattern NETWORK_ERROR = Pattern.compile("net::(ERR_[A-Z0-9_]+)");

  private final Wire wire;
  private final Time time;
  private final boolean httpOnly;

  private final Dom dom;
  private final Tabs tabs;
  private final Dialogs dialogs;
  private final PageReader pages;
  private final FormFields forms;
  private final BrowserControls controls;
  private final BrowserState state;
  private final ChromeScreenshots snapshots;
  private final WebGestures gestures;

  /**
   * @param httpOnly whether nothing but http and https is opened or read
   * @param ios whether XCUITest drives it, which takes a touch for a point of the whole screen
   *     unless it is measured from an element
   */
  public WebSurface(Wire wire, Time time, boolean httpOnly, boolean ios) {

    this.wire = wire;
    this.time = time;
    this.httpOnly = httpOnly;
    dom = new Dom(wire);
    state = new BrowserState(wire);
    tabs = new Tabs(wire, state::applyToTab);
    dialogs = new Dialogs(wire);
    pages = new PageReader(wire, dom, tabs, dialogs, httpOnly);
    forms = new FormFields(wire, dom, ios);
    controls = new BrowserControls(wire);
    snapshots = new ChromeScreenshots(wire, dom);
    gestures = new WebGestures(wire, dom, time, pages, ios);
  }

  /** The device around this page, where that is a desktop browser or an emulated phone. */
  public DeviceControls controls() {
    return controls;
  }

  /** The settings of that same device. */
  public BrowserState state() {
    return state;
  }

  /** Answers the requests for a file that this control leads to, until it is closed. */
  public FileChooser fileChooser(Screen screen, Element control) {
    if (!pages.runsScripts()) {
      throw Failure.unsupported(
          "A file reaches a page through a script, which cannot run here.",
          "Upload with no target, then choose the file in the phone's picker.");
    }
    return new FileChooser(wire, dom, handle(screen, control).address());
  }

  /** The commands behind {@code select}. */
  public PageChoices choices() {
    return new PageChoices(wire, dom, forms, pages.runsScripts());
  }

  /** A PNG, where the browser has a quicker way to one than WebDriver's. */
  public Optional<byte[]> snapshot(int longSide) {
    return pages.runsScripts() && !dialogs.isOpen() ? snapshots.take(longSide) : Optional.empty();
  }

  @Override
  public Screen read() {
    gestures.finish();
    Screen screen = pages.read();
    return !dialogs.isOpen() && controls.restoreRotation(screen.viewport()) ? pages.read() : screen;
  }

  @Override
  public List<Screen> readOtherFrames(Screen screen) {
    return pages.otherFrames(screen, List.of());
  }

  @Override
  public void tap(Screen screen, Element element) {
    if (dialogs.isOpen()) {
      if (element.role() == Role.BUTTON) {
        dialogs.answer(element.label().equals(BrowserScreens.OK));
      }
      return;
    }
    ElementHandle handle = handle(screen, element);
    if (WebPageSource.aim(screen, element).unsure()) {
      gestures.clickExactly(element.touch());
    } else if (handle.clickable()
        && element.touch().equals(screen.elements().get(element.index()).touch())) {
      // A click goes to the middle, and so cannot be aimed at a part of the element.
      click(screen, element, handle);
    } else {
      touch(Stroke.tap(element.touch()));
    }
    for (int look = 0; handle.opensTab() && look < LOOKS_FOR_TAB && !followAfterTap(); look++) {
      time.sleep(TAB_PAUSE);
    }
  }

  /**
   * Switches to a new tab, and returns whether to stop looking for one. The tap succeeded, so a
   * failure here is left for the next read to report.
   */
  private boolean followAfterTap() {
    try {
      return tabs.follow();
    } catch (Failure failure) {
      return true;
    }
  }

  /**
   * A page that redraws itself can replace an element between the find and the click, and a driver
   * takes a shadow host for an obstacle. In both cases no click happened, so if a new reading shows
   * the same page, the element is touched instead.
   */
  private void click(Screen screen, Element element, ElementHandle handle) {
    try {
      dom.with(handle.target(), dom::click);
    } catch (Failure failure) {
      boolean intercepted =
          failure instanceof DriverFailure it && it.error().equals("element click intercepted");
      if ((failure.code() != ErrorCode.STALE_REF && !intercepted) || !pages.runsScripts()) {
        throw failure;
      }
      Screen fresh = read();
      if (!outline(fresh).equals(outline(screen)) || element.is(State.OFFSCREEN)) {
        throw failure;
      }
      touch(Stroke.tap(fresh.elements().get(element.index()).touch()));
    }
  }

  private static List<List<Object>> outline(Screen screen) {
    return screen.elements().stream()
        .map(it -> List.<Object>of(it.role(), it.label(), it.id(), it.states()))
        .toList();
  }

  @Override
  public void type(Screen screen, @Nullable Element field, String text, boolean sensitive) {
    Consumer<@Nullable String> fill =
        pages.runsScripts()
            ? id -> forms.fill(id, text, sensitive)
            : id -> forms.fillWithoutScripts(id, text, sensitive);
    if (dialogs.isOpen()) {
      dialogs.type(text, sensitive);
    } else if (field == null) {
      fill.accept(null);
    } else {
      dom.with(handle(screen, field).address(), fill);
    }
  }

  @Override
  public void submit(Screen screen) {
    if (dialogs.isOpen()) {
      dialogs.answer(true);
    } else {
      press(Key.ENTER);
    }
  }

  @Override
  public void scroll(Screen screen, @Nullable Element container, Direction direction) {
    Consumer<Object> scroll =
        it -> {
          var script = PageScript.SCROLL.with(it, direction.dx(), direction.dy());
          JsonNode box = wire.post(PageScript.PATH, script);
          if (box.size() == 4) {
            pan(
                new Rect(
                    box.path(0).asInt(0),
                    box.path(1).asInt(0),
                    box.path(2).asInt(0),
                    box.path(3).asInt(0)),
                direction);
          }
        };
    if (!pages.runsScripts()) {
      press(
          switch (direction) {
            case UP -> Key.PAGE_UP;
            case DOWN -> Key.PAGE_DOWN;
            case LEFT -> Key.LEFT;
            case RIGHT -> Key.RIGHT;
          });
    } else if (container == null) {
      scroll.accept(NullNode.getInstance());
    } else {
      dom.with(handle(screen, container).address(), id -> scroll.accept(Dom.reference(id)));
    }
  }

  /** Lists that may be carousels. Up and down, the page script finds every scroller by itself. */
  @Override
  public List<Element> scrollers(Screen screen, Direction direction) {
    return screen
        .showing(Role.LIST)
        .filter(list -> direction.dx() != 0 && list.is(State.SCROLLABLE) && !list.is(State.COVERED))
        .toList();
  }

  private void pan(Rect view, Direction direction) {
    Point middle = view.centre();
    int dx = direction.dx() * view.width() * 3 / 8;
    int dy = direction.dy() * view.height() * 3 / 8;
    Point from = new Point(middle.x() + dx, middle.y() + dy);
    touch(Stroke.drag(from, new Point(middle.x() - dx, middle.y() - dy), 0, PAN_MILLIS));
  }

  /** Without scripts nothing is known to be off the screen, and a click scrolls by itself. */
  @Override
  public void approach(Screen screen, Element element) {
    if (pages.runsScripts() && !dialogs.isOpen()) {
      Object textY = element.role() == Role.TEXT ? element.touch().y() : NullNode.getInstance();
      dom.with(
          handle(screen, element).target(),
          id -> wire.post(PageScript.PATH, PageScript.APPROACH.with(Dom.reference(id), textY)));
    }
  }

  @Override
  public void touchTogether(List<List<Stroke>> fingers) {
    gestures.touch(fingers);
  }

  @Override
  public Point pressPoint(Element element) {
    boolean isText = element.role() == Role.TEXT || element.role() == Role.HEADING;
    return isText ? gestures.onText(element.touch()) : element.touch();
  }

  @Override
  public RowSpan rowOf(Screen screen, Element element) {
    return gestures.rowAt(element.touch()).orElseGet(() -> RowSpan.of(screen, element));
  }

  @Override
  public void blur() {
    wire.post(PageScript.PATH, Wire.script("document.activeElement?.blur()"));
  }

  @Override
  public void back(Screen screen) {
    if (dialogs.isOpen()) {
      dialogs.answer(false);
      return;
    }
    boolean opened = tabs.hasOpener();
    String before = opened ? currentUrl() : "";
    wire.post("/back", Json.object());
    if (opened) {
      String after = currentUrl();
      if (after.equals(before) || PageScriptResult.isBlank(after)) {
        tabs.close();
      }
    }
  }

  @Override
  public void openUrl(Screen screen, String url) {
    String address = url.strip();
    if (httpOnly && !PageScriptResult.isWeb(address)) {
      throw Failure.badInput(
          "Local Chrome opens only http and https, not " + Json.quote(Texts.shorten(url, 80)) + ".",
          "Give a whole address, such as https://example.com. Serve a local file over http.");
    }
    try {
      wire.post("/url", Json.object().put("url", address));
    } catch (DriverFailure failure) {
      Matcher error = NETWORK_ERROR.matcher(failure.reason());
      if (!error.find()) {
        throw failure;
      }
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The page failed to load: " + error.group(1) + ".",
          "Check the address, and that the browser can reach its server.");
    }
  }

  /** Whether the last reading was of a JavaScript dialog. */
  public boolean showsDialog() {
    return dialogs.isOpen();
  }

  /** Answers a JavaScript dialog. */
  public void answerAlert(boolean accept) {
    dialogs.answer(accept);
  }

  @Override
  public boolean follow() {
    return !dialogs.isOpen() && tabs.follow();
  }

  private String currentUrl() {
    return Json.text(wire.get("/url")).orElse("");
  }

  private void press(Key key) {
    wire.post("/actions", Wire.keyActions(key.character().orElseThrow()));
  }

  static ElementHandle handle(Screen screen, Element element) {
    return WebPageSource.handle(screen, element)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_INTERACTABLE,
                    "This line is a notice, not a part of the page. Nothing was sent.",
                    "Choose another element, or use back or openUrl."));
  }
}

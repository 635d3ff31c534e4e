package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.screen.web.ElementAddress;
import dev.devicedrive.screen.web.HtmlReader;
import dev.devicedrive.screen.web.PageScriptResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jsoup.nodes.Entities;
import tools.jackson.databind.JsonNode;

/** Reads whatever the browser shows: a page, a dialog over it, or the tab that took its place. */
final class PageReader {
  private static final int ATTEMPTS = 3;
  private static final Pattern SCRIPTS_REFUSED =
      Pattern.compile(
          "(?i)content.security.policy|unsafe-eval|javascript (is )?(disabled|not enabled)");

  private final Wire wire;
  private final Dom dom;
  private final Tabs tabs;
  private final Dialogs dialogs;
  private final boolean httpOnly;

  /** Whether the server passes commands on to Chrome's DevTools. */
  private enum DevTools {
    UNTRIED,
    WORKS,
    ABSENT
  }

  private DevTools devTools = DevTools.UNTRIED;
  private boolean scripts = true;
  private boolean inBackground;
  private Rect viewport = Rect.NONE;
  private String url = "";

  PageReader(Wire wire, Dom dom, Tabs tabs, Dialogs dialogs, boolean httpOnly) {
    this.wire = wire;
    this.dom = dom;
    this.tabs = tabs;
    this.dialogs = dialogs;
    this.httpOnly = httpOnly;
  }

  /** Whether the server runs scripts, as far as is known. */
  boolean runsScripts() {
    return scripts;
  }

  /** Whether the browser has turned out to be Chrome, or built on it. */
  boolean isChromium() {
    return devTools != DevTools.UNTRIED;
  }

  Screen read() {
    for (int attempt = 1; ; attempt++) {
      try {
        Screen screen = page();
        dialogs.closed();
        viewport = screen.viewport();
        url = screen.url();
        return screen;
      } catch (DriverFailure failure) {
        Optional<Screen> dialog =
            failure.error().equals("unexpected alert open")
                ? dialogs.read(viewport, url)
                : Optional.empty();
        if (dialog.isPresent()) {
          return dialog.get();
        }
        if (attempt == ATTEMPTS || !recover(failure)) {
          throw failure;
        }
      }
    }
  }

  /**
   * What the frames show that the page's own scripts cannot look into, and the frames in those.
   *
   * @param outer the way to the frame that {@code screen} was read in
   */
  List<Screen> otherFrames(Screen screen, List<List<String>> outer) {
    List<Screen> frames = new ArrayList<>();
    for (Element frame : screen.elements()) {
      if (frame.role() == Role.WEBVIEW
          && !screen.isHidden(frame)
          && screen.elements().stream().noneMatch(inner -> inner.parent() == frame.index())) {
        List<List<String>> way = new ArrayList<>(outer);
        way.addAll(WebSurface.handle(screen, frame).address().documents());
        Screen inside = dom.inside(new ElementAddress(way), this::currentFrame);
        frames.add(inside);
        frames.addAll(otherFrames(inside, way));
      }
    }
    return frames;
  }

  private Screen currentFrame() {
    return scripts
        ? new PageScriptResult(wire.query(PageScript.PATH, PageScript.READ.with(httpOnly)))
            .screen(httpOnly, () -> "")
        : HtmlReader.read(wire.source(), "", Rect.NONE);
  }

  /** Deals with what stopped a reading; false where another would fail in the same way. */
  private boolean recover(DriverFailure failure) {
    if (failure.error().equals("no such window")) {
      tabs.leaveClosed();
      return true;
    }
    boolean refused =
        failure.lacksCommand()
            || failure.status() == 403
            || SCRIPTS_REFUSED.matcher(failure.reason()).find();
    if (scripts && refused) {
      scripts = false;
      return true;
    }
    // A page that navigates or closes in the middle of a script fails it in one of many ways.
    return failure.code() == ErrorCode.UPSTREAM_ERROR
        || failure.code() == ErrorCode.NOT_INTERACTABLE;
  }

  private Screen page() {
    tabs.survey();
    dom.leaveFrames();
    if (!scripts) {
      return fromSource();
    }
    PageScriptResult reading = reading();
    if (reading.inBackground() && !inBackground && tabs.follow()) {
      reading = reading();
    }
    inBackground = reading.inBackground();
    return reading.screen(httpOnly, this::html);
  }

  private PageScriptResult reading() {
    Optional<PageScriptResult> withListeners =
        devTools == DevTools.WORKS ? readingInDevTools() : Optional.empty();
    if (withListeners.isPresent()) {
      return withListeners.get();
    }
    // A dialog that opens while a script runs ends it with no result and no error.
    var value = wire.query(PageScript.PATH, PageScript.READ.with(httpOnly));
    PageScriptResult plain =
        new PageScriptResult(
            value.isNull() ? wire.query(PageScript.PATH, PageScript.READ.with(httpOnly)) : value);
    if (devTools != DevTools.UNTRIED || !plain.isFromChromium()) {
      return plain;
    }
    withListeners = readingInDevTools();
    devTools = withListeners.isPresent() ? DevTools.WORKS : DevTools.ABSENT;
    return withListeners.orElse(plain);
  }

  /** Empty if it fails, so that the plain reading reports the cause in WebDriver's terms. */
  private Optional<PageScriptResult> readingInDevTools() {
    try {
      return Optional.of(
              wire.query(BrowserControls.DEVTOOLS, PageScript.READ.inDevTools(httpOnly))
                  .path("result")
                  .path("value"))
          .filter(JsonNode::isString)
          .map(PageScriptResult::new);
    } catch (DriverFailure failure) {
      if (failure.error().equals("unexpected alert open")) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  private Screen fromSource() {
    String address = Json.text(wire.get("/url")).orElse("");
    if (httpOnly && !PageScriptResult.isWeb(address) && !PageScriptResult.isBlank(address)) {
      return BrowserScreens.unread(Rect.NONE, address);
    }
    return HtmlReader.read(wire.source(), address, Rect.NONE);
  }

  /** Not {@code /source}, where a framework may have mirrored a password into an attribute. */
  private String html() {
    try {
      var script = PageScript.SOURCE.with(httpOnly, Redactor.MASK, Limits.SOURCE_CHARS);
      return Json.text(wire.query(PageScript.PATH, script)).orElse("");
    } catch (Failure failure) {
      return "<p>The source could not be fetched. " + Entities.escape(failure.getMessage());
    }
  }
}

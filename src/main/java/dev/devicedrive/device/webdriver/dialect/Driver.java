package dev.devicedrive.device.webdriver.dialect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Surface;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.app.AndroidControls;
import dev.devicedrive.device.webdriver.app.AppSurface;
import dev.devicedrive.device.webdriver.app.CommandFallback;
import dev.devicedrive.device.webdriver.app.IosControls;
import dev.devicedrive.device.webdriver.app.PhoneControls;
import dev.devicedrive.device.webdriver.web.WebSurface;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session's device: its controls, and the app or web page that is the current context. */
public final class Driver {
  private static final String NATIVE = "NATIVE_APP";
  private static final Pattern HTML =
      Pattern.compile("(?is)\\s*(<\\?xml[^>]*>\\s*)?<(!doctype html|html[\\s>])");

  private final Wire wire;
  private final CommandFallback forms;
  private final Kind kind;
  private final PhoneControls phone;
  private final DriverSettings settings;
  private final AppSurface app;
  private final AppSurface alertOverPage;
  private final WebSurface web;
  private boolean inPage;
  private boolean underAlert;

  /**
   * What a session runs on.
   *
   * @param device {@code WEB} for a desktop or emulated browser
   * @param browser whether it starts in a browser
   * @param local whether that browser runs on this machine
   * @param recorded whether Kobiton records its commands
   */
  public record Kind(Platform device, boolean browser, boolean local, boolean recorded) {}

  public Driver(Wire wire, Kind kind, Time time) {
    this.wire = wire;
    this.forms = new CommandFallback(wire);
    this.kind = kind;
    boolean ios = kind.device() == Platform.IOS;
    this.phone =
        ios ? new IosControls(wire, forms) : new AndroidControls(wire, forms, kind.recorded());
    this.app = new AppSurface(wire, forms, phone, true);
    this.alertOverPage = new AppSurface(wire, forms, phone, false);
    this.web = new WebSurface(wire, time, kind.local(), ios);
    this.settings = new DriverSettings(wire, kind.device());
    this.inPage = kind.browser();
  }

  /** Gives the session our settings, where its capabilities have none of their own. */
  public void configure(ObjectNode requested) {
    settings.apply(requested);
  }

  /** Whether the source is as deep as the driver goes, so that more may lie below. */
  public boolean mayBeCut(Screen screen) {
    return screen.source().depth() >= settings.maxDepth();
  }

  /**
   * Whether the screenshot includes the browser's bars, so that its coordinates differ from the
   * page's.
   */
  public boolean imageIsOffset() {
    return surface() instanceof WebSurface && settings.screenshotHasBars();
  }

  /** A page on a phone can follow only web links; any other goes to the app that takes it. */
  public void openUrl(Screen screen, String url) {
    boolean forAnApp = !url.matches("(?is)(https?|about|data|file|chrome|javascript|blob):.*");
    if (inPage && forAnApp && kind.device() != Platform.WEB) {
      phone.deepLink(url);
    } else {
      surface().openUrl(screen, url);
    }
  }

  public Wire wire() {
    return wire;
  }

  public Kind kind() {
    return kind;
  }

  public DeviceControls controls() {
    return kind.device() == Platform.WEB ? web.controls() : phone;
  }

  public Surface surface() {
    return underAlert ? alertOverPage : inPage ? web : app;
  }

  /** The platform of the current context. */
  public Platform platform() {
    return inPage ? Platform.WEB : kind.device();
  }

  /** Reads the screen. If the source turns out to be HTML, the current context is a web view. */
  public Screen read() {
    if (!inPage) {
      String source = wire.source();
      if (!HTML.matcher(source).lookingAt()) {
        return app.parse(source);
      }
      inPage = true;
    }
    // A page goes on running under an iOS alert, and knows nothing of it.
    Optional<Screen> alert =
        (phone instanceof IosControls iphone ? iphone.sourceOverPage() : Optional.<String>empty())
            .map(alertOverPage::parse)
            .filter(screen -> screen.showing(Role.DIALOG).findAny().isPresent());
    underAlert = alert.isPresent();
    return alert.orElseGet(web::read);
  }

  /**
   * The screenshot as the device sent it. A browser that can scale screenshots keeps it within
   * {@code longSide}.
   */
  public byte[] screenshot(int longSide) {
    return kind.device() == Platform.WEB
        ? web.snapshot(longSide).orElseGet(wire::screenshot)
        : underAlert ? settings.wholeScreenshot() : wire.screenshot();
  }

  /** The window, for an app whose source cannot be read. */
  public Rect window() {
    JsonNode size =
        forms.send(
            "measure the window", forms.get("/window/rect"), forms.get("/window/current/size"));
    return new Rect(0, 0, size.path("width").asInt(0), size.path("height").asInt(0));
  }

  public List<String> contexts() {
    return forms
        .send("list contexts", forms.get("/contexts"), forms.get("/appium/contexts"))
        .valueStream()
        .flatMap(context -> Json.text(context).or(() -> Json.text(context.path("id"))).stream())
        .toList();
  }

  /** Switches to the context with this name, or the only one whose name starts so in any case. */
  public void switchTo(String name) {
    List<String> contexts = contexts();
    List<String> matches =
        contexts.contains(name)
            ? List.of(name)
            : contexts.stream()
                .filter(
                    context ->
                        context.toLowerCase(Locale.ROOT).startsWith(name.toLowerCase(Locale.ROOT)))
                .toList();
    if (matches.size() != 1) {
      throw new Failure(
              matches.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.AMBIGUOUS,
              "%d contexts are called %s.".formatted(matches.size(), Json.quote(name)),
              "Name one of contexts. A web view appears there only if the app lets it be debugged.")
          .with("contexts", contexts);
    }
    enter(matches.get(0));
  }

  /** Switches to the native context, and says whether the server did. */
  public boolean leavePage() {
    try {
      wire.reportingActions(path -> {}, () -> enter(NATIVE));
      return true;
    } catch (Failure refused) {
      return false;
    }
  }

  private void enter(String context) {
    Map<String, String> body = Map.of("name", context);
    forms.send("switch context", forms.post("/context", body), forms.post("/appium/context", body));
    noteContext(context);
  }

  /** Takes note of a switch that the server has accepted. */
  public void noteContext(String name) {
    inPage = !name.equals(NATIVE);
    underAlert = false;
  }

  /**
   * Turns Kobiton's masking of typed text on or off. The setting is safe to send twice.
   *
   * @return false where the server has no such setting
   */
  public boolean setPrivateMode(boolean on) {
    try {
      wire.query("/appium/settings", DriverSettings.body(Map.of("kobiton:privateMode", on)));
      return true;
    } catch (Failure failure) {
      boolean refused =
          failure instanceof DriverFailure answer
              && !answer.lostOnTheWay()
              && (answer.status() == 400 || (answer.status() == 500 && !answer.error().isEmpty()));
      if (failure.code() != ErrorCode.UNSUPPORTED && !refused) {
        throw failure;
      }
      return false;
    }
  }
}

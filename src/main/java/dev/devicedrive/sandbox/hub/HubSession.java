package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.SandboxOptions.HubOptions;
import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.InstalledShop;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.device.FrameStats;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.EventLog;
import dev.devicedrive.sandbox.render.ScreenshotCache;
import dev.devicedrive.sandbox.render.WebPage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session's table of commands. They reach its phone one at a time. */
final class HubSession {
  private static final String NATIVE = "NATIVE_APP";
  private static final String WEB = "WEBVIEW_1";
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int LONGEST_NOTE = 300;
  private static final Set<String> REMOVED_IN_APPIUM_3 =
      Set.of(
          "POST /touch/perform",
          "POST /touch/longclick",
          "POST /element/active",
          "POST /execute",
          "POST /keys",
          "POST /appium/device/press_keycode");

  private final SimulatedSession record;
  private final HubOptions options;
  private final ScreenshotCache screenshots;
  private final Time time;
  private final EventLog log;
  private final SimulatedPhone phone;
  private final Elements elements;
  private final ElementCommands onElement;
  private final Keys keys;
  private final Gestures gestures;
  private final PhoneCommands device;
  private final MobileCommands mobile;
  private final SystemUiCommands systemUi;
  private final SessionSettings settings;
  private long implicitWaitMs;
  private boolean inWebContext;

  HubSession(
      SimulatedSession record,
      InstalledShop installation,
      ToIntFunction<String> buildOf,
      HubOptions options,
      ScreenshotCache screenshots,
      Time time,
      EventLog log) {
    this.record = record;
    this.options = options;
    this.screenshots = screenshots;
    this.time = time;
    this.log = log;
    FrameStats frames = new FrameStats();
    phone = new SimulatedPhone(installation, record.device().platform(), time, this::saw);
    settings =
        new SessionSettings(
            record.device().platform() == Platform.IOS, record.startRequest().desired());
    elements = new Elements(phone, settings, options.jsonwp());
    onElement = new ElementCommands(phone, elements);
    keys = new Keys(phone);
    gestures = new Gestures(phone, elements, keys, frames);
    device = new PhoneCommands(phone, buildOf);
    systemUi = new SystemUiCommands(phone, onElement);
    mobile =
        new MobileCommands(
            phone,
            device,
            new SettingCommands(
                phone,
                installation.settings(),
                new RequestedCapabilities((ObjectNode) record.startRequest().desired())),
            systemUi,
            elements,
            onElement,
            keys,
            gestures,
            frames,
            options.shell(),
            time);
    if (new RequestedCapabilities((ObjectNode) record.startRequest().desired())
        .get("deviceOrientation")
        .filter("landscape"::equalsIgnoreCase)
        .isPresent()) {
      phone.rotate(true);
    }
  }

  SimulatedSession record() {
    return record;
  }

  /** A person's tap in the live view, as fractions of the screen. */
  synchronized void touch(double x, double y) {
    Box screen = phone.screenState().display().box();
    phone.touch("tap", x * screen.width(), y * screen.height());
    record.add(new SimulatedSession.Touch("tap", x, y, time.now().toEpochMilli()));
  }

  synchronized boolean hasCrashed() {
    return phone.apps().hasCrashed();
  }

  /** Draws outside the lock, so that a picture never holds up the next command. */
  String screenshot() {
    ScreenState screenState;
    Box part;
    synchronized (this) {
      screenState = phone.screenState();
      part =
          webView()
              .filter(view -> settings.picturesOnlyThePage())
              .map(PlacedControl::box)
              .orElse(screenState.display().box());
    }
    return screenshots.of(screenState, part, options.screenshotSide());
  }

  /** Carries out a command, whose path is what follows the session id, and notes it. */
  @Nullable Object run(String method, List<String> path, JsonNode body) {
    String joined = "/" + String.join("/", path);
    String route = method + " " + joined;
    boolean hidden = settings.privateMode() && !joined.equals("/appium/settings");
    String noted = body.isEmpty() ? "" : hidden ? SimulatedPhone.MASK : shorten(Json.compact(body));
    try {
      Object value =
          route.equals("GET /screenshot")
              ? screenshot()
              : command(route, path, new Arguments(body));
      record.add(new SimulatedSession.Command(time.now(), method, shorten(joined), noted, "", ""));
      return value;
    } catch (DriverError error) {
      String message = hidden ? SimulatedPhone.MASK : shorten(error.reason);
      record.add(
          new SimulatedSession.Command(
              time.now(), method, shorten(joined), noted, error.code.w3c(), message));
      throw error;
    }
  }

  private synchronized @Nullable Object command(String route, List<String> path, Arguments body) {
    if (options.appium3() && REMOVED_IN_APPIUM_3.contains(route)) {
      throw DriverError.unknownCommand(route);
    }
    if (device.lostInstrumentation()) {
      throw Code.UNKNOWN_ERROR.because(
          "'%s' cannot be proxied to UiAutomator2 server because the instrumentation process is not running (probably crashed)."
              .formatted(route));
    }
    record.deviceLog().follow(phone.apps().isRunning(), phone.apps().hasCrashed(), time.now());
    if (options.appium3() && route.equals("POST /se/log")) {
      return record
          .deviceLog()
          .take(body.text("type"))
          .orElseThrow(() -> Code.UNKNOWN_ERROR.because("Unsupported log type"));
    }
    if (path.size() > 2 && path.get(0).equals("element")) {
      return elementCommand(route.replace("/element/" + path.get(1), ""), path.get(1), body);
    }
    return switch (route) {
      case "GET /" -> RequestedCapabilities.granted(record);
      case "GET /source" -> source();
      case "GET /url" ->
          webView()
              .map(view -> "https://shop.example/help")
              .orElseThrow(() -> DriverError.unknownCommand(route));
      case "POST /element" -> findOne(null, body);
      case "POST /elements" -> find(null, body);
      case "GET /element/active", "POST /element/active" -> elements.active();
      case "GET /window/rect", "GET /window/size", "GET /window/current/size" -> window();
      case "GET /contexts", "GET /appium/contexts" -> contexts();
      case "GET /context", "GET /appium/context" -> webView().isPresent() ? WEB : NATIVE;
      case "GET /orientation", "GET /appium/device/orientation" -> device.orientation();
      case "GET /location" -> device.location();
      case "GET /alert/text", "GET /alert_text" -> systemUi.alert().label();
      case "GET /timeouts" -> Map.of("implicit", implicitWaitMs);
      case "GET /appium/settings" -> settings.all();
      case "GET /appium/device/is_keyboard_shown" -> systemUi.isKeyboardShown();
      case "POST /appium/device/hide_keyboard" -> systemUi.hideKeyboard();
      case "GET /appium/device/current_package" -> mobile.run("getCurrentPackage", body);
      case "GET /appium/device/current_activity" -> mobile.run("getCurrentActivity", body);
      case "POST /appium/device/activate_app" -> mobile.run("activateApp", body);
      case "POST /appium/device/terminate_app" -> mobile.run("terminateApp", body);
      case "POST /appium/device/app_state" -> mobile.run("queryAppState", body);
      case "POST /appium/device/press_keycode" -> mobile.run("pressKey", body);
      case "POST /appium/device/pull_file" -> mobile.run("pullFile", body);
      case "POST /appium/device/pull_folder" -> mobile.run("pullFolder", body);
      case "POST /execute/sync", "POST /execute" -> mobile.execute(body);
      case "POST /se/log", "GET /se/log/types", "POST /log", "GET /log/types" ->
          throw Code.UNKNOWN_COMMAND.because("Unsupported URI: /" + String.join("/", path));
      default -> {
        act(route, body);
        yield null;
      }
    };
  }

  private void act(String route, Arguments body) {
    switch (route) {
      case "POST /actions" -> gestures.perform(body);
      case "DELETE /actions" -> {}
      case "POST /touch/perform" -> gestures.performTouch(body);
      case "POST /touch/longclick" -> gestures.touch("longPress", body);
      case "POST /keys" -> keys.send(String.join("", body.texts("value")));
      case "POST /back" -> systemUi.back();
      case "POST /url" -> device.open(body.text("url"), !phone.screenState().display().isIos());
      case "POST /orientation", "POST /appium/device/orientation" ->
          device.rotate(body.text("orientation"));
      case "POST /location" -> device.locate(body.inner("location"));
      case "POST /alert/accept", "POST /accept_alert" -> systemUi.answer(true, body);
      case "POST /alert/dismiss", "POST /dismiss_alert" -> systemUi.answer(false, body);
      case "POST /context", "POST /appium/context" -> {
        String name = body.optional("name").orElse(NATIVE);
        if (!contexts().contains(name)) {
          throw Code.NO_SUCH_CONTEXT.because("No such context found.");
        }
        inWebContext = name.equals(WEB);
      }
      case "POST /timeouts" ->
          implicitWaitMs = (long) body.number("implicit", (double) implicitWaitMs);
      case "POST /appium/settings" -> settings.update(body.json().path("settings"));
      default -> throw DriverError.unknownCommand(route);
    }
  }

  private @Nullable Object elementCommand(String route, String id, Arguments body) {
    return switch (route) {
      case "POST /element" -> findOne(id, body);
      case "POST /elements" -> find(id, body);
      default -> onElement.run(route, id, body);
    };
  }

  private JsonNode findOne(@Nullable String parent, Arguments body) {
    List<JsonNode> found = find(parent, body);
    if (found.isEmpty()) {
      throw Code.NO_SUCH_ELEMENT.because(
          "An element could not be located on the page using the given search parameters.");
    }
    return found.get(0);
  }

  private List<JsonNode> find(@Nullable String parent, Arguments body) {
    Instant end = time.now().plusMillis(implicitWaitMs);
    BooleanSupplier mayWait = () -> time.now().isBefore(end) && record.isOpen();
    List<JsonNode> found = elements.find(parent, body.text("using"), body.text("value"));
    while (found.isEmpty() && mayWait.getAsBoolean()) {
      time.sleep(POLL);
      found = elements.find(parent, body.text("using"), body.text("value"));
    }
    return found;
  }

  private Box window() {
    return phone.screenState().display().box().scaled(phone.screenState().display().driverScale());
  }

  private String source() {
    if (phone.screenState().has(Shop.Quirk.ANIMATED)) {
      time.sleep(settings.idleWait());
    }
    return webView().map(WebPage::of).orElseGet(elements::source);
  }

  private List<String> contexts() {
    return phone.screenState().webView().isPresent() ? List.of(NATIVE, WEB) : List.of(NATIVE);
  }

  /** The web view, while it is the session's context. */
  private Optional<PlacedControl> webView() {
    return phone.screenState().webView().filter(view -> inWebContext);
  }

  private void saw(String kind, String screen, String target, String row, String text) {
    String kept =
        settings.privateMode() && kind.equals("type") ? SimulatedPhone.MASK : shorten(text);
    log.add(new Event.Action(record.hubId(), kind, screen, target, row, kept));
    if (kind.equals("type")) {
      record.deviceLog().typed(kept, time.now());
    }
  }

  private static String shorten(String text) {
    return Texts.shorten(text, LONGEST_NOTE);
  }
}

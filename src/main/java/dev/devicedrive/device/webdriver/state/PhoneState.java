package dev.devicedrive.device.webdriver.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Locales;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.OriginalSettings;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.app.CommandFallback;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** What Android and iOS do alike; each subclass holds its driver's own commands. */
public abstract sealed class PhoneState implements DeviceState permits AndroidState, IosState {
  public static final String LOCALE = "locale";
  static final String CLIPBOARD = "clipboard";
  private static final String LOCATION = "location";

  /** Appium's numbers for the state of an app. */
  private static final long NOT_INSTALLED = 0;

  private static final long NOT_RUNNING = 1;
  private static final long IN_FRONT = 4;

  final CommandFallback forms;
  final SettingChanges changes;
  final Wire wire;
  private final OriginalSettings originals;
  private final String appIdName;

  /** It may be private, so it is never stored: another server empties the clipboard instead. */
  private volatile @Nullable String earlierClipboard;

  PhoneState(Wire wire, OriginalSettings originals, Time time, String appIdName) {
    this.wire = wire;
    this.forms = new CommandFallback(wire);
    this.originals = originals;
    this.changes = new SettingChanges(originals, time);
    this.appIdName = appIdName;
  }

  /** {@code capabilities} are those that were sent, with those that came back over them. */
  public static PhoneState of(
      Wire wire, boolean ios, ObjectNode capabilities, OriginalSettings originals, Time time) {
    return ios
        ? new IosState(wire, capabilities, originals, time)
        : new AndroidState(wire, capabilities, originals, time);
  }

  /** The phone's locale as a language tag; empty where the server does not say. */
  public static Optional<String> locale(Wire wire) {
    JsonNode info = new CommandFallback(wire).mobileQuery("deviceInfo", Map.of()).get();
    return Json.text(info.path("locale"))
        .or(() -> Json.text(info.path("currentLocale")))
        .flatMap(Locales::parse)
        .map(locale -> locale.stripExtensions().toLanguageTag());
  }

  /** Adds a file to the phone's photos or downloads, and says where it is. */
  public abstract String addFile(UploadFile file);

  /** The setting that is stored under this name; empty for a name of another release. */
  abstract Optional<Setting> setting(List<String> nameParts);

  abstract Optional<String> appInFront();

  /** Ends a simulated location. */
  abstract void resetLocation();

  @Override
  public void simulateLocation(Runnable command) {
    changes.write(Setting.unreadable(LOCATION, "", value -> command.run()), "", "");
  }

  /**
   * Runs commands on the clipboard. The work is told whether the phone is known to let them
   * through.
   */
  <T> T withClipboard(Function<Boolean, T> work) {
    return work.apply(true);
  }

  /** The names of the settings that are still to be put back, the last changed first. */
  public List<String> changed() {
    List<String> names = new ArrayList<>(originals.all().keySet());
    Collections.reverse(names);
    return names;
  }

  /** Gives a setting its original value again. Unless that fails, the value is then forgotten. */
  public void putBack(String name) {
    if (name.equals(CLIPBOARD)) {
      withClipboard(
          allowed -> writeClipboard(Objects.requireNonNullElse(earlierClipboard, ""), true));
    } else if (name.equals(LOCATION)) {
      try {
        resetLocation();
      } catch (DriverFailure failure) {
        // An emulator has no real location to go back to.
        if (!failure.lacksCommand() && !failure.reason().contains("does not work on emulators")) {
          throw failure;
        }
      }
    } else {
      changes
          .original(name)
          .ifPresent(
              original ->
                  setting(List.of(name.split(" ", -1)))
                      .ifPresent(setting -> changes.putBack(setting, original)));
    }
    originals.forget(name);
  }

  /** Drivers log what they read, so for a secret the proof is made with other text first. */
  @Override
  public void setClipboard(String text, boolean secret) {
    String shown = secret ? "device-drive" : text;
    withClipboard(
        allowed -> {
          if (changes.original(CLIPBOARD).isEmpty()) {
            earlierClipboard = readClipboard();
          }
          changes.write(
              Setting.unreadable(CLIPBOARD, "", value -> writeClipboard(value, false)), "", shown);
          if (!readClipboard().equals(shown)) {
            throw clipboardWithheld();
          }
          return secret ? writeClipboard(text, true) : Json.object();
        });
  }

  @Override
  public String clipboard() {
    return withClipboard(
        allowed -> {
          String text = readClipboard();
          if (text.isEmpty() && !allowed) {
            throw clipboardWithheld();
          }
          return text;
        });
  }

  @Override
  public void clearApp(String appId) {
    if (appState(appId).equals(Optional.of(NOT_INSTALLED))) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No app %s is installed.".formatted(Json.quote(appId)),
          "Check its id; the resource automobile:apps lists them.");
    }
    forms.send("erase an app's data", forms.mobile("clearApp", Map.of(appIdName, appId)));
  }

  /** A driver's own timed command would restart an app that died meanwhile, and so hide a crash. */
  @Override
  public boolean background(Runnable wait) {
    String appId =
        appInFront()
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "The server does not say which app is in front, so it could not be brought back. Nothing was sent.",
                        "Use key home, wait and launchApp."));
    Map<String, Integer> untilActivated = Map.of("seconds", -1);
    forms.send(
        "send an app to the background",
        forms.mobile("backgroundApp", untilActivated),
        forms.post("/appium/app/background", untilActivated));
    if (!changes.soon(() -> !appState(appId).equals(Optional.of(IN_FRONT)))) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          Json.quote(appId) + " stayed in front.",
          "Launch the app under test first, or close what holds the screen.");
    }
    wait.run();
    if (hasStopped(appId)) {
      return false;
    }
    activate(appId);
    if (changes.soon(() -> appState(appId).orElse(IN_FRONT) == IN_FRONT)) {
      return true;
    }
    if (hasStopped(appId)) {
      return false;
    }
    throw new Failure(
        ErrorCode.NOT_INTERACTABLE,
        Json.quote(appId) + " went to the background and did not come back to the front.",
        "Close what holds the screen, then use launchApp.");
  }

  /** Runs the work, and starts the app in front again if a change of its permissions ended it. */
  public void keepingAppRunning(Runnable work) {
    Optional<String> front = appInFront();
    work.run();
    front.filter(this::hasStopped).ifPresent(this::activate);
  }

  public boolean isRealIphone() {
    return false;
  }

  /** False also where the server does not say. */
  public boolean hasStopped(String appId) {
    return appState(appId).filter(state -> state <= NOT_RUNNING).isPresent();
  }

  void activate(String appId) {
    Map<String, String> app = Map.of(appIdName, appId);
    forms.send(
        "launch an app",
        forms.post("/appium/device/activate_app", app),
        forms.mobile("activateApp", app));
  }

  void push(String remotePath, UploadFile file) {
    ObjectNode arguments =
        Json.object().put("remotePath", remotePath).set("payload", file.base64());
    forms.send(
        "put a file on the device",
        () -> wire.post("/execute/sync", Wire.script("mobile: pushFile", arguments)),
        () ->
            wire.post(
                "/appium/device/push_file",
                Json.object().put("path", remotePath).set("data", file.base64())));
  }

  /** Sends a {@code mobile:} command that has no other form. */
  void run(String command, Map<String, ?> arguments) {
    var unused = forms.mobile(command, arguments).get();
  }

  /** The answer, which is missing where the server has no such command. */
  JsonNode ask(String command, Map<String, ?> arguments) {
    try {
      return forms.mobileQuery(command, arguments).get();
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      return MissingNode.getInstance();
    }
  }

  /** Runs commands that only some devices take, and gives the reason where this one does not. */
  static void orUnsupported(String reason, String next, Runnable commands) {
    try {
      commands.run();
    } catch (DriverFailure failure) {
      throw failure.lacksCommand() ? Failure.unsupported(reason, next) : failure;
    }
  }

  /** The values of a capability, with and without its prefix. */
  static Stream<String> capability(ObjectNode capabilities, String... names) {
    return Stream.of(names)
        .flatMap(name -> Stream.of(name, "appium:" + name))
        .flatMap(name -> Json.text(capabilities.path(name)).stream());
  }

  private Optional<Long> appState(String appId) {
    return Json.number(ask("queryAppState", Map.of(appIdName, appId)));
  }

  private String readClipboard() {
    JsonNode content =
        forms.send(
            "read the clipboard",
            forms.mobileQuery("getClipboard", Map.of()),
            () ->
                wire.query(
                    "/appium/device/get_clipboard", Json.object().put("contentType", "plaintext")));
    try {
      return new String(Base64.getMimeDecoder().decode(content.asString("")), UTF_8);
    } catch (IllegalArgumentException notBase64) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The server gave the clipboard in another form than Base64.",
          "Paste into a field, and read that.",
          notBase64);
    }
  }

  private JsonNode writeClipboard(String text, boolean sensitive) {
    ObjectNode content =
        Json.object()
            .put("content", Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))
            .put("contentType", "plaintext");
    return forms.send(
        "set the clipboard",
        () ->
            wire.send(
                "POST", "/execute/sync", Wire.script("mobile: setClipboard", content), sensitive),
        () -> wire.send("POST", "/appium/device/set_clipboard", content, sensitive));
  }

  private static Failure clipboardWithheld() {
    return Failure.unsupported(
        "The device keeps its clipboard from the driver, as an iPhone does unless WebDriverAgent can be brought to the front.",
        "Type the text, or paste into a field and read that.");
  }
}

package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.device.DeviceFacts;
import dev.devicedrive.sandbox.device.DeviceFault;
import dev.devicedrive.sandbox.device.DeviceFiles;
import dev.devicedrive.sandbox.device.FrameStats;
import dev.devicedrive.sandbox.device.Shell;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code mobile:} commands of UiAutomator2 and XCUITest, each only on its own platform. */
record MobileCommands(
    SimulatedPhone phone,
    PhoneCommands device,
    SettingCommands settings,
    SystemUiCommands systemUi,
    Elements tree,
    ElementCommands elements,
    Keys keys,
    Gestures gestures,
    FrameStats frames,
    boolean shellAllowed,
    Time time) {
  private static final String PREFIX = "mobile:";

  @Nullable Object execute(Arguments body) {
    String script = body.text("script").strip();
    if (!script.startsWith(PREFIX)) {
      throw Code.UNKNOWN_METHOD.because("Method is not implemented");
    }
    JsonNode args = body.json().path("args");
    return run(
        script.substring(PREFIX.length()).strip(),
        new Arguments(args.isArray() ? args.path(0) : args));
  }

  @Nullable Object run(String name, Arguments args) {
    boolean ios = phone.screenState().display().isIos();
    try {
      return switch (name) {
        case "hideKeyboard" -> systemUi.hideKeyboard();
        case "isKeyboardShown" -> systemUi.isKeyboardShown();
        case "isLocked" -> false;
        case "deepLink" ->
            done(
                () ->
                    device.open(
                        args.text("url"), args.optional("package", "bundleId").isPresent()));
        case "installApp" -> done(() -> device.install(args.text("appPath", "app")));
        case "removeApp" -> device.erase(appId(args));
        case "activateApp" -> done(() -> device.activate(appId(args)));
        case "terminateApp" -> device.terminate(appId(args));
        case "queryAppState" -> device.appState(appId(args));
        case "isAppInstalled" -> device.appState(appId(args)) > 0;
        case "getDeviceTime" -> time.now().truncatedTo(ChronoUnit.SECONDS).toString();
        case "pullFile" ->
            settings
                .file(args.text("remotePath", "path"))
                .orElseGet(
                    () -> base64(DeviceFiles.of(ios).pullFile(args.text("remotePath", "path"))));
        case "backgroundApp" -> done(() -> background(args.number("seconds", -1)));
        case "pullFolder" ->
            base64(DeviceFiles.of(ios).pullFolder(args.text("remotePath", "path")));
        default -> ios ? onIos(name, args) : onAndroid(name, args);
      };
    } catch (DeviceFault fault) {
      throw Code.UNKNOWN_ERROR.because(fault.reason());
    }
  }

  private @Nullable Object onAndroid(String name, Arguments args) {
    return switch (name) {
      case "pressKey" ->
          done(
              () ->
                  keys.pressKeycode(
                      (int) args.number("keycode"), (int) args.number("metastate", 0)));
      case "type" -> done(() -> keys.send(args.text("text")));
      case "clickGesture" -> done(() -> gestures.touch("tap", args));
      case "doubleClickGesture" -> done(() -> gestures.touch("doubleTap", args));
      case "longClickGesture" -> done(() -> gestures.touch("longPress", args));
      case "acceptAlert" -> done(() -> systemUi.answer(true, args));
      case "dismissAlert" -> done(() -> systemUi.answer(false, args));
      case "clearApp" -> device.erase(appId(args));
      case "listWindows" -> systemUi.windows(args.inner("filters"));
      case "setGeolocation" -> done(() -> device.locate(args));
      case "getGeolocation" -> device.location();
      case "getCurrentPackage" -> phone.screenState().foreground();
      case "getCurrentActivity" -> DeviceFacts.activity(phone.screenState());
      case "listApps" -> DeviceFacts.androidApps((int) args.number("user", 0));
      case "deviceInfo" -> DeviceFacts.androidInfo(settings.locale());
      case "shell" -> shell(args);
      default -> settings.run(name, args);
    };
  }

  private @Nullable Object onIos(String name, Arguments args) {
    return switch (name) {
      case "alert" -> alert(args);
      case "source" -> tree.source();
      case "clearApp" ->
          throw Code.UNKNOWN_METHOD.because("This extension is only supported on simulators.");
      case "simctl" ->
          throw Code.UNKNOWN_ERROR.because("Simctl command can only be performed on Simulator");
      case "pressButton" -> done(() -> keys.pressButton(args.text("name")));
      case "keys" -> done(() -> keys.send(typed(args)));
      case "tap" -> done(() -> gestures.touch("tap", args));
      case "doubleTap" -> done(() -> gestures.touch("doubleTap", args));
      case "touchAndHold" -> done(() -> gestures.touch("longPress", args));
      case "launchApp" -> done(() -> device.activate(appId(args)));
      case "selectPickerWheelValue" -> done(() -> elements.turn(args));
      case "setSimulatedLocation" -> done(() -> device.locate(args));
      case "getSimulatedLocation" -> device.location();
      case "activeAppInfo" -> DeviceFacts.activeApp(phone.screenState());
      case "listApps" -> DeviceFacts.iosApps(args.optional("applicationType").orElse("User"));
      case "deviceInfo" -> DeviceFacts.iosInfo(settings.locale(), settings.isDark());
      default -> settings.run(name, args);
    };
  }

  /** With a negative time the app stays there. */
  private void background(double seconds) {
    phone.home();
    if (seconds >= 0) {
      time.sleep(Duration.ofMillis((long) (seconds * 1000)));
      phone.launch();
    }
  }

  private @Nullable Object alert(Arguments args) {
    String action = args.text("action");
    return action.equals("getButtons")
        ? systemUi.alertButtons().stream().map(PlacedControl::label).toList()
        : done(() -> systemUi.answer(action.equals("accept"), args));
  }

  private Object shell(Arguments args) {
    if (!shellAllowed) {
      throw Code.UNKNOWN_ERROR.because(
          "Potentially insecure feature 'adb_shell' has not been enabled.");
    }
    String command = args.text("command");
    try {
      String output =
          new Shell(frames, settings.locale())
              .run(command + " " + String.join(" ", args.texts("args")));
      return args.optional("includeStderr").orElse("").equals("true")
          ? Map.of("stdout", output, "stderr", "")
          : output;
    } catch (DeviceFault fault) {
      throw Code.UNKNOWN_ERROR.because(
          "Cannot execute the '%s' shell command. Original error: exited with code 1. StdOut: . StdErr: %s"
              .formatted(command, fault.reason()));
    }
  }

  /** XCUITest takes each key as a string or as {@code {"key": …}}. */
  private static String typed(Arguments args) {
    return args.list("keys").stream()
        .map(key -> Json.text(key.json()).orElseGet(() -> key.text("key")))
        .collect(Collectors.joining());
  }

  private static String appId(Arguments args) {
    return args.text("appId", "bundleId");
  }

  private static @Nullable Object done(Runnable command) {
    command.run();
    return null;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  static DriverError unknown(String name) {
    return Code.UNKNOWN_METHOD.because("Unsupported execute method 'mobile: " + name + "'");
  }
}

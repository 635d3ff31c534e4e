package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.SoftKeyboard;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.step.Chord;
import dev.devicedrive.step.Key;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A desktop browser, or Chrome emulating a phone: it has keys, but no buttons and no apps. */
final class BrowserControls implements DeviceControls {
  static final String DEVTOOLS = "/goog/cdp/execute";

  private static final String METRICS =
      "return [screen.width, screen.height, devicePixelRatio, navigator.maxTouchPoints]";

  private final Wire wire;
  private @Nullable Boolean turnedToLandscape;

  BrowserControls(Wire wire) {
    this.wire = wire;
  }

  @Override
  public void press(Key key) {
    if (key == Key.BACK) {
      wire.post("/back", Json.object());
      return;
    }
    String character =
        key.character()
            .orElseThrow(
                () ->
                    Failure.unsupported(
                        "A browser has no " + Spelling.camel(key) + " button.",
                        "Use openUrl or back to leave the page, or a phone for its buttons."));
    wire.post("/actions", Wire.keyActions(character));
  }

  @Override
  public void press(Chord chord) {
    wire.post("/actions", Wire.chordActions(chord.characters()));
  }

  @Override
  public Optional<SoftKeyboard> keyboard(Screen screen, boolean always) {
    return Optional.empty();
  }

  @Override
  public void launchApp(String appId) {
    throw noApps();
  }

  @Override
  public void terminateApp(String appId) {
    throw noApps();
  }

  @Override
  public void rotate(boolean landscape) {
    JsonNode metrics = wire.query(PageScript.PATH, Wire.script(METRICS));
    if (metrics.path(3).asInt(0) == 0) {
      throw Failure.unsupported(
          "A desktop browser does not rotate.", "Use chrome-phone, chrome-tablet or a device.");
    }
    int narrow = Math.min(metrics.path(0).asInt(0), metrics.path(1).asInt(0));
    int wide = Math.max(metrics.path(0).asInt(0), metrics.path(1).asInt(0));
    ObjectNode device =
        Json.object()
            .put("width", landscape ? wide : narrow)
            .put("height", landscape ? narrow : wide)
            .put("deviceScaleFactor", metrics.path(2).asDouble(0))
            .put("mobile", true);
    device
        .putObject("screenOrientation")
        .put("type", landscape ? "landscapePrimary" : "portraitPrimary")
        .put("angle", landscape ? 90 : 0);
    emulate(wire, "rotate", "Emulation.setDeviceMetricsOverride", device);
    // Chrome zooms in on a page that was too wide for the screen before it turned, and does not
    // always heed a reset. It raises a scale that is too small to the least that the page allows.
    emulate(
        wire, "rotate", "Emulation.setPageScaleFactor", Json.object().put("pageScaleFactor", 0.1));
    turnedToLandscape = landscape;
  }

  /**
   * Turns the device again if this view shows that the last turn was undone, as chromedriver does
   * with every new page and tab.
   */
  boolean restoreRotation(Rect view) {
    Boolean landscape = turnedToLandscape;
    if (landscape == null || view.isEmpty() || landscape == (view.width() > view.height())) {
      return false;
    }
    rotate(landscape);
    return true;
  }

  @Override
  public void setLocation(double latitude, double longitude) {
    setPermission(wire, "geolocation", "granted");
    emulate(
        wire,
        "set a location",
        "Emulation.setGeolocationOverride",
        Json.object().put("latitude", latitude).put("longitude", longitude).put("accuracy", 10));
  }

  /** The body of a request to {@link #DEVTOOLS}. */
  static ObjectNode command(String name, ObjectNode parameters) {
    return Json.object().put("cmd", name).set("params", parameters);
  }

  /** Unlike {@code Browser.grantPermissions}, this leaves the other permissions as they are. */
  static void setPermission(Wire wire, String name, String state) {
    ObjectNode parameters = Json.object().put("setting", state);
    parameters.putObject("permission").put("name", name);
    emulate(wire, "set a permission", "Browser.setPermission", parameters);
  }

  static JsonNode emulate(Wire wire, String goal, String command, ObjectNode parameters) {
    return orUnsupported(goal, () -> wire.post(DEVTOOLS, command(command, parameters)));
  }

  static JsonNode orUnsupported(String goal, Supplier<JsonNode> command) {
    try {
      return command.get();
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      throw Failure.unsupported(
          "This server does not offer Chrome's emulation, so it cannot " + goal + ".",
          "Use chrome-phone, chrome-tablet or a device.");
    }
  }

  private static Failure noApps() {
    return Failure.unsupported(
        "A browser has no apps.", "Use openUrl, or start a session on a phone.");
  }
}

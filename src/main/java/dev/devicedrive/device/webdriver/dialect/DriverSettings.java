package dev.devicedrive.device.webdriver.dialect;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Appium settings that a session on a phone gets. They are sent after the start and not as
 * capabilities, so that a hub which refuses one still starts.
 */
public final class DriverSettings {
  private static final int MOST_UNANSWERED = 2;
  private static final String DEPTH = "snapshotMaxDepth";
  private static final String PAGE_PICTURE = "webScreenshotMode";

  /** We settle the screen ourselves, so a driver's own wait for idleness only adds to each read. */
  public static final Map<String, Object> ANDROID = Map.of("waitForIdleTimeout", 0, DEPTH, 200);

  /** iOS fails to give a source of much more than 60 levels. */
  public static final Map<String, Object> IOS =
      Map.of(
          "waitForIdleTimeout",
          0,
          "animationCoolOffTimeout",
          0,
          "respectSystemAlerts",
          true,
          DEPTH,
          60,
          PAGE_PICTURE,
          "viewport");

  private final Wire wire;
  private final Platform device;

  /** The caller's values, and those of ours that were taken. */
  private final Map<String, Object> inForce = new HashMap<>();

  private int unanswered;

  DriverSettings(Wire wire, Platform device) {
    this.wire = wire;
    this.device = device;
  }

  /** Sends each default setting for which the session's capabilities have no value. */
  void apply(ObjectNode requested) {
    if (device == Platform.WEB) {
      return;
    }
    Map<String, Object> ours = new TreeMap<>();
    (device == Platform.IOS ? IOS : ANDROID)
        .forEach(
            (name, value) ->
                requestedValue(requested, name)
                    .ifPresentOrElse(
                        given -> inForce.put(name, given), () -> ours.put(name, value)));
    if (!ours.isEmpty() && !send(ours)) {
      ours.forEach((name, value) -> send(Map.of(name, value)));
    }
  }

  /** The depth at which the driver cuts a source without saying so. */
  int maxDepth() {
    return Json.number(Json.tree(String.valueOf(inForce.get(DEPTH))))
        .map(Long::intValue)
        .orElse(device == Platform.IOS ? 50 : 70);
  }

  /**
   * Whether a page's screenshot shows the browser's bars too, so that its points are not the
   * page's.
   */
  boolean screenshotHasBars() {
    return device == Platform.IOS && !"viewport".equals(inForce.get(PAGE_PICTURE));
  }

  /** A screenshot of the whole screen, taken while in a web context. */
  byte[] wholeScreenshot() {
    if (screenshotHasBars()) {
      return wire.screenshot();
    }
    wire.query("/appium/settings", body(Map.of(PAGE_PICTURE, "native")));
    try {
      return wire.screenshot();
    } finally {
      wire.query("/appium/settings", body(Map.of(PAGE_PICTURE, "viewport")));
    }
  }

  private Optional<String> requestedValue(ObjectNode requested, String name) {
    return Stream.of(
            requested.path("appium:settings[" + name + "]"),
            requested.path("appium:settings").path(name),
            // XCUITest also has this one as a capability.
            requested.path(
                device == Platform.IOS && name.equals("waitForIdleTimeout")
                    ? "appium:" + name
                    : ""))
        .flatMap(value -> Json.text(value).stream())
        .findFirst();
  }

  /**
   * Sends the settings without retries, since a refusal often comes with a status on which a read
   * would retry.
   */
  private boolean send(Map<String, Object> settings) {
    if (unanswered == MOST_UNANSWERED) {
      return false;
    }
    try {
      // A setting does nothing to the app, so it does not count among a step's actions.
      wire.reportingActions(path -> {}, () -> wire.post("/appium/settings", body(settings)));
      inForce.putAll(settings);
      return true;
    } catch (Failure failure) {
      // A session that is gone, or a hub that is silent, shows at the next read.
      unanswered += failure instanceof DriverFailure ? 0 : 1;
      return false;
    }
  }

  static JsonNode body(Map<String, Object> settings) {
    return Json.tree(Map.of("settings", settings));
  }
}

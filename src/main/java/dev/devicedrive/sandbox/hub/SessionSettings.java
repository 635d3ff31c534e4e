package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.render.TreeSettings;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A session's Appium settings, with the real drivers' defaults. */
final class SessionSettings {
  private static final String PREFIX = "appium:settings[";

  private final ObjectNode json = Json.object();
  private final boolean ios;
  private final RequestedCapabilities requested;

  /** Starts with the capabilities of the form {@code appium:settings[name]}. */
  SessionSettings(boolean ios, JsonNode capabilities) {
    this.ios = ios;
    this.requested = new RequestedCapabilities((ObjectNode) capabilities);
    capabilities.forEachEntry(
        (name, value) -> {
          if (name.startsWith(PREFIX) && name.endsWith("]")) {
            json.set(name.substring(PREFIX.length(), name.length() - 1), value);
          }
        });
  }

  synchronized JsonNode all() {
    return json.deepCopy();
  }

  synchronized void update(JsonNode changes) {
    if (!(changes instanceof ObjectNode object)) {
      throw Arguments.invalid("'settings' must be an object");
    }
    json.setAll(object);
  }

  boolean privateMode() {
    return is("kobiton:privateMode", "true");
  }

  boolean picturesOnlyThePage() {
    return is("webScreenshotMode", "viewport");
  }

  TreeSettings tree() {
    int depth = ios ? TreeSettings.IOS_DEPTH : TreeSettings.ANDROID_DEPTH;
    return new TreeSettings(
        (int) number("snapshotMaxDepth", depth),
        is("respectSystemAlerts", "true") || requested.kobitons("includeSystemWindows", "true"),
        requested.kobitons("includeVisible", "true") || requested.kobitons("runtime", "appium"));
  }

  /** How long a read waits for a moving screen to come to rest. */
  Duration idleWait() {
    return Duration.ofMillis(
        (long)
            (ios
                ? 1000 * number("animationCoolOffTimeout", 2)
                : number("waitForIdleTimeout", 10_000)));
  }

  private synchronized double number(String name, double usual) {
    return new Arguments(json).number(name, usual);
  }

  private synchronized boolean is(String name, String value) {
    return Json.text(json.path(name)).orElse("").equals(value);
  }
}

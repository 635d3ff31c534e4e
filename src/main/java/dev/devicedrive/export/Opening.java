package dev.devicedrive.export;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.replay.file.KnownScreen;
import dev.devicedrive.replay.file.TestCase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * How an exported test starts its session. Text that is absent is empty.
 *
 * @param emulated the device of Chrome's own list that has the size of our emulated one
 * @param capabilities the test's own, each under its W3C name
 */
record Opening(
    boolean web,
    String platform,
    String udid,
    String app,
    String browser,
    String url,
    String emulated,
    ObjectNode capabilities) {
  private static final Map<String, String> EMULATED =
      Map.of("chrome-phone", "Pixel 7", "chrome-tablet", "Nexus 10");

  private static final Set<String> STANDARD =
      Set.of(
          "browserName",
          "browserVersion",
          "platformName",
          "acceptInsecureCerts",
          "pageLoadStrategy",
          "proxy",
          "setWindowRect",
          "timeouts",
          "strictFileInteractability",
          "unhandledPromptBehavior",
          "webSocketUrl");

  static Opening of(TestCase test) {
    Fields start = new Fields(test.start());
    ObjectNode capabilities = Json.object();
    start
        .object("capabilities")
        .orElseGet(Json::object)
        .forEachEntry(
            (name, value) ->
                capabilities.set(
                    name.contains(":") || STANDARD.contains(name) ? name : "appium:" + name,
                    value));
    capabilities.removeNulls();
    String udid = take(start, capabilities, "udid");
    String app = take(start, capabilities, "app");
    String browser = take(start, capabilities, "browserName");
    String platform = take(start, capabilities, "platformName");
    String url = start.text("url").orElse("");
    List<String> seen = test.screens().values().stream().map(KnownScreen::platform).toList();
    boolean web =
        EMULATED.containsKey(udid)
            || !browser.isEmpty()
            || (seen.isEmpty()
                ? app.isEmpty() && url.startsWith("http")
                : seen.stream().allMatch("web"::equals));
    if (platform.isEmpty() && !web) {
      platform = seen.contains("ios") ? "iOS" : seen.contains("android") ? "Android" : "";
    }
    return new Opening(
        web, platform, udid, app, browser, url, EMULATED.getOrDefault(udid, ""), capabilities);
  }

  /** An argument of the start wins over the capability of that name. */
  private static String take(Fields start, ObjectNode capabilities, String name) {
    Optional<String> capability =
        Optional.ofNullable(capabilities.remove(STANDARD.contains(name) ? name : "appium:" + name))
            .flatMap(Json::text);
    return start.text(name).or(() -> capability).orElse("");
  }
}

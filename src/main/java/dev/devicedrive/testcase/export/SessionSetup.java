package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.KobitonSource;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.webdriver.dialect.DriverSettings;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.AppChoice;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestCase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * How an exported test starts its session. Text that is absent is empty.
 *
 * @param emulated the name in Chrome's device list that has the recorded browser's size
 * @param mustErase whether the test relies on erased data, and does not leave that to the driver
 * @param capabilities the test's own, and those that keep or erase the app's data
 */
record SessionSetup(
    boolean web,
    String platform,
    String udid,
    AppChoice apps,
    String browser,
    String url,
    String emulated,
    boolean mustErase,
    Capabilities capabilities) {
  private static final Map<String, String> EMULATED =
      Map.of("chrome-phone", "Pixel 7", "chrome-tablet", "Nexus 10");

  private static final Duration INSTALL_TIMEOUT = Duration.ofMinutes(10);

  /**
   * @param marks variables that have the marks of {@link RuntimeValues} as their values
   * @param firstRow gives the values that decide what code is written, such as the device's
   */
  static SessionSetup of(TestCase test, Variables marks, Map<String, String> firstRow) {
    ObjectNode json = test.start(marks, new RuntimeValues());
    ObjectNode first = test.start(Variables.withUnique("", firstRow), new RuntimeValues());
    for (String field : List.of("udid", "platformName", "browserName", "locale")) {
      if (test.rows().stream()
          .flatMap(row -> row.keySet().stream())
          .anyMatch(name -> json.path(field).asString("").contains(RuntimeValues.mark(name)))) {
        throw Failure.unsupported(
            "%s cannot be exported: start.%s decides what code is written, so it cannot come from data."
                .formatted(test.file(), field),
            "Give it with --var, or in the file.");
      }
      if (first.has(field)) {
        json.set(field, first.get(field));
      }
    }
    Fields start = new Fields(AppChoice.withAnyApp(json));
    StartRequest request = SessionPlan.forReplay(start, "", "").request();
    Capabilities asked = Capabilities.asked(request);
    if (request.locale() != null) {
      throw Failure.unsupported(
          "%s cannot be exported: start.locale: exported code could not put a device's locale back."
              .formatted(test.file()),
          "In a copy of the test, replace it with the driver's own capabilities, such as language and locale.");
    }
    String udid = start.text("udid").or(() -> asked.text("udid")).orElse("");
    String app = asked.text("app").orElse("");
    String browser = asked.text("browserName").orElse("");
    String platform = asked.text("platformName").orElse("");
    String url = start.text("url").orElse("");
    String emulated = EMULATED.getOrDefault(udid, "");
    List<String> seen =
        Stream.concat(Stream.of(test), test.usedTests())
            .flatMap(one -> one.screens().values().stream())
            .map(RecordedScreen::platform)
            .toList();
    boolean web =
        !emulated.isEmpty()
            || !browser.isEmpty()
            || (seen.isEmpty()
                ? app.isEmpty() && first.path("url").asString("").startsWith("http")
                : seen.stream().allMatch("web"::equals));
    if (platform.isEmpty() && !web) {
      platform = seen.contains("ios") ? "iOS" : seen.contains("android") ? "Android" : "";
    }
    // The exported code chooses these when it runs.
    Capabilities rest = asked.without("udid").without("app").without("platformName");
    boolean phone = emulated.isEmpty() && AppLaunch.mayBePhone(asked);
    if (phone) {
      rest =
          AppLaunch.prepare(
              web ? rest.with("browserName", "chrome") : rest, request.reset(), Path::of);
      // The code may run on Kobiton. Other servers ignore capabilities with its prefix.
      rest = KobitonSource.complete(rest);
    }
    boolean mustErase = phone && request.reset() && !asked.has("noReset");
    return new SessionSetup(
        web,
        platform,
        udid,
        json.path("app").isObject()
            ? AppChoice.parse(json.path("app"))
            : new AppChoice(Optional.of(app), Map.of()),
        browser,
        url,
        emulated,
        mustErase,
        rest.without("browserName"));
  }

  boolean isIosPage() {
    return web && platform.equalsIgnoreCase("iOS");
  }

  /** Whether the driver would leave an installed app in place of the given build. */
  boolean installsBuild() {
    return capabilities.is("noReset", true) && !capabilities.is("enforceAppInstall", false);
  }

  /** What Android's {@code mobile: installApp} takes beside the build. */
  ObjectNode installOptions() {
    return Json.object()
        .put("grantPermissions", capabilities.is("autoGrantPermissions", true))
        .put("allowTestPackages", capabilities.is("allowTestPackages", true))
        .put("timeout", INSTALL_TIMEOUT.toMillis());
  }

  /** The server's Appium settings, without those for which the test has a value of its own. */
  Map<String, Object> settings(Platform device) {
    boolean ios = device == Platform.IOS;
    Map<String, Object> settings = new TreeMap<>(ios ? DriverSettings.IOS : DriverSettings.ANDROID);
    settings
        .keySet()
        .removeIf(
            name ->
                // The code does not settle the screen, so it needs the drivers' own waits.
                name.endsWith("Timeout")
                    || capabilities.has("settings[" + name + "]")
                    || capabilities.toJson().path("appium:settings").has(name));
    return settings;
  }
}

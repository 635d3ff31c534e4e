package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.cloud.SimulatedDevice;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.http.RejectedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a new session asks for. As on Kobiton, most names count with or without a vendor prefix. */
record RequestedCapabilities(ObjectNode desired) {
  private static final long USUAL_COMMAND_TIMEOUT = 600;

  static RequestedCapabilities of(JsonNode body) {
    JsonNode w3c = body.path("capabilities");
    ObjectNode merged = Json.object();
    for (JsonNode part :
        List.of(
            body.path("desiredCapabilities"),
            w3c.path("firstMatch").path(0),
            w3c.path("alwaysMatch"))) {
      if (part instanceof ObjectNode object) {
        merged.setAll(object);
      }
    }
    return new RequestedCapabilities(merged);
  }

  Optional<String> get(String name) {
    return new Arguments(desired).optional("appium:" + name, "kobiton:" + name, name);
  }

  /** Whether one of Kobiton's own capabilities has this value. These count only with its prefix. */
  boolean kobitons(String name, String value) {
    return new Arguments(desired).optional("kobiton:" + name).filter(value::equals).isPresent();
  }

  /** The devices that fit, of which there is at least one. */
  List<SimulatedDevice> candidates(List<SimulatedDevice> all) {
    if (get("udid").isEmpty() && get("platformName").isEmpty()) {
      throw new RejectedRequest(400, "The capability platformName or udid is required");
    }
    if (get("browserName").isPresent()) {
      throw new RejectedRequest(400, "Simulated devices have no browser; leave out browserName");
    }
    if (installedApp().filter(id -> !id.equals(Shop.APP_ID)).isPresent()) {
      throw new RejectedRequest(
          400, "That app is not installed. A simulated device runs only " + Shop.APP_ID);
    }
    List<SimulatedDevice> fit =
        narrow(all, "udid", SimulatedDevice::udid, (d, udid) -> d.udid().equals(udid));
    fit =
        narrow(
            fit,
            "platformName",
            SimulatedDevice::platformName,
            (d, p) -> d.platformName().equalsIgnoreCase(p));
    fit = narrow(fit, "platformVersion", SimulatedDevice::version, SimulatedDevice::hasVersion);
    fit =
        narrow(
            fit,
            "automationName",
            RequestedCapabilities::driver,
            (d, a) -> driver(d).equalsIgnoreCase(a));
    // Appium takes any deviceName once a udid has settled the device.
    return get("udid").isPresent()
        ? fit
        : narrow(fit, "deviceName", SimulatedDevice::name, SimulatedDevice::hasName);
  }

  /**
   * Whether to skip installing. Under {@code noReset} Appium does not reinstall an app given by
   * URL, but a build from Kobiton's store is always installed.
   */
  boolean keepsInstalledBuild() {
    boolean always = get("app-install").filter("always"::equals).isPresent();
    return installedApp().isPresent()
        || (noReset() && !always && get("app").filter(app -> app.startsWith("http")).isPresent());
  }

  /** Drivers erase the app's data unless told not to. */
  boolean noReset() {
    return get("noReset").filter("true"::equals).isPresent();
  }

  /** The id of the app to run, where no build is given. */
  private Optional<String> installedApp() {
    return get("appPackage").or(() -> get("bundleId")).filter(id -> get("app").isEmpty());
  }

  /**
   * How long the session may be silent. As on Kobiton, no capability makes that over 10 minutes.
   */
  Duration idleLimit(int mostSeconds) {
    long seconds =
        get("newCommandTimeout")
            .flatMap(text -> Json.number(Json.tree(text)))
            .orElse(Math.min(USUAL_COMMAND_TIMEOUT, mostSeconds));
    if (seconds > mostSeconds) {
      throw new RejectedRequest(
          400,
          "Invalid capability newCommandTimeout: it must be at most %s seconds"
              .formatted(mostSeconds));
    }
    return Duration.ofSeconds(Math.min(USUAL_COMMAND_TIMEOUT, seconds > 0 ? seconds : mostSeconds));
  }

  /** What the hub says that the session got. */
  static ObjectNode granted(SimulatedSession record) {
    SimulatedDevice device = record.device();
    ObjectNode json = Json.object();
    record
        .startRequest()
        .desired()
        .properties()
        .forEach(p -> json.set(p.getKey().replaceFirst("^appium:", ""), p.getValue()));
    return json.put("platformName", device.platformName())
        .put("platformVersion", device.version())
        .put("deviceName", device.name())
        .put("udid", device.udid())
        .put("automationName", driver(device))
        .put(device.platform() == Platform.IOS ? "bundleId" : "appPackage", Shop.APP_ID)
        .put("kobitonSessionId", record.id())
        .put("simulated", true);
  }

  private List<SimulatedDevice> narrow(
      List<SimulatedDevice> devices,
      String name,
      Function<SimulatedDevice, String> actual,
      BiPredicate<SimulatedDevice, String> fits) {
    String wanted = get(name).orElse(null);
    List<SimulatedDevice> left =
        devices.stream().filter(d -> wanted == null || fits.test(d, wanted)).toList();
    if (left.isEmpty()) {
      List<String> offered = devices.stream().map(actual).distinct().limit(5).toList();
      throw new RejectedRequest(
          400,
          "No device matching the desired capabilities: %s '%s' does not match %s"
              .formatted(name, wanted, String.join(", ", offered)));
    }
    return left;
  }

  private static String driver(SimulatedDevice device) {
    return device.platform() == Platform.IOS ? "XCUITest" : "UiAutomator2";
  }
}

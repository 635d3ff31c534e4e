package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.Device;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The device that a set of capabilities describes. */
final class DeviceFromCapabilities {
  /** Android emulators and iOS simulators, by the form of their ids. */
  private static final Pattern VIRTUAL =
      Pattern.compile("emulator-\\d+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private DeviceFromCapabilities() {}

  static Device device(String udid, JsonNode capabilities, Device.State state) {
    boolean browser = isDesktopBrowser(capabilities);
    return new Device(
        udid,
        null,
        text(capabilities, "deviceModel", "deviceName", browser ? "browserName" : "avd"),
        platform(capabilities),
        text(capabilities, browser ? "browserVersion" : "platformVersion"),
        WebDriverProvider.NAME,
        state,
        browser || VIRTUAL.matcher(udid).matches() || !text(capabilities, "avd").isEmpty(),
        false,
        null);
  }

  static boolean isDesktopBrowser(JsonNode capabilities) {
    return !text(capabilities, "browserName").isEmpty()
        && !platform(capabilities).matches("Android|iOS");
  }

  /** The first of these capabilities that has a value, with or without Appium's prefix. */
  static String text(JsonNode capabilities, String... names) {
    return Arrays.stream(names)
        .flatMap(name -> Stream.of(name, "appium:" + name))
        .flatMap(name -> Json.text(capabilities.path(name)).stream())
        .findFirst()
        .orElse("");
  }

  /** Grid writes platforms in capitals. */
  private static String platform(JsonNode capabilities) {
    String name = text(capabilities, "platformName");
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "android" -> "Android";
      case "ios" -> "iOS";
      default -> name;
    };
  }
}

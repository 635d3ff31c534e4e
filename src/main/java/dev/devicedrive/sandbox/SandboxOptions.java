package dev.devicedrive.sandbox;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a sandbox behaves.
 *
 * @param port the loopback port, or 0 for any free one
 * @param delays how long the simulated cloud's background work takes
 * @param devices how many Android phones there are
 * @param offline the udids of devices that are offline
 * @param hub what the Appium hub speaks and allows
 * @param faults what goes wrong on the wire
 */
public record SandboxOptions(
    int port,
    Delays delays,
    int devices,
    Set<String> offline,
    HubOptions hub,
    FaultOptions faults) {
  private static final String PREFIX = "DEVICE_DRIVE_SANDBOX_";
  private static final int MOST_DEVICES = 256;

  /**
   * How long the simulated cloud's background work takes.
   *
   * @param ready after a reservation, the hub refuses new sessions for this long
   * @param parse an upload is parsed for this long
   * @param cooldown after the terminate route, the device refuses work for this long
   * @param cleanup after a WebDriver DELETE, the device refuses work for this long
   * @param lag an ended session still shows as running for this long; its log and video links
   *     appear after twice as long
   */
  public record Delays(
      Duration ready, Duration parse, Duration cooldown, Duration cleanup, Duration lag) {}

  /**
   * What the Appium hub speaks and allows.
   *
   * @param latency the wait before each command
   * @param sourceLatency the further wait before a page source
   * @param jsonwp whether replies are in the JSON Wire Protocol in place of W3C
   * @param appium3 whether the endpoints that Appium 3 removed give 404
   * @param maxCommandTimeout the longest idle time that a session may ask for, in seconds
   * @param shell whether {@code mobile: shell} is allowed
   * @param screenshotSide a screenshot of the whole screen is shrunk to this many pixels on its
   *     long side
   */
  public record HubOptions(
      Duration latency,
      Duration sourceLatency,
      boolean jsonwp,
      boolean appium3,
      int maxCommandTimeout,
      boolean shell,
      int screenshotSide) {}

  /**
   * What goes wrong on the wire.
   *
   * @param rate the share of requests that meet a fault, from 0 to 1
   * @param seed fixes which requests those are
   * @param stall how long a stalled request hangs before its connection is closed
   */
  public record FaultOptions(double rate, long seed, Duration stall) {}

  /** Reads the {@code DEVICE_DRIVE_SANDBOX_*} variables. */
  public static SandboxOptions from(Settings settings) {
    int devices = settings.number(PREFIX + "DEVICES", 1, 1);
    if (devices > MOST_DEVICES) {
      throw wrong("DEVICES", String.valueOf(devices), "a number from 1 to " + MOST_DEVICES);
    }
    return new SandboxOptions(
        0,
        new Delays(
            millis(settings, "READY_MS", 300),
            millis(settings, "PARSE_MS", 300),
            millis(settings, "COOLDOWN_MS", 5000),
            millis(settings, "CLEANUP_MS", 0),
            millis(settings, "LAG_MS", 300)),
        devices,
        Arrays.stream(settings.get(PREFIX + "OFFLINE").orElse("").split("[,\\s]+", -1))
            .filter(udid -> !udid.isEmpty())
            .collect(Collectors.toUnmodifiableSet()),
        new HubOptions(
            millis(settings, "LATENCY_MS", 0),
            millis(settings, "SOURCE_MS", 0),
            isOther(settings, "DIALECT", "w3c", "jsonwp"),
            isOther(settings, "ENDPOINTS", "kobiton", "appium3"),
            settings.number(PREFIX + "MAX_COMMAND_TIMEOUT", 1, 1800),
            !isOther(settings, "SHELL", "on", "off"),
            settings.number(PREFIX + "SCREENSHOT_PX", 100, Integer.MAX_VALUE)),
        new FaultOptions(
            rate(settings),
            settings.number(PREFIX + "SEED", 0, 1),
            millis(settings, "STALL_MS", 1000)));
  }

  public SandboxOptions withPort(int port) {
    if (port < 0 || port > 65535) {
      throw Failure.badInput(port + " is not a port.", "Give 1 to 65535, or 0 for any free port.");
    }
    return new SandboxOptions(port, delays, devices, offline, hub, faults);
  }

  /** How long a device refuses work after the terminate route. */
  public Duration cooldown() {
    return delays.cooldown();
  }

  private static Duration millis(Settings settings, String name, int fallback) {
    return Duration.ofMillis(settings.number(PREFIX + name, 0, fallback));
  }

  private static boolean isOther(Settings settings, String name, String usual, String other) {
    String value = settings.get(PREFIX + name).orElse(usual).toLowerCase(Locale.ROOT);
    if (!value.equals(usual) && !value.equals(other)) {
      throw wrong(name, value, usual + " or " + other);
    }
    return value.equals(other);
  }

  private static double rate(Settings settings) {
    String value = settings.get(PREFIX + "FAULTS").orElse("0");
    if (!value.matches("\\d*\\.?\\d+") || Double.parseDouble(value) > 1) {
      throw wrong("FAULTS", value, "a rate from 0 to 1, such as 0.05");
    }
    return Double.parseDouble(value);
  }

  private static Failure wrong(String name, String value, String wanted) {
    return Failure.badInput(
        "%s%s is %s, not %s.".formatted(PREFIX, name, Json.quote(value), wanted),
        "Correct or unset it, then restart the server.");
  }
}

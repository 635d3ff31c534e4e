package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.device.provider.ShellWords;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.dialect.Driver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Asks a phone for facts, through a session's driver, this machine's own tools, or both. Every
 * command here is safe to send twice.
 */
public record DeviceProbe(
    Platform platform, Optional<Driver> driver, Optional<DirectAccess> direct) {
  private static final Pattern FOCUSED_APP = Pattern.compile("mFocusedApp=.* ([\\w.]+)/");
  private static final Pattern SHELL_OFF = Pattern.compile("(?i)adb_shell|relaxed.security");

  public DeviceProbe(Driver driver, Optional<DirectAccess> direct) {
    this(driver.kind().device(), Optional.of(driver), direct);
  }

  public Wire wire() {
    return driver
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "Only a session's driver can be asked this.",
                    "Call startSession on the device."))
        .wire();
  }

  public JsonNode mobile(String command, Map<String, ?> arguments) {
    return wire().query("/execute/sync", Wire.script("mobile: " + command, Json.tree(arguments)));
  }

  /**
   * The output of a command on Android. Appium hands the arguments to adb as they are, so each is
   * quoted here.
   *
   * @throws Failure {@code UNSUPPORTED} where the server offers no shell
   */
  public String shell(String command, List<String> arguments) {
    if (direct.isPresent()) {
      return direct.get().run(command, arguments);
    }
    try {
      JsonNode output =
          mobile("shell", Map.of("command", command, "args", ShellWords.quoted(arguments)));
      JsonNode text = output.isObject() ? output.path("stdout") : output;
      if (!text.isString()) {
        throw unreadable("mobile: shell");
      }
      return text.asString();
    } catch (DriverFailure failure) {
      if (failure.lacksCommand() || SHELL_OFF.matcher(failure.reason()).find()) {
        throw Failure.unsupported(
            "The server lacks adb_shell.",
            "On your own Appium, start it with --allow-insecure uiautomator2:adb_shell.");
      }
      // The driver repeats adb's whole command line before what the command said.
      String[] said = failure.reason().split("StdErr: ", 2);
      throw said.length > 1 && !said[1].isBlank() ? shellError(said[1]) : failure;
    }
  }

  /** The package or bundle id of the app in front. */
  public Optional<String> foregroundApp() {
    if (driver.isEmpty() && platform == Platform.ANDROID) {
      return FOCUSED_APP
          .matcher(shell("dumpsys", List.of("window")))
          .results()
          .map(it -> it.group(1))
          .findFirst();
    }
    return platform() == Platform.IOS
        ? Json.text(mobile("activeAppInfo", Map.of()).path("bundleId"))
        : Json.text(mobile("getCurrentPackage", Map.of()));
  }

  /**
   * Returns a failure that concerns only one command, and throws one that would fail every command.
   */
  public static Failure unlessFatal(Failure failure) {
    rethrowIfFatal(failure);
    return failure;
  }

  /** Throws a failure after which it is no use to try another command. */
  public static void rethrowIfFatal(Failure failure) {
    if (failure.code() == ErrorCode.SESSION_GONE
        || failure.code() == ErrorCode.AUTH_FAILED
        || failure.code() == ErrorCode.TIMEOUT) {
      throw failure;
    }
  }

  /** The failure for a shell command that ran and printed this error. */
  public static Failure shellError(String output) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "The device's shell answered %s.".formatted(Json.quote(Texts.shorten(output.strip(), 400))),
        "Correct what it names.");
  }

  public static Failure unreadable(String command) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "The answer to %s is not in a form that Appium's drivers use.".formatted(command),
        "Send it with the raw step to see the answer.");
  }
}

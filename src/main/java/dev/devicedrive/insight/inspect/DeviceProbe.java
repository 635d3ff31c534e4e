package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.dialect.Driver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Asks a phone's driver for facts. Every command here is safe to send twice. */
public record DeviceProbe(Driver driver) {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./+-]+");
  private static final Pattern SHELL_OFF = Pattern.compile("(?i)adb_shell|relaxed.security");

  public Platform platform() {
    return driver.kind().device();
  }

  public JsonNode mobile(String command, Map<String, ?> arguments) {
    return driver
        .wire()
        .query("/execute/sync", Wire.script("mobile: " + command, Json.tree(arguments)));
  }

  /**
   * The output of a command on Android. Appium hands the arguments to adb as they are, and adb
   * joins them into one line for the device's shell, so each is quoted here.
   *
   * @throws Failure {@code UNSUPPORTED} where the server offers no shell
   */
  public String shell(String command, List<String> arguments) {
    try {
      JsonNode output =
          mobile(
              "shell",
              Map.of(
                  "command",
                  command,
                  "args",
                  arguments.stream().map(DeviceProbe::quoted).toList()));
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

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

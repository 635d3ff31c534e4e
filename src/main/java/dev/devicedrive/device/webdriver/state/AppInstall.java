package dev.devicedrive.device.webdriver.state;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.app.CommandFallback;
import java.time.Duration;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Has the server install a build that it can fetch. */
public final class AppInstall {
  private static final Duration TIMEOUT = Duration.ofMinutes(15);

  /** The words of adb, of iOS and of Appium for a build that they turned down or could not find. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i)INSTALL_(PARSE_)?FAILED|cannot install|MismatchedApplicationIdentifier|does not exist or is not accessible");

  private AppInstall() {}

  /** Whether a driver's error proves that nothing was installed. */
  public static boolean isRefusal(String reason) {
    return REFUSED.matcher(reason).find();
  }

  /** {@code androidOptions} are further arguments of Android's {@code mobile: installApp}. */
  public static void send(Wire wire, boolean ios, String app, ObjectNode androidOptions) {
    ObjectNode arguments =
        ios
            ? Json.object().put("app", app)
            : Json.object()
                .put("appPath", app)
                .setAll(androidOptions)
                .put("timeout", TIMEOUT.toMillis());
    new CommandFallback(wire)
        .send(
            "install an app",
            () -> wire.post("/execute/sync", Wire.script("mobile: installApp", arguments), TIMEOUT),
            () ->
                wire.post(
                    "/appium/device/install_app", Json.object().put("appPath", app), TIMEOUT));
  }
}

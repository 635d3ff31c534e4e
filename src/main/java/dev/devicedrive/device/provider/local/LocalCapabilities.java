package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ChildProcess;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.provider.StartRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The capabilities of a session on a local device. They keep it on that device, and its ports on
 * loopback.
 */
final class LocalCapabilities {
  /** These would reach another device, or open a port to the network. */
  private static final List<String> REFUSED =
      List.of("remoteAdbHost", "adbPort", "adbListenAllNetwork");

  private static final Pattern OPEN_CHROMEDRIVER = Pattern.compile("(?i)(allowed|whitelisted)-ips");
  private static final String OWN_SERVER =
      "Leave it out, or run Appium yourself and set DEVICE_DRIVE_WEBDRIVER_URL.";

  private LocalCapabilities() {}

  /**
   * What the request asks for, checked before anything is installed or booted.
   *
   * @param files resolves the name of a user's file
   */
  static Capabilities checked(
      Device device, AppiumDriverPin driver, StartRequest request, Function<String, Path> files) {
    String udid = device.udid();
    Capabilities wanted = Capabilities.of(device, request);
    for (String name : REFUSED) {
      if (wanted.has(name)) {
        throw Failure.badInput(name + " cannot be set for a local device.", OWN_SERVER);
      }
    }
    if (OPEN_CHROMEDRIVER
        .matcher(wanted.toJson().path("appium:chromedriverArgs").toString())
        .find()) {
      throw Failure.badInput(
          "chromedriverArgs would open chromedriver to the network.", OWN_SERVER);
    }
    if (!wanted.text("automationName").orElse("").equalsIgnoreCase(driver.automationName)) {
      throw Failure.badInput(
          "automationName must be %s for this local device.".formatted(driver.automationName),
          OWN_SERVER);
    }
    if (wanted
        .text("avd")
        .filter(avd -> !avd.replaceFirst("^@", "").equalsIgnoreCase(device.avd()))
        .isPresent()) {
      throw Failure.badInput(
          "avd names another device than %s.".formatted(Json.quote(udid)),
          "Leave avd out, and pass the emulator's name as udid.");
    }
    if (driver == AppiumDriverPin.IOS && device.virtual()) {
      wanted = wanted.pinned("wdaBindingIP", "127.0.0.1", udid);
    }
    return StartLocale.apply(
        withAppFile(AppLaunch.prepare(wanted.without("avd"), request.reset(), files), files),
        request.locale());
  }

  /**
   * Adds what is known once the device runs, and the ports and folder that let sessions run side by
   * side.
   *
   * @param appiumPort where this session's Appium listens
   * @param folder the device's own
   */
  static Capabilities on(Device running, Capabilities wanted, int appiumPort, Path folder)
      throws IOException {
    Capabilities placed =
        wanted
            .with("udid", running.udid())
            .withDefault("platformVersion", running.platformVersion());
    if (!AppLaunch.isIos(placed)) {
      return placed.withDefault("systemPort", ChildProcess.freePort());
    }
    // The driver's minute for WebDriverAgent's launch includes its build, which starts from nothing
    // on each device.
    placed =
        placed
            .withDefault("wdaLaunchTimeout", Duration.ofMinutes(4).toMillis())
            .withDefault("wdaLocalPort", ChildProcess.freePort())
            .withDefault("derivedDataPath", folder.resolve("DerivedData").toString());
    if (!running.virtual()) {
      return placed.withDefault("mjpegServerPort", ChildProcess.freePort());
    }
    // On a simulator, WebDriverAgent streams the screen on every interface of the Mac, whatever
    // wdaBindingIP says. Given a port that is taken, it goes on without the stream.
    // Unless isHeadless matches what shows, the driver restarts the simulator or quits its window.
    return placed
        .withDefault("mjpegServerPort", appiumPort)
        .withDefault("isHeadless", !AppleTooling.showsSimulatorWindows());
  }

  static long number(Capabilities wanted, String name) {
    return wanted.text(name).flatMap(text -> Json.number(Json.tree(text))).orElse(0L);
  }

  private static Capabilities withAppFile(Capabilities wanted, Function<String, Path> files) {
    String app = wanted.text("app").orElse("");
    if (app.isEmpty() || app.matches("(?is)https?://.*")) {
      return wanted;
    }
    if (!Files.exists(files.apply(app))) {
      throw Failure.badInput(
          "There is no app at %s.".formatted(Json.quote(files.apply(app).toString())),
          "Pass a file, an http(s) URL, or the id of an installed app.");
    }
    return wanted.with("app", files.apply(app).toAbsolutePath().toString());
  }
}

package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Capabilities.Opened;
import dev.devicedrive.device.provider.StartLocale;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.device.webdriver.state.PhoneState;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * Opens a session that changes a phone's locale. The drivers change it before the first command and
 * never change it back, so a short session without an app reads the phone's own locale first.
 */
record LocaleChange(Hub hub, Redactor redactor, Time time, Progress progress) {
  private static final List<String> OF_THE_APP =
      List.of(
          "app",
          "appPackage",
          "appActivity",
          "bundleId",
          "browserName",
          "autoWebview",
          "otherApps",
          "language",
          "locale",
          "localeScript");

  /** {@code onGrid} says that the hub may send two equal requests to different devices. */
  Opened open(Capabilities wanted, boolean onGrid, Function<Capabilities, Opened> start) {
    boolean phone = wanted.has("platformName") && AppLaunch.mayBePhone(wanted);
    if (!phone || AppLaunch.isRealIphone(wanted.text("udid").orElse(""))) {
      return start.apply(wanted);
    }
    progress.report("Reading the device's locale");
    Capabilities bare = wanted.with("noReset", true).with("fullReset", false);
    for (String name : OF_THE_APP) {
      bare = bare.without(name);
    }
    Opened first;
    try {
      first = bare.open(hub, redactor);
    } catch (DriverFailure refusal) {
      if (refusal.code() == ErrorCode.OUTCOME_UNKNOWN) {
        throw refusal;
      }
      // Some clouds make no session without an app.
      return start.apply(wanted);
    }
    Optional<String> before = CleanupRetry.uncancelled(() -> PhoneState.locale(first.wire()));
    Optional<Failure> left = CleanupRetry.on(time, first.wire()::delete);
    if (left.isPresent()) {
      throw left.get().at("The session that read the locale did not end");
    }
    Cancelled.check();
    String udid = onGrid ? udidOf(first) : "";
    try {
      Opened opened = start.apply(wanted.withDefault("udid", udid));
      before
          .filter(tag -> udidOf(opened).equals(udidOf(first)))
          .ifPresent(tag -> opened.granted().put(StartLocale.BEFORE, tag));
      return opened;
    } catch (Failure failure) {
      // A start can fail after the driver has changed the locale.
      if (failure.code() != ErrorCode.OUTCOME_UNKNOWN && before.isPresent()) {
        putBack(
            StartLocale.onPhone(
                bare.withDefault("udid", udid), Locale.forLanguageTag(before.get())));
      }
      throw failure;
    }
  }

  private void putBack(Capabilities original) {
    CleanupRetry.uncancelled(() -> Optional.of(original.open(hub, redactor)))
        .ifPresent(opened -> CleanupRetry.on(time, opened.wire()::delete));
  }

  private static String udidOf(Opened opened) {
    return DeviceFromCapabilities.text(opened.granted(), "udid", "deviceUDID");
  }
}

package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.provider.AppLaunch;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Capabilities.Opened;
import dev.devicedrive.device.provider.StartRequest;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.device.webdriver.app.AndroidControls;
import dev.devicedrive.device.webdriver.app.CommandFallback;
import dev.devicedrive.device.webdriver.state.AppInstall;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * Creates a session on the build that was given, without erasing the app's data. Under {@code
 * noReset} Appium's drivers install nothing over an installed app, whatever {@code
 * enforceAppInstall} says. So the session starts without launching the app, and the build is
 * installed in it.
 */
public record BuildInstall(Hub hub, Redactor redactor, Time time, Progress progress) {

  private static final Duration LAUNCH_TIMEOUT = Duration.ofSeconds(20);
  private static final Duration POLL = Duration.ofMillis(200);

  /**
   * What the server itself can fetch: a URL or a path. Any other name, such as {@code bs://…}, is a
   * cloud's or a driver's own, and is left to it.
   */
  public static final Pattern FETCHABLE =
      Pattern.compile(
          "https?://.*|(?![a-z][a-z0-9+.-]+:).*(?:[/\\\\].*|\\.(?:apks?|ipa|app|zip))",
          Pattern.CASE_INSENSITIVE);

  /**
   * The errors of Android and iOS for a build that cannot be installed until the old one is
   * removed.
   */
  private static final Pattern INCOMPATIBLE =
      Pattern.compile("DOWNGRADE|UPDATE_INCOMPATIBLE|CERTIFICATES|MismatchedApplicationIdentifier");

  /** Android's capabilities that shape the launch, which only the driver knows how to honour. */
  private static final List<String> LAUNCH_OPTIONS =
      List.of(
          "appActivity",
          "appWaitActivity",
          "intentAction",
          "intentCategory",
          "intentFlags",
          "optionalIntentArguments",
          "userProfile",
          "autoWebview");

  /** {@code onGrid} says that the hub may send two equal requests to different devices. */
  public Opened open(Capabilities wanted, StartRequest request, boolean onGrid) {
    return request.locale() == null
        ? open(wanted, onGrid)
        : new LocaleChange(hub, redactor, time, progress)
            .open(wanted, onGrid, pinned -> open(pinned, onGrid));
  }

  private Opened open(Capabilities wanted, boolean onGrid) {
    if (!isNeeded(wanted)) {
      return wanted.open(hub, redactor);
    }
    Opened first = wanted.with("autoLaunch", false).without("autoWebview").open(hub, redactor);
    try {
      install(first.wire(), wanted);
      if (wanted.is("autoLaunch", false) || launch(first, wanted)) {

        return first;
      }
    } catch (RuntimeException | Error e) {
      CleanupRetry.on(time, first.wire()::delete);
      throw e;
    }
    // XCUITest names no bundle id, and sees a crash only in an app that a session's start launched.
    Optional<Failure> left = CleanupRetry.on(time, first.wire()::delete);
    if (left.isPresent()) {
      throw left.get().at("The session that installed the build did not end");
    }
    Cancelled.check();
    String udid = onGrid ? DeviceFromCapabilities.text(first.granted(), "udid", "deviceUDID") : "";
    return wanted.withDefault("udid", udid).open(hub, redactor);
  }

  private static boolean isNeeded(Capabilities wanted) {
    return AppLaunch.mayBePhone(wanted)
        && wanted.is("noReset", true)
        && wanted.is("enforceAppInstall", true)
        && wanted.text("app").filter(FETCHABLE.asMatchPredicate()).isPresent();
  }

  private void install(Wire wire, Capabilities wanted) {
    progress.report("Installing the build");
    String app = wanted.text("app").orElseThrow();
    ObjectNode options =
        Json.object()
            .put("grantPermissions", wanted.is("autoGrantPermissions", true))
            .put("allowTestPackages", wanted.is("allowTestPackages", true));
    try {
      AppInstall.send(wire, AppLaunch.isIos(wanted), app, options);
    } catch (Failure failure) {
      // A server without either command is not one of those drivers, and installs by itself.
      if (failure.code() != ErrorCode.UNSUPPORTED) {
        throw notInstalled(failure);
      }
    }
  }

  private static Failure notInstalled(Failure failure) {
    String reason = failure instanceof DriverFailure said ? said.reason() : failure.getMessage();
    return new Failure(
        failure.code() == ErrorCode.AUTH_FAILED ? failure.code() : ErrorCode.UPSTREAM_ERROR,
        "The build was not installed, so no session is open. Nothing was erased. " + reason,
        INCOMPATIBLE.matcher(reason).find()
            ? "A lower version, or another or no signature, needs reset, which erases the app's data; ask the user first."
            : "Correct what the message names, then start again.",
        failure);
  }

  /** Launches an Android app afresh; false, with nothing sent, where a new session must do it. */
  private boolean launch(Opened opened, Capabilities wanted) {
    String id = DeviceFromCapabilities.text(opened.granted(), "appPackage");
    if (id.isEmpty() || LAUNCH_OPTIONS.stream().anyMatch(wanted::has)) {
      return false;
    }
    AndroidControls phone =
        new AndroidControls(opened.wire(), new CommandFallback(opened.wire()), false);
    phone.terminateApp(id);
    Optional<String> before = phone.appInFront().filter(front -> !front.equals(id));
    phone.launchApp(id);
    // The command returns before the app shows, and the first screen must not be the launcher's.
    Deadline deadline = Deadline.after(time, LAUNCH_TIMEOUT);
    while (before.isPresent() && phone.appInFront().equals(before) && !deadline.passed()) {
      deadline.pause(POLL);
    }
    return true;
  }
}

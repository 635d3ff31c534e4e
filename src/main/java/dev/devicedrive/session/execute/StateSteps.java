package dev.devicedrive.session.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.state.AppInstall;
import dev.devicedrive.device.webdriver.state.DeviceState;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.BackgroundAppStep;
import dev.devicedrive.step.ClearAppStep;
import dev.devicedrive.step.InstallAppStep;
import dev.devicedrive.step.SetClipboardStep;
import dev.devicedrive.step.SetPermissionStep;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Carries out the steps that change the device and not its screen: its settings, apps and
 * clipboard.
 */
final class StateSteps {
  private static final Pattern BUILD = Pattern.compile("(?is).*\\.(apks?|aab|ipa|zip|app)");

  private final StepExecution execution;
  private final StepContext context;

  StateSteps(StepExecution execution) {
    this.execution = execution;
    this.context = execution.context();
  }

  /** Runs the work, and waits for the screen that follows. */
  void change(Consumer<DeviceState> work) {
    context.setup().change(context.driver(), work);
    execution.finish(SettleWait.FULL);
  }

  void setPermission(SetPermissionStep step) {
    if (!isBrowser() && (context.driver().kind().browser() || context.watch().appId().isEmpty())) {
      throw Failure.unsupported(
          "On a phone a permission belongs to an app, and this session has none under test.",
          "Launch the app first. In a phone's browser, answer the page's prompt.");
    }
    context
        .setup()
        .change(
            context.driver(),
            state -> state.setPermission(context.watch().appId(), step.name(), step.granted()));
    finishWithAppPerhapsStopped();
  }

  void setClipboard(SetClipboardStep step) {
    boolean secret = step.secret().isPresent();
    String text = step.secret().map(name -> Typing.valueOf(name, context)).orElseGet(step::text);
    if (secret) {
      // A phone's driver takes it in this form, and may repeat that in an error.
      context.redactor().add(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    }
    change(state -> execution.typing(null, text, secret, () -> state.setClipboard(text, secret)));
  }

  void getClipboard() {
    execution.answer(Json.tree(state().clipboard()));
    execution.settle(SettleWait.NONE);
  }

  void installApp(InstallAppStep step) {
    if (isBrowser()) {
      throw Failure.unsupported(
          "A browser has no apps.", "Use openUrl, or start a session on a phone.");
    }
    String build =
        step.isRemote()
            ? step.path()
            : context
                .setup()
                .referenceTo(build(step.path()), context.keepingAlive(execution.progress()));
    execution.progress().report("Installing the build");
    install(build);
    finishWithAppPerhapsStopped();
  }

  void clearApp(ClearAppStep step) {
    state().clearApp(step.appId().orElseGet(() -> isBrowser() ? "" : sessionsApp()));
    finishWithAppPerhapsStopped();
  }

  void backgroundApp(BackgroundAppStep step) {
    if (!state().background(() -> context.pause(Duration.ofMillis(step.millis())))) {
      throw new Failure(
          ErrorCode.APP_CRASHED,
          "The app died in the background: it crashed, or the system ended it.",
          "Tell the user. launchApp starts it again.");
    }
    execution.finish(SettleWait.FULL);
  }

  private Path build(String name) {
    Path build = context.setup().files().visible(name);
    if (!BUILD.matcher(build.toString()).matches()) {
      throw Failure.badInput(
          Json.quote(name) + " is not named as a build is. Nothing was sent.",
          "Give an .apk, .ipa, .app or .zip.");
    }
    return build;
  }

  private void install(String build) {
    try {
      AppInstall.send(
          context.driver().wire(),
          context.driver().kind().device() == Platform.IOS,
          build,
          Json.object().put("allowTestPackages", true));
    } catch (DriverFailure failure) {
      throw AppInstall.isRefusal(failure.reason())
          ? new Failure(
              ErrorCode.UPSTREAM_ERROR,
              "The build was not installed. " + failure.reason(),
              "Correct what the message names. A server on another machine needs a URL as path.",
              failure)
          : failure;
    }
  }

  /** Data is never erased on a guess, such as that of the app which happened to be in front. */
  private String sessionsApp() {
    boolean named =
        Stream.of("app", "appPackage", "bundleId")
            .flatMap(name -> Stream.of("appium:" + name, "kobiton:" + name))
            .anyMatch(context.handle().requested()::has);
    if (!named || context.watch().appId().isEmpty()) {
      throw Failure.badInput(
          "The session was started with no app, so it is not known whose data to erase.",
          "Give the app's id as text.");
    }
    return context.watch().appId();
  }

  private void finishWithAppPerhapsStopped() {
    String appId = context.watch().appId();
    if (!appId.isEmpty()
        && context.setup().phone().filter(phone -> phone.hasStopped(appId)).isPresent()) {
      context.watch().stoppedOnPurpose();
      if (context.driver().kind().device() == Platform.IOS) {
        // WebDriverAgent takes any end of its app for a crash, unless it was asked for it.
        context.driver().controls().terminateApp(appId);
      }
      execution.hint("The app is not running now. launchApp %s starts it.".formatted(appId));
    }
    execution.finish(SettleWait.FULL);
  }

  private DeviceState state() {
    return context.setup().stateOf(context.driver());
  }

  private boolean isBrowser() {
    return context.driver().kind().device() == Platform.WEB;
  }
}

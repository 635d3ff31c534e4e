package dev.devicedrive.session.crash;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.session.crash.AppUnderTest.State;
import dev.devicedrive.session.log.SessionLogs;
import dev.devicedrive.step.LaunchAppStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.TerminateAppStep;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows the app under test through a session's steps and readings. It asks the device about the
 * app only when something else has come to the front, or the driver cannot read the screen.
 */
public final class AppWatch {
  private final Driver driver;
  private final SessionFolder folder;
  private final SessionLogs logs;
  private final boolean named;
  private AppUnderTest app;
  private AppUnderTest stored;
  private Departure departure = Departure.NONE;
  private Front front = Front.UNKNOWN;
  private @Nullable Crash unreported;
  private @Nullable Crash reported;

  /** The app that has the screen, and whether it shows the home screen or an error dialog. */
  private record Front(String appId, boolean home, boolean errorDialog) {
    static final Front UNKNOWN = new Front("", false, false);
  }

  public AppWatch(Driver driver, SessionHandle handle, SessionFolder folder, SessionLogs logs) {
    this.driver = driver;
    this.logs = logs;
    this.folder = folder;
    Platform device = driver.kind().device();
    this.named = AppUnderTest.namedIn(handle, device).isPresent();
    this.app =
        folder
            .appUnderTest()
            .flatMap(AppUnderTest::fromJson)
            .orElseGet(() -> AppUnderTest.atStart(handle, device));
    this.stored = app;
  }

  /** Called when the step has sent an action, before the screen is read again. */
  public void acted(Step step) {
    departure = Departure.of(step);
    forgetEarlierStops();
    if (step instanceof TerminateAppStep stop && stop.appId().equals(app.id())) {
      app = app.in(State.STOPPED);
    } else if (step instanceof LaunchAppStep launch && mayBeTested(launch.appId())) {
      app = app.using(launch.appId());
      front = Front.UNKNOWN;
      departure = Departure.NONE;
    }
  }

  /** The id of the app under test; empty until it is known. */
  public String appId() {
    return app.id();
  }

  /** Called when a step that may stop the app has done so. */
  public void stoppedOnPurpose() {
    app = app.in(State.STOPPED);
  }

  /** Called when a step, or a reading between steps, is over. */
  public void finished() {
    departure = Departure.NONE;
    if (!app.equals(stored)) {
      folder.writeAppUnderTest(Json.tree(app));
      stored = app;
    }
  }

  /** Called with each screen that the session settles on. */
  public void saw(Screen screen) {
    if (screen.platform() == Platform.WEB || screen.app().isEmpty()) {
      // A page, or an older iOS source, names no app. That it can be read shows that the app runs.
      app = app.state() == State.CRASHED ? app.in(State.IN_USE) : app;
      return;
    }
    Front before = front;
    Optional<Crash> dialog = SystemScreens.errorDialog(screen, app.id());
    front = new Front(screen.app(), SystemScreens.isHome(screen), dialog.isPresent());
    forgetEarlierStops();
    if (dialog.isPresent()) {
      // The dialog has no app's id. Unless the log names another app, it is taken for that of the
      // app that was in use or starting.
      if ((app.state() == State.IN_USE || before.home()) && !logs.lastStopIsAnotherApps()) {
        found(dialog.get());
      }
    } else if (app.candidates().contains(screen.app())
        || (app.id().isEmpty() && mayBeTested(screen.app()))) {
      app = app.using(screen.app());
    } else if (app.state() == State.IN_USE
        && (!front.equals(before) || departure != Departure.NONE)) {
      lostTheFront(before);
    }
  }

  /**
   * Called when the screen could not be read.
   *
   * @return whether a web view died with its app, so that the native screen is to be read instead
   */
  public boolean couldNotRead(Failure failure) {
    boolean inPage = driver.platform() == Platform.WEB;
    boolean crashed = failure.code() == ErrorCode.APP_CRASHED;
    // A web view that has gone is answered for in many ways, even as a session that has gone.
    boolean mayBeDead =
        failure instanceof DriverFailure
            && !app.id().isEmpty()
            && (inPage || !(crashed || failure.code() == ErrorCode.SESSION_GONE));
    if (mayBeDead && inPage && app.state() == State.STOPPED) {
      return driver.leavePage();
    }
    if (mayBeDead && app.state() == State.IN_USE && hasDied()) {
      found(new Crash(Crash.Sign.NOT_RUNNING, app.id()));
      return inPage && driver.leavePage();
    }
    if (crashed && app.state() != State.CRASHED) {
      found(
          inPage
              ? new Crash(Crash.Sign.TAB_CRASHED, "")
              : new Crash(Crash.Sign.NOT_RUNNING, app.id()));
    }
    return false;
  }

  /** Asks the device about an app that is in use behind something else, such as a share sheet. */
  public void askIfHidden() {
    if (isHidden() && app.state() == State.IN_USE && hasDied()) {
      found(new Crash(Crash.Sign.NOT_RUNNING, app.id()));
    }
  }

  /**
   * Whether the screen can show that something is gone. The home screen lacks everything, so it
   * counts only where a step left the app on purpose, and the app still runs.
   */
  public boolean canShowAbsence() {
    askIfHidden();
    return unreported == null
        && !(isHidden() && front.home() && (app.state() != State.LEFT || hasDied()));
  }

  /** Whether Android's dialog for a crashed or a frozen app hides the screen. */
  public boolean showsErrorDialog() {
    return front.errorDialog();
  }

  private void forgetEarlierStops() {
    if (!front.errorDialog()) {
      logs.forgetLastStop();
    }
  }

  private boolean isHidden() {
    return !app.id().isEmpty() && !front.appId().isEmpty() && !front.appId().equals(app.id());
  }

  /** A crash that no reply has told of yet. */
  public Optional<Failure> newCrash() {
    logs.takeNewStop()
        .ifPresent(
            kind ->
                found(
                    new Crash(
                        kind == AppProblem.Kind.ANR
                            ? Crash.Sign.ANR_LOGGED
                            : Crash.Sign.CRASH_LOGGED,
                        app.id())));
    return Optional.ofNullable(unreported).map(Crash::toFailure);
  }

  /** As {@link #newCrash}, for the caller that will tell of it. Steps can then go on. */
  public Optional<Failure> reportCrash() {
    Optional<Failure> failure = newCrash();
    Crash crash = unreported;
    if (crash == null || failure.isEmpty()) {
      return Optional.empty();
    }
    reported =
        new Crash(
            crash.sign(),
            crash.appId(),
            logs.causeOfCrash(crash.kind(), failure.get().getMessage()).orElse(""));
    unreported = null;
    app = app.in(State.CRASHED);
    return lastingCrash();
  }

  public SessionLogs.App forLogs() {
    return new SessionLogs.App(app.id(), app.state() == State.IN_USE, unreported != null);
  }

  /** The crash that was told of, until the app is back or is stopped on purpose. */
  public Optional<Failure> lastingCrash() {
    return app.state() != State.CRASHED
        ? Optional.empty()
        : Optional.of(
            Objects.requireNonNullElse(reported, new Crash(Crash.Sign.NOT_RUNNING, app.id()))
                .toFailure());
  }

  private void lostTheFront(Front before) {
    Optional<Boolean> running = driver.controls().isRunning(app.id());
    boolean wasShowing =
        before.appId().equals(app.id())
            || (SystemScreens.isSystemApp(before.appId()) && !before.home());
    if (running.equals(Optional.of(false))) {
      if (departure == Departure.STOPS) {
        app = app.in(State.STOPPED);
      } else {
        found(new Crash(Crash.Sign.NOT_RUNNING, app.id()));
      }
    } else if (departure != Departure.NONE) {
      // A link can raise a prompt of the app's own, which the app is still behind.
      boolean prompt = SystemScreens.isSystemApp(front.appId()) && !front.home();
      app = prompt ? app : app.in(State.LEFT);
    } else if (running.isEmpty() && front.home() && wasShowing) {
      found(new Crash(Crash.Sign.VANISHED, app.id()));
    }
  }

  /** False also where the device does not say. */
  private boolean hasDied() {
    return !driver.controls().isRunning(app.id()).orElse(true);
  }

  private boolean mayBeTested(String appId) {
    return named ? appId.equals(app.id()) : !SystemScreens.isSystemApp(appId);
  }

  private void found(Crash crash) {
    unreported = Objects.requireNonNullElse(unreported, crash);
  }
}

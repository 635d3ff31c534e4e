package dev.devicedrive.session;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.session.execute.StepContext;
import java.util.Optional;

/** Checks between steps, and after the last, whether the app under test has crashed. */
public final class SessionCrashes {
  private final LockedSession session;
  private final AppWatch watch;
  private final Platform device;

  SessionCrashes(LockedSession session, StepContext context) {
    this.session = session;
    this.watch = context.watch();
    this.device = context.driver().kind().device();
  }

  /** A crash that has been seen, and that the next step or look will fail with. */
  public Optional<Failure> newCrash() {
    return watch.newCrash();
  }

  /** Fetches the log, once for a whole call, and returns a crash that no step has failed with. */
  public Optional<Failure> afterCall() {
    if (!session.session().isOpen()) {
      return Optional.empty();
    }
    if (session.deviceAnswers()) {
      session.logs().fetchOnce();
    }
    Optional<Failure> crash = watch.reportCrash();
    watch.finished();
    return crash;
  }

  /** For a replay, which no crash may pass: throws one that was seen during or between steps. */
  public void failIfCrashed() {
    Optional<Failure> crash = watch.reportCrash().or(watch::lastingCrash);
    if (crash.isPresent()) {
      throw crash.get();
    }
  }

  /** As {@link #failIfCrashed}, after giving the last action time to crash the app. */
  public void failIfCrashesLate() {
    if (device != Platform.WEB) {
      session.logs().awaitLateEffects();
    }
    session.look();
    watch.askIfHidden();
    session.logs().fetchCurrent();
    failIfCrashed();
  }

  /** Whether the home screen shows, though no step sent the app to the background. */
  public boolean appHasClosed() {
    return !watch.canShowAbsence();
  }
}

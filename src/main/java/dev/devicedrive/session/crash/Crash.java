package dev.devicedrive.session.crash;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.AppProblem;

/**
 * The end of the app under test, and how that is known.
 *
 * @param appId empty for a browser's tab, and where the session has not learned its app
 * @param cause the first line that a log has of it, or empty
 */
record Crash(Sign sign, String appId, String cause) {
  enum Sign {
    NOT_RUNNING,
    CRASH_DIALOG,
    NOT_RESPONDING_DIALOG,
    /** The home screen took its place unasked, and the server does not say whether it runs. */
    VANISHED,
    TAB_CRASHED,
    /** Only the log shows it, since Android may start the app again at once. */
    CRASH_LOGGED,
    ANR_LOGGED
  }

  Crash(Sign sign, String appId) {
    this(sign, appId, "");
  }

  AppProblem.Kind kind() {
    return sign == Sign.NOT_RESPONDING_DIALOG || sign == Sign.ANR_LOGGED
        ? AppProblem.Kind.ANR
        : AppProblem.Kind.CRASH;
  }

  Failure toFailure() {
    String app = appId.isEmpty() ? "The app" : "The app " + Json.quote(appId);
    String message =
        switch (sign) {
          case NOT_RUNNING -> app + " crashed: it is no longer running.";
          case CRASH_DIALOG -> app + " crashed: Android shows its crash dialog.";
          case NOT_RESPONDING_DIALOG ->
              app + " stopped responding: Android shows its dialog for that.";
          case VANISHED ->
              app + " closed by itself, and this server cannot say whether it still runs.";
          case TAB_CRASHED -> "The browser's tab crashed.";
          case CRASH_LOGGED -> app + " crashed, as the device's log shows.";
          case ANR_LOGGED -> app + " stopped responding, as the device's log shows.";
        };
    String recovery =
        switch (sign) {
          case NOT_RUNNING, VANISHED, CRASH_LOGGED, ANR_LOGGED -> "launchApp starts the app again.";
          case CRASH_DIALOG, NOT_RESPONDING_DIALOG ->
              "To go on, tap a button of the dialog, then launchApp. If it names another app, only close it.";
          case TAB_CRASHED ->
              "The driver cannot reload that tab: end the session with control, and start another.";
        };
    return new Failure(
        ErrorCode.APP_CRASHED,
        cause.isEmpty() ? message : message + " Logged: " + Json.quote(cause),
        "Tell the user which step came before. " + recovery);
  }
}

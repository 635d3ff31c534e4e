package dev.devicedrive.session.crash;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;

/**
 * The end of the app under test, and how that is known.
 *
 * @param appId empty for a browser's tab, and where the session has not learned its app
 */
record Crash(Sign sign, String appId) {
  enum Sign {
    NOT_RUNNING,
    CRASH_DIALOG,
    NOT_RESPONDING_DIALOG,
    /** The home screen took its place unasked, and the server does not say whether it runs. */
    VANISHED,
    TAB_CRASHED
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
        };
    String recovery =
        switch (sign) {
          case NOT_RUNNING, VANISHED -> "launchApp starts the app again.";
          case CRASH_DIALOG, NOT_RESPONDING_DIALOG ->
              "To go on, tap a button of the dialog, then launchApp. If it names another app, only close it.";
          case TAB_CRASHED ->
              "The driver cannot reload that tab: end the session with control, and start another.";
        };
    return new Failure(
        ErrorCode.APP_CRASHED, message, "Tell the user which step came before. " + recovery);
  }
}

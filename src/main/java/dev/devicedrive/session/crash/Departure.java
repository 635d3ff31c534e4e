package dev.devicedrive.session.crash;

import dev.devicedrive.step.BackStep;
import dev.devicedrive.step.Key;
import dev.devicedrive.step.KeyStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.Trait;
import java.util.regex.Pattern;

/** Whether a step is meant to take the app off the screen. */
public enum Departure {
  /** The app should stay, or open something over itself. */
  NONE,
  /** The app may go to the background, where it must still run. */
  LEAVES,
  /** The app's process may end. */
  STOPS;

  /** What a driver's command is called, as a path or a script, if it can end an app. */
  public static final Pattern STOPPING_COMMAND =
      Pattern.compile(
          "(?i)(terminate|kill|close|remove|install|clear)_?app|app/(close|reset)|shell|permission");

  public static Departure of(Step step) {
    if (step instanceof RawStep raw) {
      String command = raw.path() + " " + raw.body().path("script").asString("");
      return STOPPING_COMMAND.matcher(command).find() ? STOPS : LEAVES;
    }
    if (step.has(Trait.MAY_STOP_APP)) {
      return STOPS;
    }
    boolean leaves =
        step.has(Trait.LEAVES_APP)
            || step.has(Trait.STARTS_OR_STOPS_APP)
            || step instanceof OpenUrlStep
            || step instanceof BackStep
            || (step instanceof KeyStep press && press.key() == Key.BACK);
    return leaves ? LEAVES : NONE;
  }

  /** Whether the step starts or stops an app, after which an earlier crash would not show. */
  public static boolean hidesCrash(Step step) {
    return step.has(Trait.STARTS_OR_STOPS_APP) || step instanceof OpenUrlStep || of(step) == STOPS;
  }
}

package dev.devicedrive.session.read;

import java.time.Duration;

/** How long an action is given for its change to begin before the screen counts as unchanged. */
public enum SettleWait {
  /** For a screen on which nothing was done, and which only has to stop moving. */
  NONE(0),
  /** For what shows at once or not at all, such as typing and scrolling. */
  BRIEF(250),
  /** For what an app may answer late, such as a tap. */
  FULL(900);

  private final long millis;

  SettleWait(long millis) {
    this.millis = millis;
  }

  Duration grace() {
    return Duration.ofMillis(millis);
  }
}

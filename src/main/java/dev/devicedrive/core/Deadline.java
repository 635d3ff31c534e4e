package dev.devicedrive.core;

import java.time.Duration;
import java.time.Instant;

/** The moment at which a wait gives up. */
public record Deadline(Time time, Instant end) {
  public static Deadline after(Time time, Duration duration) {
    return new Deadline(time, time.now().plus(duration));
  }

  public boolean passed() {
    return !time.now().isBefore(end);
  }

  public Duration left() {
    Duration left = Duration.between(time.now(), end);
    return left.isNegative() ? Duration.ZERO : left;
  }

  /** Sleeps for the pause, or until the deadline if that comes first. */
  public void pause(Duration pause) {
    Duration left = left();
    time.sleep(left.compareTo(pause) < 0 ? left.plusMillis(1) : pause);
  }
}

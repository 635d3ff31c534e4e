package dev.devicedrive.testing;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.time.Instant;

/** A clock that moves only when something sleeps on it. */
public final class FakeTime implements Time {
  public static final Instant START = Instant.parse("2026-01-02T03:04:05Z");

  private Instant now = START;

  @Override
  public synchronized Instant now() {
    return now;
  }

  @Override
  public synchronized void sleep(Duration duration) {
    Cancelled.check();
    now = now.plus(duration);
  }

  public Duration elapsed() {
    return Duration.between(START, now());
  }
}

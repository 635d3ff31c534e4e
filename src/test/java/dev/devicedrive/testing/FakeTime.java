package dev.devicedrive.testing;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A clock that moves only when something sleeps on it. Repeated tasks run only when a test says so.
 */
public final class FakeTime implements Time {
  public static final Instant START = Instant.parse("2026-01-02T03:04:05Z");

  private final Map<Runnable, Duration> repeated = new ConcurrentHashMap<>();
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

  @Override
  public Runnable repeat(Duration pause, Runnable task) {
    repeated.put(task, pause);
    return () -> repeated.remove(task);
  }

  /** Lets time pass second by second, and runs each repeated task on this thread when it is due. */
  public void pass(Duration duration) {
    for (long second = 1; second <= duration.toSeconds(); second++) {
      sleep(Duration.ofSeconds(1));
      long passed = second;
      repeated.forEach(
          (task, pause) -> {
            if (passed % pause.toSeconds() == 0) {
              task.run();
            }
          });
    }
  }

  /** Runs each repeated task once, now. */
  public void runRepeated() {
    repeated.keySet().forEach(Runnable::run);
  }

  public Duration elapsed() {
    return Duration.between(START, now());
  }
}

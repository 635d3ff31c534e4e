package dev.devicedrive.core;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The clock and the only way to wait, so that tests can control both. */
public interface Time {
  Time SYSTEM =
      new Time() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public void sleep(Duration duration) {
          try {
            Thread.sleep(Math.max(0, duration.toMillis()));
          } catch (InterruptedException e) {
            throw new Cancelled();
          }
        }
      };

  Instant now();

  /** Waits, or throws {@link Cancelled} when the call is cancelled. */
  void sleep(Duration duration);

  /**
   * Runs the task again and again with this pause before each run, on a thread that never keeps the
   * process alive.
   *
   * @return stops it, without interrupting a run that is under way
   */
  default Runnable repeat(Duration pause, Runnable task) {
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(Threads.named("timer"));
    var unused =
        timer.scheduleWithFixedDelay(
            task, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    return timer::shutdown;
  }
}

package dev.devicedrive.core;

import java.time.Duration;
import java.time.Instant;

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
}

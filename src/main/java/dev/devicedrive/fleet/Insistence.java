package dev.devicedrive.fleet;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Clean-up that a cancelled call must not skip. The thread's interrupt flag is put aside meanwhile,
 * and is set again afterwards.
 */
public final class Insistence {
  private static final int ATTEMPTS = 4;
  private static final Set<ErrorCode> PASSING =
      Set.of(ErrorCode.OUTCOME_UNKNOWN, ErrorCode.UPSTREAM_ERROR, ErrorCode.TIMEOUT);

  private Insistence() {}

  /** Tries something that does no harm twice until it works. Returns why it never did. */
  public static Optional<Failure> on(Time time, Runnable ending) {
    boolean cancelled = Thread.interrupted();
    try {
      for (int attempt = 1; ; ) {
        try {
          if (attempt > 1) {
            time.sleep(Duration.ofMillis(100L << (attempt - 2)));
          }
          ending.run();
          return Optional.empty();
        } catch (Cancelled e) {
          Thread.interrupted();
          cancelled = true;
        } catch (Failure failure) {
          if (attempt++ == ATTEMPTS || !PASSING.contains(failure.code())) {
            return Optional.of(failure);
          }
        }
      }
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A look-up whose failure must stop nothing; empty where it found nothing or failed. */
  public static <T> Optional<T> uncancelled(Supplier<Optional<T>> lookUp) {
    boolean cancelled = Thread.interrupted();
    try {
      while (true) {
        try {
          return lookUp.get();
        } catch (Cancelled e) {
          Thread.interrupted();
          cancelled = true;
        }
      }
    } catch (Failure notKnown) {
      return Optional.empty();
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

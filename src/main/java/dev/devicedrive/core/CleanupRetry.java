package dev.devicedrive.core;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Clean-up that a cancelled call must not skip. The thread's interrupt flag is cleared while it
 * runs, and restored afterwards.
 */
public final class CleanupRetry {
  private static final int ATTEMPTS = 4;
  private static final Set<ErrorCode> TRANSIENT =
      Set.of(ErrorCode.OUTCOME_UNKNOWN, ErrorCode.UPSTREAM_ERROR, ErrorCode.TIMEOUT);

  private CleanupRetry() {}

  /**
   * Runs an action that is safe to repeat, retrying transient failures. Returns the last failure,
   * or empty on success.
   */
  public static Optional<Failure> on(Time time, Runnable action) {
    for (int attempt = 1; ; attempt++) {
      int failed = attempt - 1;
      try {
        return despiteCancel(
            () -> {
              if (failed > 0) {
                time.sleep(Duration.ofMillis(100L << (failed - 1)));
              }
              action.run();
              return Optional.empty();
            });
      } catch (Failure failure) {
        if (attempt == ATTEMPTS || !TRANSIENT.contains(failure.code())) {
          return Optional.of(failure);
        }
      }
    }
  }

  /** A look-up whose failure must stop nothing; empty where it found nothing or failed. */
  public static <T> Optional<T> uncancelled(Supplier<Optional<T>> lookUp) {
    try {
      return despiteCancel(lookUp);
    } catch (Failure notKnown) {
      return Optional.empty();
    }
  }

  /** Restarts the work whenever a cancellation interrupts it. */
  private static <T> T despiteCancel(Supplier<T> work) {
    boolean cancelled = Thread.interrupted();
    try {
      while (true) {
        try {
          return work.get();
        } catch (Cancelled e) {
          Thread.interrupted();
          cancelled = true;
        }
      }
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

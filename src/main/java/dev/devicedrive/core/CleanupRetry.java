package dev.devicedrive.core;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Clean-up that a cancelled call must not skip. The thread's interrupt flag is put aside meanwhile,
 * and is set again afterwards.
 */
public final class CleanupRetry {
  private static final int ATTEMPTS = 4;
  private static final Set<ErrorCode> PASSING =
      Set.of(ErrorCode.OUTCOME_UNKNOWN, ErrorCode.UPSTREAM_ERROR, ErrorCode.TIMEOUT);

  private CleanupRetry() {}

  /** Tries something that does no harm twice until it works. Returns why it never did. */
  public static Optional<Failure> on(Time time, Runnable ending) {
    for (int attempt = 1; ; attempt++) {
      int failed = attempt - 1;
      try {
        return despiteCancel(
            () -> {
              if (failed > 0) {
                time.sleep(Duration.ofMillis(100L << (failed - 1)));
              }
              ending.run();
              return Optional.empty();
            });
      } catch (Failure failure) {
        if (attempt == ATTEMPTS || !PASSING.contains(failure.code())) {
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

  /** Begins the work anew whenever a cancel cuts it off. */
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

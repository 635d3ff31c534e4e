package dev.devicedrive.session;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time use a session's device, and lets another stop that thread's commands.
 */
final class DeviceAccess {
  private final ReentrantLock lock = new ReentrantLock();
  private final Time time;
  private volatile Instant lastUse;

  /** Completes when the latest forced end has succeeded or failed; null where none is in force. */
  private final AtomicReference<@Nullable CompletableFuture<Void>> halt = new AtomicReference<>();

  DeviceAccess(Time time) {
    this.time = time;
    this.lastUse = time.now();
  }

  <T> T use(Supplier<T> work) {
    lock.lock();
    try {
      forgetPastHalt();
      return work.get();
    } finally {
      lastUse = time.now();
      lock.unlock();
    }
  }

  /** Runs upkeep, which does not count as a use, unless the device is in use or being stopped. */
  void ifFree(Runnable upkeep) {
    if (lock.tryLock()) {
      try {
        forgetPastHalt();
        if (halt.get() == null) {
          upkeep.run();
        }
      } finally {
        lock.unlock();
      }
    }
  }

  /** When the latest {@link #use} was over. */
  Instant lastUse() {
    return lastUse;
  }

  boolean isInUse() {
    return lock.isLocked();
  }

  /** Runs a forced end. Whoever is using the device sends nothing more, even if that end fails. */
  <T> T halting(Supplier<T> end) {
    CompletableFuture<Void> over = new CompletableFuture<>();
    halt.set(over);
    try {
      return end.get();
    } finally {
      over.complete(null);
    }
  }

  /** Throws on a thread that {@link #halting} has stopped. */
  void checkNotHalted() {
    if (haltOfThisThread().isPresent()) {
      throw new Failure(
          ErrorCode.SESSION_GONE,
          "terminateSession stopped this call, and nothing more was sent.",
          "Its reply says whether the session has ended. Start another with startSession.");
    }
  }

  /**
   * Makes a stopped thread wait for the forced end, so that it does not end the session its own
   * way.
   */
  void awaitHalt() {
    haltOfThisThread().ifPresent(CompletableFuture::join);
  }

  private Optional<CompletableFuture<Void>> haltOfThisThread() {
    return lock.isHeldByCurrentThread() ? Optional.ofNullable(halt.get()) : Optional.empty();
  }

  /** A forced end that failed does not stop the calls that come after it. */
  private void forgetPastHalt() {
    CompletableFuture<Void> latest = halt.get();
    if (lock.getHoldCount() == 1 && latest != null && latest.isDone()) {
      halt.compareAndSet(latest, null);
    }
  }
}

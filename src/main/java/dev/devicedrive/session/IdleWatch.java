package dev.devicedrive.session;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.webdriver.KeepAlive;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Looks after a session between calls: keeps its hub from dropping it, and ends it once the agent
 * has left it. It acts only while nobody uses the device, and stores no iteration.
 */
final class IdleWatch {
  private static final Duration USUAL_LIMIT = Duration.ofMinutes(30);

  private final DeviceAccess access;
  private final KeepAlive keepAlive;
  private final Runnable upkeep;
  private final Time time;
  private final BiConsumer<Outcome, String> end;
  private volatile Instant lastCall;
  private volatile Runnable stop = () -> {};

  /**
   * {@code upkeep} runs for as long as the session is kept alive. {@code end} ends the session, for
   * the reason given.
   */
  IdleWatch(
      DeviceAccess access,
      KeepAlive keepAlive,
      Runnable upkeep,
      Time time,
      BiConsumer<Outcome, String> end) {
    this.access = access;
    this.keepAlive = keepAlive;
    this.upkeep = upkeep;
    this.time = time;
    this.end = end;
    this.lastCall = time.now();
  }

  void start() {
    stop = time.repeat(keepAlive.interval(), () -> access.ifFree(this::check));
  }

  void stop() {
    stop.run();
  }

  /** Notes a call that names the session and does not use its device. */
  void noteCall() {
    lastCall = time.now();
  }

  private void check() {
    Duration unasked =
        Duration.between(Collections.max(List.of(access.lastUse(), lastCall)), time.now());
    // A longer timeout puts off the end and not the last read, so a cloud's bill still stops.
    Duration limit = Collections.max(List.of(USUAL_LIMIT, keepAlive.requestedPause()));
    if (unasked.compareTo(limit) >= 0) {
      end.accept(
          Outcome.IDLE,
          "No call used it for %d minutes, so it was ended to free the device and stop the bill."
              .formatted(limit.toMinutes()));
    } else if (unasked.compareTo(USUAL_LIMIT) < 0) {
      upkeep.run();
      try {
        keepAlive.sendIfDue();
      } catch (Failure gone) {
        end.accept(Outcome.GONE, gone.getMessage());
      }
    }
  }
}

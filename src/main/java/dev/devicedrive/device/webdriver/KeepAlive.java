package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.node.ObjectNode;

/**
 * The harmless read that keeps a hub from dropping a silent session. Clouds do that after 90
 * seconds to 10 minutes, whatever {@code newCommandTimeout} says.
 */
public final class KeepAlive {
  private static final long USUAL_SECONDS = 30;
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration GUARD_PAUSE = Duration.ofMillis(250);

  private final Wire wire;
  private final String path;
  private final Duration commandTimeout;

  /** {@code requested} are the session's capabilities. */
  public KeepAlive(Wire wire, boolean onKobiton, ObjectNode requested) {
    this.wire = wire;
    // Every W3C driver has /timeouts, but Kobiton does not document it. Neither touches a dialog.
    this.path = onKobiton ? "/orientation" : "/timeouts";
    this.commandTimeout =
        Duration.ofSeconds(
            Json.number(requested.path("appium:newCommandTimeout"))
                .filter(seconds -> seconds > 0 && seconds <= Integer.MAX_VALUE)
                .orElse(0L));
  }

  /** The session's {@code newCommandTimeout}; zero where it has none. */
  public Duration commandTimeout() {
    return commandTimeout;
  }

  /** At most a third of the shortest silence that ends a session, so that one read may be late. */
  public Duration interval() {
    long third = commandTimeout.isZero() ? USUAL_SECONDS : commandTimeout.toSeconds() / 3;
    return Duration.ofSeconds(Math.max(1, Math.min(USUAL_SECONDS, third)));
  }

  /** Throws only if the session is gone. A refusal of the read has still reached the hub. */
  public void send() {
    try {
      wire.hurried(READ_TIMEOUT, () -> wire.get(path));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.SESSION_GONE) {
        throw failure;
      }
    }
  }

  /**
   * Waits within a step, keeping the session alive, and stops as soon as the wire's guard objects.
   */
  public void pause(Time time, Duration duration) {
    Deadline end = Deadline.after(time, duration);
    Runnable upkeep = upkeep(time);
    while (!end.passed()) {
      upkeep.run();
      time.sleep(Collections.min(List.of(end.left(), GUARD_PAUSE)));
    }
  }

  /**
   * What a step runs often while it sends nothing: heeds the wire's guard, and reads when it is
   * time.
   */
  public Runnable upkeep(Time time) {
    AtomicReference<Instant> due = new AtomicReference<>(time.now().plus(interval()));
    return () -> {
      wire.checkGuard();
      if (!time.now().isBefore(due.get())) {
        send();
        due.set(time.now().plus(interval()));
      }
    };
  }
}

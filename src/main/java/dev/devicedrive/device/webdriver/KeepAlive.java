package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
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
  private final boolean onKobiton;
  private final Duration commandTimeout;

  /** {@code requested} are the session's capabilities. */
  public KeepAlive(Wire wire, boolean onKobiton, ObjectNode requested) {
    this.wire = wire;
    this.onKobiton = onKobiton;
    this.commandTimeout =
        Duration.ofSeconds(
            Json.number(requested.path("appium:newCommandTimeout"))
                .filter(seconds -> seconds > 0 && seconds <= Integer.MAX_VALUE)
                .orElse(0L));
  }

  /**
   * How long the hub may hold a silent session because the caller asked it to. Zero on Kobiton,
   * which does not, and where there is no {@code newCommandTimeout}.
   */
  public Duration requestedPause() {
    return onKobiton ? Duration.ZERO : commandTimeout;
  }

  /** At most a third of the shortest silence that ends a session, so that one read may be late. */
  public Duration interval() {
    long third = commandTimeout.isZero() ? USUAL_SECONDS : commandTimeout.toSeconds() / 3;
    return Duration.ofSeconds(Math.max(1, Math.min(USUAL_SECONDS, third)));
  }

  /**
   * Heeds the wire's guard, and reads if the hub has heard nothing for an interval. A read throws
   * only if the session is gone, since one that is refused has still reached the hub.
   */
  public void sendIfDue() {
    wire.checkGuard();
    if (wire.silence().compareTo(interval()) < 0) {
      return;
    }
    // Every W3C driver has /timeouts, but Kobiton does not document it. Neither touches a dialog.
    String path = onKobiton ? "/orientation" : "/timeouts";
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
  public void pause(Time time, Duration duration, Runnable meanwhile) {
    Deadline end = Deadline.after(time, duration);
    while (!end.passed()) {
      sendIfDue();
      meanwhile.run();
      time.sleep(Collections.min(List.of(end.left(), GUARD_PAUSE)));
    }
  }
}

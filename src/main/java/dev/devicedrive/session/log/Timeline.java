package dev.devicedrive.session.log;

import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Tells in which iteration a line was logged, since one request fetches the lines of a whole call.
 */
final class Timeline {
  private static final int MOST_KEPT = 2 * Limits.BATCH_STEPS;

  /** How far the driver's clock may differ from ours for its times to be used. */
  private static final Duration CLOCK_ERROR = Duration.ofSeconds(1);

  private final Time time;
  private final Deque<Start> starts = new ArrayDeque<>();

  /** {@code cause} is the last iteration up to this one that did something to the app. */
  record Start(long millis, int iteration, int cause) {}

  Timeline(Time time, int lastIteration) {
    this.time = time;
    starts.add(new Start(0, lastIteration, lastIteration));
  }

  void began(int iteration, boolean acts) {
    starts.addFirst(
        new Start(time.now().toEpochMilli(), iteration, acts ? iteration : latest().cause()));
    if (starts.size() > MOST_KEPT) {
      starts.removeLast();
    }
  }

  Start latest() {
    return starts.getFirst();
  }

  /**
   * The iteration of a line that the driver got at this time. A time that cannot be right, since
   * the line would have come with an earlier request or is yet to come, gives the latest.
   */
  Start at(long millis, Instant lastFetched) {
    boolean plausible =
        millis >= lastFetched.minus(CLOCK_ERROR).toEpochMilli()
            && millis <= time.now().plus(CLOCK_ERROR).toEpochMilli();
    return starts.stream()
        .filter(start -> plausible && start.millis() > 0 && start.millis() <= millis)
        .findFirst()
        .orElse(latest());
  }
}

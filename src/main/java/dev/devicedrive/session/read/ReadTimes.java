package dev.devicedrive.session.read;

import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Screen;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.function.Supplier;

/** How long this device takes to give its page source and a screenshot. Not thread-safe. */
final class ReadTimes {
  /** Below this, reading the source three times for a step costs too little to avoid. */
  private static final Duration SLOW_SOURCE = Duration.ofMillis(500);

  /** The quickest of this many counts, so that one slow answer decides nothing. */
  private static final int KEPT = 3;

  private final Time time;
  private final Deque<Duration> sources = new ArrayDeque<>();
  private final Deque<Duration> screenshots = new ArrayDeque<>();

  ReadTimes(Time time) {
    this.time = time;
  }

  Screen ofSource(Supplier<Screen> read) {
    return timed(read, sources);
  }

  byte[] ofScreenshot(Supplier<byte[]> take) {
    return timed(take, screenshots);
  }

  /** Whether waiting on screenshots in place of the source saves time. */
  boolean favourScreenshots() {
    Duration source = quickest(sources);
    return source.compareTo(SLOW_SOURCE) >= 0
        && source.compareTo(quickest(screenshots).multipliedBy(2)) > 0;
  }

  private <T> T timed(Supplier<T> read, Deque<Duration> times) {
    Instant began = time.now();
    T result = read.get();
    times.addLast(Duration.between(began, time.now()));
    if (times.size() > KEPT) {
      times.removeFirst();
    }
    return result;
  }

  private static Duration quickest(Deque<Duration> times) {
    return times.stream().min(Comparator.naturalOrder()).orElse(Duration.ZERO);
  }
}

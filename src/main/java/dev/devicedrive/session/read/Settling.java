package dev.devicedrive.session.read;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Screen;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for two equal reads after an action. */
final class Settling {
  /** Reads closer together than this could both catch one frame of an animation. */
  private static final Duration GAP = Duration.ofMillis(100);

  private static final Duration HEAD_START = Duration.ofMillis(30);
  private static final Duration LIMIT = Duration.ofSeconds(4);
  private static final Duration LIMIT_WHILE_BUSY = Duration.ofSeconds(15);

  /** The screen is read at least this many times, even if a slow device exceeds the time limit. */
  private static final int FEWEST_READS = 3;

  private final Time time;
  private final Supplier<Screen> read;
  private final BooleanSupplier follow;

  /** The last read, and whether it had stopped changing. */
  record Result(Screen screen, boolean settled) {}

  /**
   * {@code follow} is called once if nothing changed. It returns true if it switched to something
   * new, such as a tab, which is then waited for.
   */
  Settling(Time time, Supplier<Screen> read, BooleanSupplier follow) {
    this.time = time;
    this.read = read;
    this.follow = follow;
  }

  Result after(Screen before, SettleWait settleWait) {
    time.sleep(HEAD_START);
    Result result = await(before, settleWait);
    boolean unchanged =
        settleWait == SettleWait.FULL && !Fingerprints.changed(before, result.screen());
    return unchanged && follow.getAsBoolean() ? await(before, settleWait) : result;
  }

  private Result await(Screen before, SettleWait settleWait) {
    Deadline grace = Deadline.after(time, settleWait.grace());
    Deadline limit = Deadline.after(time, LIMIT);
    // A spinner that was there before the action is not its doing, and may never stop.
    Deadline busyLimit = before.busy() ? limit : Deadline.after(time, LIMIT_WHILE_BUSY);
    Deadline nextRead = Deadline.after(time, GAP);
    Screen previous = read.get();
    for (int reads = 2; ; reads++) {
      time.sleep(nextRead.left());
      nextRead = Deadline.after(time, reads < 10 ? GAP : GAP.multipliedBy(3));
      Screen current = read.get();
      boolean begun = Fingerprints.changed(before, current) && !current.elements().isEmpty();
      if (!current.busy()
          && !previous.busy()
          && Fingerprints.still(previous, current)
          && (begun || grace.passed())) {
        return new Result(current, true);
      }
      boolean waitingForWork = current.busy() || previous.busy();
      if (waitingForWork && !before.busy()) {
        limit = Deadline.after(time, LIMIT);
      }
      if (reads >= FEWEST_READS && (waitingForWork ? busyLimit : limit).passed()) {
        return new Result(current, false);
      }
      previous = current;
    }
  }
}

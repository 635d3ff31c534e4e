package dev.devicedrive.session.read;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Screen;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for two equal reads after an action. */
final class Settling {
  /** Reads closer together than this could both catch one frame of an animation. */
  private static final Duration GAP = Duration.ofMillis(100);

  /** A quick device would otherwise be read once in vain, before the app has answered. */
  private static final Duration HEAD_START = Duration.ofMillis(30);

  private static final Duration LIMIT = Duration.ofSeconds(4);
  static final Duration LIMIT_WHILE_BUSY = Duration.ofSeconds(15);

  /** The screen is read at least this many times, even if a slow device exceeds the time limit. */
  private static final int FEWEST_READS = 3;

  private final Time time;
  private final Supplier<Screen> read;
  private final BooleanSupplier follow;
  private final MovingElements moving;

  /** The last read, and whether it had stopped changing. */
  record Result(Screen screen, boolean settled) {}

  /**
   * {@code follow} is called once if nothing changed. It returns true if it switched to something
   * new, such as a tab, which is then waited for.
   */
  Settling(Time time, Supplier<Screen> read, BooleanSupplier follow, MovingElements moving) {
    this.moving = moving;
    this.time = time;
    this.read = read;
    this.follow = follow;
  }

  Result after(Screen before, SettleWait settleWait) {
    time.sleep(HEAD_START);
    Result result = await(before, settleWait, read);
    boolean unchanged = settleWait == SettleWait.FULL && !moving.changed(before, result.screen());
    return unchanged && follow.getAsBoolean() ? await(before, settleWait, read) : result;
  }

  /**
   * As {@link #after}, where the screen has just been read once and the change has had its time.
   */
  Result following(Screen before, Screen first) {
    return await(before, SettleWait.NONE, () -> first);
  }

  private Result await(Screen before, SettleWait settleWait, Supplier<Screen> first) {
    Deadline grace = Deadline.after(time, settleWait.grace());
    Deadline limit = Deadline.after(time, LIMIT);
    // A spinner that was there before the action is not its doing, and may never stop.
    Deadline busyLimit = before.busy() ? limit : Deadline.after(time, LIMIT_WHILE_BUSY);
    Deadline nextRead = Deadline.after(time, GAP);
    Screen previous = first.get();
    for (int reads = 2; ; reads++) {
      time.sleep(nextRead.left());
      nextRead = Deadline.after(time, reads < 10 ? GAP : GAP.multipliedBy(3));
      Screen current = read.get();
      boolean begun = moving.changed(before, current) && !current.elements().isEmpty();
      if (!current.busy()
          && !previous.busy()
          && moving.still(previous, current)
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

package dev.devicedrive.session.read;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.image.Screenshot;
import dev.devicedrive.screen.refs.Tickers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides how often a screen must be read: after an action until it is at rest, and before one
 * unless a screenshot shows that the last reading still holds. Not thread-safe.
 */
final class ScreenWatch {
  /** How many of the last readings of a screen that never settled are searched for what moves. */
  private static final int READINGS_KEPT = 8;

  private final Driver driver;
  private final Time time;
  private final Supplier<Screen> source;
  private final MovingElements moving;
  private final PictureWatch pictures;

  /** Whether the last reading was a single one, during which the screen may have changed. */
  private boolean unconfirmed;

  ScreenWatch(
      Driver driver, Time time, Tickers tickers, Supplier<Screen> source, Supplier<byte[]> camera) {
    this.driver = driver;
    this.time = time;
    this.source = source;
    this.moving = new MovingElements(tickers);
    this.pictures = new PictureWatch(time, camera, moving);
  }

  /** Reads the screen once, where nothing was done to it since {@code last} was read. */
  Screen look(Screen last) {
    pictures.dropUnstored();
    unconfirmed = false;
    Screen screen = read();
    moving.compare(last, screen, time.now());
    return screen;
  }

  /**
   * Whether a screenshot proves that the last reading still holds.
   *
   * @param suffices whether the reading will do though these areas of it may be out of date
   */
  boolean stillHolds(Screen last, Predicate<List<Rect>> suffices) {
    unconfirmed = false;
    return usesPictures()
        && pictures.canConfirm(last)
        && suffices.test(pictures.moving(last))
        && pictures.isUnchanged(last);
  }

  /** Whether the screen has changed during or since a reading that only screenshots settled. */
  boolean changedWhileRead(Screen last) {
    boolean changed = unconfirmed && !pictures.isUnchanged(last);
    unconfirmed = false;
    return changed;
  }

  Optional<byte[]> takeUnstoredScreenshot() {
    return pictures.takeUnstored();
  }

  /** Waits for what an action did. */
  Settling.Result settle(Screen before, SettleWait settleWait) {
    pictures.dropUnstored();
    unconfirmed = false;
    List<Screen> readings = new ArrayList<>();
    List<Screenshot> between = new ArrayList<>();
    Supplier<Screen> keeping =
        () -> {
          // One screenshot between two readings is needed anyway, for the record.
          if (!readings.isEmpty() && usesPictures()) {
            between.clear();
            pictures.take().ifPresent(between::add);
          }
          readings.add(read());
          if (readings.size() > READINGS_KEPT) {
            readings.remove(0);
          }
          return readings.get(readings.size() - 1);
        };
    Settling settling = new Settling(time, keeping, () -> driver.surface().follow(), moving);

    Settling.Result result =
        usesPictures() && pictures.mayProve(before)
            ? settleOnPictures(before, settleWait, keeping, settling)
            : settling.after(before, settleWait);
    between.forEach(picture -> pictures.pair(picture, result.screen()));
    // What came to rest was the action's doing, such as a total that counts up.
    for (int i = 1; !result.settled() && i < readings.size(); i++) {
      moving.compare(readings.get(i - 1), readings.get(i), time.now());
    }
    return result;
  }

  private Settling.Result settleOnPictures(
      Screen before, SettleWait settleWait, Supplier<Screen> read, Settling settling) {
    time.sleep(Settling.HEAD_START);
    PictureWatch.Watched watched = pictures.untilStill(before, settleWait);
    Screen first = read.get();
    if (pictures.proves(watched, before, first)) {
      pictures.pair(watched.last().orElseThrow(), first);
      pictures.learn(watched.pictures(), first);
      unconfirmed = true;
      return new Settling.Result(first, true);
    }
    Settling.Result result = settling.following(before, first);
    // If the source stood still meanwhile, or never did, the pictures' changes were no transition.
    if (!first.busy() && (!result.settled() || moving.still(first, result.screen()))) {
      pictures.learn(watched.pictures(), result.screen());
    }
    return result;
  }

  /** A page is quick to read, and its picture may include the browser's own parts. */
  private boolean usesPictures() {
    return driver.platform() != Platform.WEB && pictures.pays();
  }

  private Screen read() {
    Instant began = time.now();
    Screen screen = source.get();
    pictures.sourceTook(Duration.between(began, time.now()));
    return screen;
  }
}

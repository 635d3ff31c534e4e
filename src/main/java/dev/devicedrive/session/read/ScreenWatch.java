package dev.devicedrive.session.read;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.image.Screenshot;
import dev.devicedrive.screen.refs.Tickers;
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
  private final ReadTimes times;
  private final Supplier<Screen> source;
  private final MovingElements moving;
  private final PictureWatch pictures;

  /** Whether the last reading was a single one, during which the screen may have changed. */
  private boolean unconfirmed;

  private boolean cardsOutOfDate;

  ScreenWatch(
      Driver driver,
      Time time,
      ReadTimes times,
      Tickers tickers,
      Supplier<Screen> source,
      Supplier<byte[]> camera) {
    this.driver = driver;
    this.time = time;
    this.times = times;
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
    boolean holds =
        usesPictures()
            && pictures.canConfirm(last)
            && suffices.test(pictures.moving(last))
            && pictures.isUnchanged(last);
    cardsOutOfDate =
        holds && last.elements().stream().anyMatch(element -> moving.isSliding(last, element));
    return holds;
  }

  /** Whether a carousel has moved on since the last reading, which was kept all the same. */
  boolean cardsOutOfDate() {
    return cardsOutOfDate;
  }

  boolean isSliding(Screen screen, Element element) {
    return moving.isSliding(screen, element);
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
    Supplier<Screen> kept =
        () -> {
          readings.add(read());
          if (readings.size() > READINGS_KEPT) {
            readings.remove(0);
          }
          return readings.get(readings.size() - 1);
        };
    // A screenshot is needed anyway, for the record. Taken before a reading, it can vouch for it.
    Supplier<Screen> pictured =
        () -> {
          Optional<Screenshot> picture =
              !readings.isEmpty() && usesPictures() ? pictures.take() : Optional.empty();
          Screen screen = kept.get();
          picture.ifPresent(taken -> pictures.pair(taken, screen));
          return screen;
        };
    Settling settling = new Settling(time, pictured, () -> driver.surface().follow(), moving);

    Settling.Result result =
        usesPictures() && pictures.mayProve(before)
            ? settleOnPictures(before, settleWait, kept, settling)
            : settling.after(before, settleWait);
    // What came to rest was the action's doing, such as a total that counts up.
    for (int i = 1; !result.settled() && i < readings.size(); i++) {
      moving.compare(readings.get(i - 1), readings.get(i), time.now());
    }
    return result;
  }

  private Settling.Result settleOnPictures(
      Screen before, SettleWait settleWait, Supplier<Screen> read, Settling settling) {
    Deadline whileBusy = Deadline.after(time, Settling.LIMIT_WHILE_BUSY);
    Screen previous = before;
    PictureWatch.Watched watched = pictures.untilStill(previous, settleWait);
    Screen first = read.get();
    // A spinner that the action brought up is also waited out on pictures.
    while (first.busy() && !before.busy() && watched.last().isPresent()) {
      if (whileBusy.passed()) {
        return new Settling.Result(first, false);
      }
      previous = first;
      pictures.pair(watched.last().get(), previous);
      watched = pictures.untilStill(previous, SettleWait.FULL);
      first = read.get();
    }
    if (pictures.proves(watched, previous, first)) {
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
    return driver.platform() != Platform.WEB && times.favourScreenshots();
  }

  private Screen read() {
    cardsOutOfDate = false;
    return times.ofSource(source);
  }
}

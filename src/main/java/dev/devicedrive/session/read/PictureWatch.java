package dev.devicedrive.session.read;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Region;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.image.Screenshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches screenshots in place of the page source, on a device where the source is much slower. It
 * pairs a reading with the screenshot taken just before it: while the picture stays the same, the
 * reading still holds. Not thread-safe.
 */
final class PictureWatch {
  /** Pictures closer together than this could both catch one frame of an animation. */
  private static final Duration GAP = Duration.ofMillis(100);

  /** After this long, a picture that keeps changing is left to the source to judge. */
  private static final Duration LIMIT = Duration.ofMillis(1_500);

  /** Shares of the screen: the status bar's height, and the most that a text cursor takes up. */
  private static final double STATUS_BAR = 0.06;

  private static final double CURSOR_WIDTH = 0.016;
  private static final double CURSOR_HEIGHT = 0.05;

  private final Time time;
  private final Supplier<byte[]> camera;
  private final MovingElements elements;
  private final MovingAreas pixels = new MovingAreas();

  /** {@code shows} is whether the picture has all that the reading lists. */
  private record Pair(Screenshot picture, Screen screen, boolean shows) {}

  private @Nullable Pair pair;
  private @Nullable Screenshot newest;

  /** False once the source has changed under an unchanged picture, until both change together. */
  private boolean picturesFollow = true;

  /** The newest screenshot, until it is stored or the screen may have changed. */
  private @Nullable Screenshot unstored;

  PictureWatch(Time time, Supplier<byte[]> camera, MovingElements elements) {
    this.time = time;
    this.camera = camera;
    this.elements = elements;
  }

  /** Whether nothing so far says that screenshots fail to show the app, or never rest. */
  boolean mayProve(Screen screen) {
    return picturesFollow && (pair == null || pair.shows()) && !pixels.isMostlyMoving(screen);
  }

  /** A screenshot; empty if the device gives none. */
  Optional<Screenshot> take() {

    unstored = null;
    try {
      byte[] png = camera.get();
      if (newest == null || !Arrays.equals(png, newest.png())) {
        newest = new Screenshot(png);
        // Decoding takes about as long as the device's next answer, so both happen at once.
        Threads.named("decode").newThread(newest::prepare).start();
      }
      unstored = newest;
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.SESSION_GONE) {
        throw failure;
      }
    }

    return Optional.ofNullable(unstored);
  }

  /** The newest screenshot, once, so that storing an iteration need not take another. */
  Optional<byte[]> takeUnstored() {
    Optional<byte[]> png = Optional.ofNullable(unstored).map(Screenshot::png);
    unstored = null;
    return png;
  }

  void dropUnstored() {
    unstored = null;
  }

  /**
   * The screenshots taken after an action.
   *
   * @param changed whether the last differs from the one before the action, if that is known
   */
  record Watched(List<Screenshot> pictures, Optional<Boolean> changed) {
    Optional<Screenshot> last() {
      return pictures.stream().reduce((earlier, later) -> later);
    }
  }

  /** Takes screenshots until two agree, giving a change some time to begin. */
  Watched untilStill(Screen before, SettleWait settleWait) {
    Optional<Screenshot> start = pictureOf(before);
    Deadline grace = Deadline.after(time, settleWait.grace());
    Deadline limit = Deadline.after(time, LIMIT);
    List<Screenshot> pictures = new ArrayList<>();
    while (true) {
      Deadline next = Deadline.after(time, GAP);
      Screenshot now = take().orElse(null);
      if (now == null) {
        return new Watched(List.of(), Optional.empty());
      }
      boolean still =
          !pictures.isEmpty() && isStill(pictures.get(pictures.size() - 1), now, before);
      pictures.add(now);
      if (still || limit.passed()) {
        Optional<Boolean> changed = start.map(first -> !isStill(first, now, before));
        if (changed.orElse(true) || grace.passed() || limit.passed()) {
          return new Watched(pictures, changed);
        }
      }
      time.sleep(next.left());
    }
  }

  /** Whether the pictures prove that the screen was at rest when it was read, just after them. */
  boolean proves(Watched watched, Screen before, Screen reading) {
    List<Screenshot> pictures = watched.pictures();
    int last = pictures.size() - 1;
    boolean sourceChanged = elements.changed(before, reading);
    // Where only the picture changed, the source may be behind it. Where only the source did, the
    // picture cannot be relied on.
    return last > 0
        && !reading.busy()
        && watched.changed().map(changed -> changed == sourceChanged).orElse(sourceChanged)
        && pictures.get(last).shows(reading)
        && isStill(pictures.get(last - 1), pictures.get(last), reading);
  }

  /** Learns what moves by itself from pictures that were taken while the source showed this. */
  void learn(List<Screenshot> pictures, Screen screen) {
    // What changed before the pictures came to rest was a transition.
    boolean rested =
        pictures.size() > 1
            && isStill(
                pictures.get(pictures.size() - 2), pictures.get(pictures.size() - 1), screen);
    for (int i = Math.max(1, pictures.size() - (rested ? 1 : 3)); i < pictures.size(); i++) {
      pixels.saw(screen, changes(pictures.get(i - 1), pictures.get(i), screen), time.now());
    }
  }

  /** Notes that the screen was read just after the picture was taken. */
  void pair(Screenshot picture, Screen screen) {
    if (pair != null && !Fingerprints.sameContent(pair.screen(), screen)) {
      picturesFollow = !changes(pair.picture(), picture, screen).isEmpty();
    }
    pair = new Pair(picture, screen, picture.shows(screen));
  }

  /** Whether a screenshot could show that this reading still holds for a tap. */
  boolean canConfirm(Screen screen) {
    return pictureOf(screen).isPresent()
        && mayProve(screen)
        && elements.allMotionIsHarmless(screen)
        && pixels.on(screen).stream()
            .allMatch(
                area ->
                    isWithin(elements.areasOn(screen), area, screen)
                        || elements.isHarmless(area, screen));
  }

  /** Takes a screenshot, and says whether it shows what the one paired with this reading did. */
  boolean isUnchanged(Screen screen) {
    Optional<Screenshot> then = pictureOf(screen);
    Optional<Screenshot> now = take();
    if (then.isEmpty() || now.isEmpty()) {
      return false;
    }
    List<Rect> moving = moving(screen);
    List<Rect> changes = changes(then.get(), now.get(), screen);
    List<Rect> inMotion = changes.stream().filter(area -> isWithin(moving, area, screen)).toList();
    pixels.saw(screen, inMotion, time.now());
    return inMotion.equals(changes);
  }

  /** The areas that move by themselves, in which a reading may be out of date. */
  List<Rect> moving(Screen screen) {
    return Stream.concat(pixels.on(screen).stream(), elements.areasOn(screen).stream()).toList();
  }

  private Optional<Screenshot> pictureOf(Screen screen) {
    return Optional.ofNullable(pair)
        .filter(known -> !elements.changed(known.screen(), screen))
        .map(Pair::picture);
  }

  private boolean isStill(Screenshot a, Screenshot b, Screen screen) {
    List<Rect> moving = moving(screen);

    return changes(a, b, screen).stream()
        .allMatch(area -> isCursor(area, screen) || isWithin(moving, area, screen));
  }

  /** The differences, but for the status bar and a text cursor. */
  private static List<Rect> changes(Screenshot a, Screenshot b, Screen screen) {
    return a.differences(b, screen).stream()
        .filter(area -> !isCursorInField(area, screen))
        .filter(
            area ->
                area.bottom() > screen.viewport().height() * STATUS_BAR
                    || screen.elements().stream()
                        .anyMatch(
                            e ->
                                !e.label().isEmpty()
                                    && !e.is(State.OFFSCREEN)
                                    && e.bounds().overlaps(area)))
        .toList();
  }

  /** A change is known only to the nearest few pixels, so it may reach a little past its area. */
  private static boolean isWithin(List<Rect> moving, Rect change, Screen screen) {
    int slack = (int) (screen.viewport().width() * CURSOR_WIDTH);
    List<Rect> widened =
        moving.stream()
            .map(
                area ->
                    new Rect(
                        area.x() - slack,
                        area.y() - slack,
                        area.width() + 2 * slack,
                        area.height() + 2 * slack))
            .toList();
    return Region.of(change).withoutAll(widened).isEmpty();
  }

  private static boolean isCursor(Rect area, Screen screen) {
    Rect viewport = screen.viewport();
    return area.width() <= viewport.width() * CURSOR_WIDTH
        && area.height() <= viewport.height() * CURSOR_HEIGHT;
  }

  private static boolean isCursorInField(Rect area, Screen screen) {
    return isCursor(area, screen)
        && screen.elements().stream()
            .anyMatch(e -> e.role().takesText() && e.bounds().contains(area.centre()));
  }
}

package dev.devicedrive.session.read;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.image.Pictures;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.refs.Tickers;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.step.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the screen for one session. When a read fails, the previous view is kept and {@link
 * #readFailure} gives the reason; the screen is never reported as empty. A read throws only if the
 * session is lost.
 */
public final class ScreenReader {
  private static final int READ_ATTEMPTS = 3;

  private static final int STORED_SIDE = 900;
  private static final Duration RETRY_PAUSE = Duration.ofMillis(250);
  private static final ScreenSource NO_SOURCE =
      new ScreenSource() {
        @Override
        public List<Selector> selectors(Element element) {
          return List.of();
        }

        @Override
        public String stored(UnaryOperator<String> redact) {
          return "";
        }
      };

  private final Driver driver;
  private final Refs refs;
  private final AppWatch watch;
  private final SessionSecrets secrets;
  private final Time time;
  private final ReadTimes times;
  private final ScreenWatch screens;

  private View view;
  private @Nullable Failure readFailure;
  private Pictures.Size lastScreenshot = new Pictures.Size(0, 0);

  public ScreenReader(Driver driver, Refs refs, AppWatch watch, SessionSecrets secrets, Time time) {
    this.watch = watch;
    this.secrets = secrets;
    this.driver = driver;
    this.refs = refs;
    this.time = time;

    this.view = refs.see(blank(driver.platform(), Rect.NONE));
    this.times = new ReadTimes(time);
    this.screens =
        new ScreenWatch(driver, time, times, refs.tickers(), this::read, this::screenshot);
  }

  /** The last screen that could be read. */
  public View view() {
    return view;
  }

  /** Why the last attempt to read failed, if it did. */
  public Optional<Failure> readFailure() {
    return Optional.ofNullable(readFailure);
  }

  /** The current screen, or the reason why there is none. */
  public View requireView() {
    if (readFailure != null) {
      throw readFailure;
    }
    return view;
  }

  public void look() {
    see(() -> new Settling.Result(screens.look(view.screen()), true));
  }

  /** As {@link #look}, unless a screenshot proves that the last reading will do for these steps. */
  public void lookFor(List<Step> steps) {
    if (readFailure != null
        || !screens.stillHolds(
            view.screen(), moving -> LastReading.sufficesFor(steps, view, moving))) {
      look();
    }
  }

  /** Reads the screen again if it changed while it was last read. Call it before acting on it. */
  public void confirm() {
    if (screens.changedWhileRead(view.screen())) {
      settle(SettleWait.NONE);
    }
  }

  /**
   * Whether a selector is sure to find what it did on the last reading. A carousel may have brought
   * in another control of the same name.
   */
  public boolean selectorsHold() {
    return !screens.cardsOutOfDate();
  }

  /** Whether the element is part of a carousel that turns by itself. */
  public boolean isInCarousel(Screen screen, Element element) {
    return screens.isSliding(screen, element);
  }

  public SessionSecrets secrets() {
    return secrets;
  }

  public Tickers tickers() {
    return refs.tickers();
  }

  /** Waits for what an action did, and says whether the screen came to rest. */
  public boolean settle(SettleWait settleWait) {
    Screen before = view.screen();
    return see(() -> screens.settle(before, settleWait));
  }

  public int nextRef() {
    return refs.next();
  }

  /** A screenshot with every pixel that the device has, of which a browser would draw fewer. */
  public byte[] fullScreenshot() {
    if (driver.kind().device() != Platform.WEB) {
      return screenshot();
    }
    exactSpace();
    return takeScreenshot(Integer.MAX_VALUE);
  }

  /** Whether an element's bounds are not where the image shows it. */
  public boolean imageIsOffset() {
    return driver.imageIsOffset();
  }

  public byte[] screenshot() {
    byte[] png = takeScreenshot(CoordinateSpace.LONG_SIDE);
    lastScreenshot = Pictures.size(png);
    return png;
  }

  /**
   * A screenshot that is only stored. The next step waits for it, so a browser draws a smaller one
   * once the space is known.
   */
  public byte[] storedScreenshot() {
    return driver.kind().device() == Platform.WEB && lastScreenshot.width() > 0
        ? takeScreenshot(STORED_SIDE)
        : screens.takeUnstoredScreenshot().orElseGet(this::screenshot);
  }

  /** The coordinate space of the current screen. */
  public CoordinateSpace space() {
    return CoordinateSpace.of(view.screen(), lastScreenshot.width(), lastScreenshot.height());
  }

  /** As {@link #space}, first asking the device for whatever a touch at a point depends on. */
  public CoordinateSpace exactSpace() {
    if (lastScreenshot.width() == 0) {
      try {
        screenshot();
      } catch (Failure failure) {
        throwIfLost(failure);
      }
    }
    if (view.screen().viewport().isEmpty() && driver.platform() != Platform.WEB) {
      view = refs.see(blank(driver.platform(), driver.window()));
    }
    return space();
  }

  private byte[] takeScreenshot(int longSide) {
    return MemoryGuard.ifRoom(() -> times.ofScreenshot(() -> driver.screenshot(longSide)));
  }

  private boolean see(Supplier<Settling.Result> reading) {
    try {
      Settling.Result result = MemoryGuard.ifRoom(reading);
      view = refs.see(result.screen());
      secrets.saw(view);
      readFailure = null;
      watch.saw(view.screen());
      return result.settled();
    } catch (Failure failure) {
      if (watch.couldNotRead(failure)) {
        return see(reading);
      }
      readFailure = failure.at("The screen could not be read");
      throwIfLost(failure);
      return false;
    }
  }

  /**
   * Reads the screen, retrying when the source arrives but is unusable. {@code Wire} already
   * retries a lost reply.
   */
  private Screen read() {
    for (int attempt = 1; ; attempt++) {
      try {
        return driver.read();
      } catch (Failure failure) {
        if (failure.code() != ErrorCode.UPSTREAM_ERROR
            || attempt == READ_ATTEMPTS
            || !cameWhole(failure)) {
          throw failure;
        }
        time.sleep(RETRY_PAUSE);
      }
    }
  }

  private static boolean cameWhole(Failure failure) {
    return !(failure.getCause() instanceof IOException)
        && !(failure instanceof DriverFailure answer && answer.status() >= 400);
  }

  private static void throwIfLost(Failure failure) {
    if (failure.code() == ErrorCode.SESSION_GONE) {
      throw failure;
    }
  }

  private static Screen blank(Platform platform, Rect viewport) {
    return new Screen(platform, viewport, List.of(), "", "", "", false, NO_SOURCE);
  }
}

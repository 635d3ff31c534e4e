package dev.devicedrive.session.record;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.session.read.ScreenReader;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores the source and the screenshot that follow an iteration. What costs a round trip is put off
 * until the reply has gone, and fetched before the device is touched again.
 */
public final class IterationCapture {
  /** The next step, and the session's end, wait for these reads. */
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

  private final ScreenReader reader;
  private final Wire wire;
  private final IterationWriter iterations;
  private int iteration;
  private @Nullable Screen sourcePending;
  private boolean screenshotPending;
  private int sourceBytes;

  public IterationCapture(ScreenReader reader, Wire wire, IterationWriter iterations) {
    this.reader = reader;
    this.wire = wire;
    this.iterations = iterations;
  }

  /**
   * Notes that this iteration ended on the current screen. An app's source is stored at once; a
   * page's needs another request, so it is fetched later.
   */
  public void schedule(int number) {
    iteration = number;
    sourceBytes = 0;
    screenshotPending = true;
    sourcePending = reader.readFailure().isEmpty() ? reader.view().screen() : null;
    if (reader.view().screen().platform() != Platform.WEB) {
      source();
    }
  }

  /** Stores the source now, and returns its size in bytes. */
  public int source() {
    Screen screen = sourcePending;
    sourcePending = null;
    if (screen != null) {
      sourceBytes = iterations.source(iteration, screen);
    }
    return sourceBytes;
  }

  /** Takes and stores the screenshot now. */
  public byte[] screenshot() {
    return store(reader::screenshot);
  }

  /** As {@link #screenshot}, at the device's own resolution. */
  public byte[] fullScreenshot() {
    return store(reader::fullScreenshot);
  }

  private byte[] store(Supplier<byte[]> take) {
    screenshotPending = false;
    byte[] png = take.get();
    iterations.screenshot(iteration, png);
    return png;
  }

  /** Stores whatever is still pending. A failure is only logged: the reply has already gone. */
  public void collect() {
    wire.hurried(READ_TIMEOUT, this::collectPending);
  }

  private void collectPending() {
    try {
      source();
      if (screenshotPending) {
        store(reader::storedScreenshot);
      }
    } catch (Failure failure) {
      iterations.note(iteration, "left no screenshot: " + failure.getMessage());
    } catch (Cancelled e) {
      Thread.currentThread().interrupt();
    }
  }
}

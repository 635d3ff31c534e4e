package dev.devicedrive.session;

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
 * The source and screenshot that follow an iteration. What costs a round trip is owed until the
 * reply has gone, and is collected before the device is touched again.
 */
final class IterationCapture {
  /** The next step, and the session's end, wait for what is owed. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final ScreenReader reader;
  private final Wire wire;
  private final IterationWriter iterations;
  private int iteration;
  private @Nullable Screen sourceOwed;
  private boolean screenshotOwed;
  private int sourceBytes;

  IterationCapture(ScreenReader reader, Wire wire, IterationWriter iterations) {
    this.reader = reader;
    this.wire = wire;
    this.iterations = iterations;
  }

  /**
   * Notes that this iteration ended on the current screen. An app's source is at hand; a page's is
   * not.
   */
  void owe(int number) {
    iteration = number;
    sourceBytes = 0;
    screenshotOwed = true;
    sourceOwed = reader.readFailure().isEmpty() ? reader.view().screen() : null;
    if (reader.view().screen().platform() != Platform.WEB) {
      source();
    }
  }

  /** Stores the source now, and returns its size in bytes. */
  int source() {
    Screen screen = sourceOwed;
    sourceOwed = null;
    if (screen != null) {
      sourceBytes = iterations.source(iteration, screen);
    }
    return sourceBytes;
  }

  /** Takes and stores the screenshot now. */
  byte[] screenshot() {
    return store(reader::screenshot);
  }

  private byte[] store(Supplier<byte[]> camera) {
    screenshotOwed = false;
    byte[] png = camera.get();
    iterations.screenshot(iteration, png);
    return png;
  }

  /** Collects whatever is owed. A failure is only logged: the reply has already gone. */
  void collect() {
    wire.hurried(PATIENCE, this::collectOwed);
  }

  private void collectOwed() {
    try {
      source();
      if (screenshotOwed) {
        store(reader::storedScreenshot);
      }
    } catch (Failure failure) {
      iterations.note(iteration, "left no screenshot: " + failure.getMessage());
    } catch (Cancelled e) {
      Thread.currentThread().interrupt();
    }
  }
}

package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.session.read.Eyes;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The source and screenshot that follow an iteration. What costs a round trip is owed until the
 * reply has gone, and is collected before the device is touched again.
 */
final class Evidence {
  /** The next step, and the session's end, wait for what is owed. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Eyes eyes;
  private final Wire wire;
  private final Journal journal;
  private int iteration;
  private @Nullable Screen sourceOwed;
  private boolean screenshotOwed;
  private int sourceBytes;

  Evidence(Eyes eyes, Wire wire, Journal journal) {
    this.eyes = eyes;
    this.wire = wire;
    this.journal = journal;
  }

  /**
   * Notes that this iteration ended on the current screen. An app's source is at hand; a page's is
   * not.
   */
  void owe(int number) {
    iteration = number;
    sourceBytes = 0;
    screenshotOwed = true;
    sourceOwed = eyes.blindness().isEmpty() ? eyes.view().screen() : null;
    if (eyes.view().screen().platform() != Platform.WEB) {
      source();
    }
  }

  /** Stores the source now, and returns its size in bytes. */
  int source() {
    Screen screen = sourceOwed;
    sourceOwed = null;
    if (screen != null) {
      sourceBytes = journal.source(iteration, screen);
    }
    return sourceBytes;
  }

  /** Takes and stores the screenshot now. */
  byte[] screenshot() {
    return store(eyes::screenshot);
  }

  private byte[] store(Supplier<byte[]> camera) {
    screenshotOwed = false;
    byte[] png = camera.get();
    journal.screenshot(iteration, png);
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
        store(eyes::keepsake);
      }
    } catch (Failure failure) {
      journal.note(iteration, "left no screenshot: " + failure.getMessage());
    } catch (Cancelled e) {
      Thread.currentThread().interrupt();
    }
  }
}

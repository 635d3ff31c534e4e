package dev.devicedrive.sandbox.app;

import dev.devicedrive.core.Platform;

/** A phone's screen. Everything is laid out in points. */
public record Display(Platform platform, boolean landscape) {
  public boolean isIos() {
    return platform == Platform.IOS;
  }

  public Box box() {
    int narrow = isIos() ? 390 : 432;
    int tall = isIos() ? 844 : 960;
    return landscape ? new Box(0, 0, tall, narrow) : new Box(0, 0, narrow, tall);
  }

  /** Pixels of the screenshot to a point. */
  public double density() {
    return isIos() ? 3 : 2.5;
  }

  /** The driver's units to a point: XCUITest counts points, and UiAutomator2 pixels. */
  public double driverScale() {
    return isIos() ? 1 : density();
  }

  public int pixelWidth() {
    return box().scaled(density()).width();
  }

  public int pixelHeight() {
    return box().scaled(density()).height();
  }

  public int statusBarHeight() {
    if (isIos()) {
      return landscape ? 0 : 48;
    }
    return 32;
  }
}

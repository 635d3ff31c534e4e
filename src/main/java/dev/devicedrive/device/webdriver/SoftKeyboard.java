package dev.devicedrive.device.webdriver;

import dev.devicedrive.screen.Rect;

/**
 * A keyboard that is on the screen.
 *
 * @param measured whether the device reported the area; otherwise it is an estimate of the largest
 *     keyboard
 */
public record SoftKeyboard(Rect area, boolean measured) {
  /** For a device that says only that it has a keyboard up. */
  public static SoftKeyboard estimated(Rect view) {
    int clear = view.height() / (view.width() > view.height() ? 4 : 2);
    return new SoftKeyboard(
        new Rect(view.x(), view.y() + clear, view.width(), view.height() - clear), false);
  }

  /** The part of the view that lies above it; all of the view where it leaves none. */
  public Rect above(Rect view) {
    return area.y() > view.y()
        ? new Rect(view.x(), view.y(), view.width(), area.y() - view.y())
        : view;
  }
}

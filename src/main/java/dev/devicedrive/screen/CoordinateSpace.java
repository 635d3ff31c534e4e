package dev.devicedrive.screen;

import dev.devicedrive.core.Platform;

/**
 * The coordinate space of all points that the agent gives or receives: the pixels of the image that
 * it is shown.
 *
 * @param scale image pixels to one of the driver's units
 */
public record CoordinateSpace(int width, int height, double scale) {
  public static final int LONG_SIDE = 1280;

  /** Every iPhone and iPad has at least this many pixels to a point. */
  private static final int LEAST_IOS_RATIO = 2;

  /**
   * The largest factor by which a browser's bars can make a page's aspect ratio differ from that of
   * the rotated screenshot.
   */
  private static final double MOST_MISFIT = 1.6;

  /** The screenshot's size may be in either orientation, or 0 where it is not known. */
  public static CoordinateSpace of(Screen screen, int pngWidth, int pngHeight) {
    Rect viewport = screen.viewport();
    boolean pictured = pngWidth > 0 && pngHeight > 0;
    if (viewport.isEmpty()) {
      return pictured
          ? shrunk(pngWidth, pngHeight, 1)
          : new CoordinateSpace(LONG_SIDE, LONG_SIDE, 1);
    }
    if (!pictured) {
      double ratio = screen.platform() == Platform.IOS ? LEAST_IOS_RATIO : 1;
      return shrunk(viewport.width() * ratio, viewport.height() * ratio, ratio);
    }
    boolean turned = isTurned(screen, pngWidth, pngHeight);
    double width = turned ? pngHeight : pngWidth;
    double height = turned ? pngWidth : pngHeight;
    double ratio = width / viewport.width();
    if (screen.platform() == Platform.ANDROID) {
      // The window may be smaller than the screen, so only a smaller picture proves scaling.
      return shrunk(width, height, Math.min(1, Math.min(ratio, height / viewport.height())));
    }
    return shrunk(width, turned ? viewport.height() * ratio : height, ratio);
  }

  private static boolean isTurned(Screen screen, int pngWidth, int pngHeight) {
    Rect viewport = screen.viewport();
    if (Integer.signum(pngWidth - pngHeight) * (viewport.width() - viewport.height()) >= 0) {
      return false;
    }
    if (screen.platform() == Platform.ANDROID) {
      // In split screen the window's orientation also differs from the screenshot's, but the window
      // fits inside it unrotated.
      return viewport.width() > pngWidth || viewport.height() > pngHeight;
    }
    // A keyboard can leave a page a little wider than it is tall.
    double misfit = (double) viewport.width() * pngWidth / viewport.height() / pngHeight;
    return misfit > 1 / MOST_MISFIT && misfit < MOST_MISFIT;
  }

  private static CoordinateSpace shrunk(double width, double height, double ratio) {
    double shrink = Math.min(1, LONG_SIDE / Math.max(width, height));
    return new CoordinateSpace(
        Math.max(1, round(width * shrink)), Math.max(1, round(height * shrink)), ratio * shrink);
  }

  public boolean contains(double x, double y) {
    return x >= 0 && y >= 0 && x < width && y < height;
  }

  public Point toDriver(double x, double y) {
    return new Point(round(x / scale), round(y / scale));
  }

  public Point toImage(Point point) {
    return new Point(round(point.x() * scale), round(point.y() * scale));
  }

  public Rect toImage(Rect rect) {
    Point from = toImage(new Point(rect.x(), rect.y()));
    Point to = toImage(new Point(rect.right(), rect.bottom()));
    return new Rect(from.x(), from.y(), to.x() - from.x(), to.y() - from.y());
  }

  private static int round(double value) {
    return (int) Math.round(value);
  }
}

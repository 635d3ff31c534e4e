package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;

/** Distances between elements, as layout gives them. */
public final class Distances {
  private Distances() {}

  /** Whether the text is nearer to one element than to the other, by a margin that anyone sees. */
  public static boolean isClearlyNearer(Element text, Element one, Element other) {
    return !one.bounds().isEmpty()
        && !other.bounds().isEmpty()
        && isClearlyLess(
            between(text.bounds(), one.bounds()), between(text.bounds(), other.bounds()), text);
  }

  /** The height of the text gives the scale, since units differ from one device to the next. */
  static boolean isClearlyLess(int gap, int other, Element text) {
    return other > gap * 3 / 2 + text.bounds().height() / 4;
  }

  static int vertical(Rect a, Rect b) {
    return Math.max(0, Math.max(a.y() - b.bottom(), b.y() - a.bottom()));
  }

  private static int between(Rect a, Rect b) {
    int horizontal = Math.max(0, Math.max(a.x() - b.right(), b.x() - a.right()));
    return (int) Math.hypot(horizontal, vertical(a, b));
  }
}

package dev.devicedrive.screen;

/** A rectangle, in the driver's units unless said otherwise. */
public record Rect(int x, int y, int width, int height) {
  public static final Rect NONE = new Rect(0, 0, 0, 0);

  public int right() {
    return x + width;
  }

  public int bottom() {
    return y + height;
  }

  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  public long area() {
    return isEmpty() ? 0 : (long) width * height;
  }

  public Point centre() {
    return new Point(x + width / 2, y + height / 2);
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() < right() && point.y() >= y && point.y() < bottom();
  }

  public Rect intersection(Rect other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    Rect common =
        new Rect(
            left,
            top,
            Math.min(right(), other.right()) - left,
            Math.min(bottom(), other.bottom()) - top);
    return common.isEmpty() ? NONE : common;
  }

  public boolean contains(Rect other) {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }

  public boolean overlaps(Rect other) {
    return !intersection(other).isEmpty();
  }

  /** The smallest rectangle that holds both. An empty one adds nothing. */
  public Rect union(Rect other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    int left = Math.min(x, other.x);
    int top = Math.min(y, other.y);
    return new Rect(
        left,
        top,
        Math.max(right(), other.right()) - left,
        Math.max(bottom(), other.bottom()) - top);
  }
}

package dev.devicedrive.sandbox.app;

/** A rectangle, in points unless it was scaled. */
public record Box(int x, int y, int width, int height) {
  public int right() {
    return x + width;
  }

  public int bottom() {
    return y + height;
  }

  public double centerX() {
    return x + width / 2.0;
  }

  public double centerY() {
    return y + height / 2.0;
  }

  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  public boolean contains(double px, double py) {
    return px >= x && px < right() && py >= y && py < bottom();
  }

  /** The part inside the other box, which may be empty. */
  public Box within(Box other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    return new Box(
        left,
        top,
        Math.min(right(), other.right()) - left,
        Math.min(bottom(), other.bottom()) - top);
  }

  public Box scaled(double factor) {
    int left = (int) (x * factor);
    int top = (int) (y * factor);
    return new Box(left, top, (int) (right() * factor) - left, (int) (bottom() * factor) - top);
  }
}

package dev.devicedrive.screen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is left of a rectangle after others have been cut out of it. It is kept as the largest
 * rectangles that fit, which may overlap each other.
 */
public record Region(List<Rect> parts) {
  /** Only slivers are lost by this limit, and a lost part is never touched. */
  private static final int MOST_PARTS = 32;

  public static Region of(Rect whole) {
    return new Region(whole.isEmpty() ? List.of() : List.of(whole));
  }

  public boolean isEmpty() {
    return parts.isEmpty();
  }

  /** {@link Rect#NONE} if nothing is left. */
  public Rect largest() {
    return parts.isEmpty() ? Rect.NONE : parts.get(0);
  }

  public boolean contains(Rect rect) {
    return parts.stream().anyMatch(part -> part.contains(rect));
  }

  public Region without(Rect hole) {
    if (parts.stream().noneMatch(hole::overlaps)) {
      return this;
    }
    List<Rect> pieces =
        parts.stream()
            .flatMap(part -> part.overlaps(hole) ? around(part, hole) : Stream.of(part))
            .filter(piece -> !piece.isEmpty())
            .sorted(Comparator.comparingLong(Rect::area).reversed())
            .toList();
    List<Rect> kept = new ArrayList<>();
    for (Rect piece : pieces) {
      if (kept.size() < MOST_PARTS && kept.stream().noneMatch(larger -> larger.contains(piece))) {
        kept.add(piece);
      }
    }
    return new Region(kept);
  }

  public Region withoutAll(List<Rect> holes) {
    Region left = this;
    for (Rect hole : holes) {
      left = left.without(hole);
    }
    return left;
  }

  /** The parts that are at least this wide and this high. */
  public Region atLeast(int width, int height) {
    return new Region(
        parts.stream().filter(part -> part.width() >= width && part.height() >= height).toList());
  }

  private static Stream<Rect> around(Rect part, Rect hole) {
    return Stream.of(
        new Rect(part.x(), part.y(), hole.x() - part.x(), part.height()),
        new Rect(part.x(), part.y(), part.width(), hole.y() - part.y()),
        new Rect(hole.right(), part.y(), part.right() - hole.right(), part.height()),
        new Rect(part.x(), hole.bottom(), part.width(), part.bottom() - hole.bottom()));
  }
}

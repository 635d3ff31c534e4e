package dev.devicedrive.screen.web;

import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.TextMatch;
import java.util.List;

/** How {@code select} operates a control of a page. */
public sealed interface Chooser {
  /**
   * A tap on it only shows its options.
   *
   * @param hidden the options hidden beside it, where they are the only sign of that; else empty
   */
  record Opener(List<String> hidden) implements Chooser {
    public boolean mayOffer(String option) {
      return hidden.isEmpty() || hidden.stream().anyMatch(it -> TextMatch.same(it, option));
    }
  }

  /** A field that holds a number, which can be typed. */
  record NumberField() implements Chooser {}

  /**
   * A picker wheel.
   *
   * @param index which of the options is in its middle
   * @param scrolls whether the browser scrolls it; if not, the page moves it under a finger
   */
  record Wheel(List<String> options, int index, int rowHeight, boolean scrolls)
      implements Chooser {}

  /**
   * A slider, or a number that arrow keys step through.
   *
   * @param value NaN where the page does not tell it
   * @param step the distance between two values that it can hold; 0 if that is not known
   * @param ends the points of the least and the greatest value; empty where it has no track
   */
  record Track(double min, double max, double value, double step, List<Point> ends)
      implements Chooser {}
}

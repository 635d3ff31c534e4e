package dev.devicedrive.screen.web;

import dev.devicedrive.screen.Point;
import java.util.List;

/** How {@code select} operates a control of a page. */
public sealed interface Chooser {
  /** A tap on it only shows its options. */
  record Opener() implements Chooser {}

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
   * @param ends the points of the least and the greatest value; empty where it has no track
   */
  record Track(double min, double max, double value, List<Point> ends) implements Chooser {}
}

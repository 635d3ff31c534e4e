package dev.devicedrive.screen.web;

import java.util.List;

/**
 * The way to one element of a page.
 *
 * @param documents for each frame to enter and last for the element itself, the CSS selectors that
 *     lead to it, each after the first inside the shadow root of the one before
 */
public record ElementAddress(List<List<String>> documents) {
  /** Whether one CSS selector on the top document finds it. */
  public boolean isPlain() {
    return documents.size() == 1 && documents.get(0).size() == 1;
  }
}

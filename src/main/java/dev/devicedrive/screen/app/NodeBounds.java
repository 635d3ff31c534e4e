package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Rect;

/** The geometry of nodes, in any of the ways that drivers write it. */
final class NodeBounds {
  /** Far outside any screen, yet small enough to add: iOS reports infinite frames. */
  private static final int FARTHEST = 10_000_000;

  private NodeBounds() {}

  static Rect of(XmlNode node) {
    String bounds = node.get("bounds");
    if (!bounds.isEmpty()) {
      return corners(bounds);
    }
    return new Rect(
        number(node.first("x", "left")),
        number(node.first("y", "top")),
        Math.max(0, number(node.get("width"))),
        Math.max(0, number(node.get("height"))));
  }

  /** The first frame that has an area. */
  static Rect first(XmlTree tree) {
    return tree.nodes().stream()
        .map(NodeBounds::of)
        .filter(frame -> !frame.isEmpty())
        .findFirst()
        .orElse(Rect.NONE);
  }

  /** The whole number that the text starts with; 0 if there is none. */
  static int number(String text) {
    return number(text, 0);
  }

  private static int number(String text, int from) {
    boolean negative = text.startsWith("-", from);
    int value = 0;
    for (int i = negative ? from + 1 : from; i < text.length(); i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        break;
      }
      value = Math.min(FARTHEST, value * 10 + digit - '0');
    }
    return negative ? -value : value;
  }

  /** Reads {@code [left,top][right,bottom]}. */
  private static Rect corners(String bounds) {
    int second = bounds.indexOf('[', 1);
    if (second < 0) {
      return Rect.NONE;
    }
    int left = number(bounds, 1);
    int top = number(bounds, bounds.indexOf(',') + 1);
    int right = number(bounds, second + 1);
    int bottom = number(bounds, bounds.indexOf(',', second) + 1);
    return new Rect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }
}

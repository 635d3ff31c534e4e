package dev.devicedrive.bench;

import dev.devicedrive.core.Texts;

/**
 * Synthetic UiAutomator2 sources with all of that driver's attributes: a heading, a cart and a
 * list, in which each row has a name, a price and an Add button.
 */
final class Catalogue {
  private static final int ROW_HEIGHT = 24;

  private Catalogue() {}

  /** A source that lists this many elements. Each page is another screen of the app. */
  static String source(int elements, int page, int inCart) {
    int rows = elements / 3 - 1;
    int height = Math.max(2400, (rows + 1) * ROW_HEIGHT);
    String name = word(page);
    StringBuilder list = new StringBuilder();
    for (int row = 1; row <= rows; row++) {
      int y = row * ROW_HEIGHT;
      String cells =
          node("TextView", name + "_name", "Product " + row, box(0, y, 600), "")
              + node("TextView", name + "_price", "$" + row + ".99", box(600, y, 800), "")
              + node("Button", name + "_add", "Add", box(800, y, 1080), "");
      list.append(node("LinearLayout", name + "_row", "", box(0, y, 1080), cells));
    }
    String below = "[0,%d][1080,%d]".formatted(ROW_HEIGHT, height);
    String content =
        node("TextView", name + "_title", "Aisle " + name, box(0, 0, 600), "")
            + node("Button", name + "_cart", name + " (" + inCart + ")", box(800, 0, 1080), "")
            + node("ListView", name + "_list", "", below, list.toString());
    return "<hierarchy index=\"0\" class=\"hierarchy\" rotation=\"0\" width=\"1080\" height=\"%d\">%s</hierarchy>"
        .formatted(height, node("FrameLayout", "root", "", "[0,0][1080," + height + "]", content));
  }

  /** Letters only, since numbers are data and do not tell screens apart. */
  private static String word(int page) {
    StringBuilder word = new StringBuilder();
    Texts.sha256("" + page)
        .chars()
        .limit(8)
        .forEach(digit -> word.append((char) ('g' + Character.digit(digit, 16))));
    return word.toString();
  }

  private static String box(int left, int top, int right) {
    return "[%d,%d][%d,%d]".formatted(left, top, right, top + ROW_HEIGHT);
  }

  private static String node(String type, String id, String text, String bounds, String children) {
    return """
    <android.widget.%1$s index="0" package="com.shop" class="android.widget.%1$s" text="%2$s" \
    resource-id="com.shop:id/%3$s" checkable="false" checked="false" clickable="%4$s" \
    enabled="true" focusable="%4$s" focused="false" long-clickable="false" password="false" \
    scrollable="%5$s" selected="false" bounds="%6$s" displayed="true">%7$s</android.widget.%1$s>
    """
        .formatted(
            type, text, id, type.equals("Button"), type.equals("ListView"), bounds, children);
  }
}

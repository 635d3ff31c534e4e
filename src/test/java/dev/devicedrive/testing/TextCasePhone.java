package dev.devicedrive.testing;

import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;

/** A phone that shows the {@link TextCase} that a link names. */
public final class TextCasePhone extends XPathPhone {
  public static final String LINK = "cases://";
  private static final int ROW_HEIGHT = 200;

  private TextCase shown = TextCase.ALL.get(0);

  public TextCasePhone(String platform) {
    super(platform);
    showPicked(0);
  }

  @Override
  protected void opened(String url) {
    shown = TextCase.ALL.get(Integer.parseInt(url.substring(LINK.length())));
    showPicked(0);
  }

  @Override
  protected void touched(Point point) {
    showPicked(point.y() / ROW_HEIGHT);
  }

  private void showPicked(int picked) {
    StringBuilder rows = new StringBuilder();
    for (int row = 1; row <= shown.labels().size(); row++) {
      String label = shown.labels().get(row - 1);
      rows.append(
          switch (shown.use()) {
            case "target" -> node("Button", "Button", label, row, 0, 1080, "");
            case "near" ->
                node(
                    "LinearLayout",
                    "Cell",
                    "",
                    row,
                    0,
                    1080,
                    node("TextView", "StaticText", label, row, 0, 700, "")
                        + node("Button", "Button", "Pick", row, 700, 380, ""));
            default -> node("TextView", "StaticText", label, row, 0, 1080, "");
          });
    }
    String app =
        container(
            "FrameLayout",
            "Application",
            2400,
            container("ListView", "Table", 1600, rows.toString())
                + node("TextView", "StaticText", shown.status(picked), 9, 0, 1080, ""));
    show(
        ios
            ? "<AppiumAUT>" + app + "</AppiumAUT>"
            : "<hierarchy rotation=\"0\" width=\"1080\" height=\"2400\">" + app + "</hierarchy>");
  }

  private String container(String widget, String type, int height, String children) {
    return xml(ios ? type : widget, "", new Rect(0, 0, 1080, height), children);
  }

  private String node(
      String widget, String type, String label, int row, int x, int width, String children) {
    return xml(
        ios ? type : widget, label, new Rect(x, row * ROW_HEIGHT, width, ROW_HEIGHT), children);
  }

  private String xml(String kind, String label, Rect box, String children) {
    String tag = (ios ? "XCUIElementType" : "android.widget.") + kind;
    String text = TextCase.escaped(label).replace("\u00a0", "&#160;");
    String attributes =
        ios
            ? "type=\"%s\" name=\"%s\" label=\"%s\" visible=\"true\" x=\"%d\" width=\"%d\" height=\"%d\""
                .formatted(tag, text, text, box.x(), box.width(), box.height())
            : "class=\"%s\" package=\"app\" text=\"%s\" clickable=\"%b\" bounds=\"[%d,%d][%d,%d]\""
                .formatted(
                    tag,
                    text,
                    kind.equals("Button"),
                    box.x(),
                    box.y(),
                    box.x() + box.width(),
                    box.bottom());
    return "<%s %s y=\"%d\" enabled=\"true\">%s</%s>"
        .formatted(tag, attributes, box.y(), children, tag);
  }
}

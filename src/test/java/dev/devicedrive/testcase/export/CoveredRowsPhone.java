package dev.devicedrive.testcase.export;

import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.testing.XPathPhone;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * An Android list with a floating button over one row and a bar over another. A drag frees the row
 * under the bar, and any link puts a backdrop over everything, and a sheet's row where Bread is.
 */
final class CoveredRowsPhone extends XPathPhone {
  private record View(String text, Rect box, String attribute) {
    static View control(String text, int x, int y, int width, int height) {
      return new View(
          text, new Rect(x, y, width, height), "clickable=\"true\" drawing-order=\"2\"");
    }
  }

  /** A page that comes last in the source, and is drawn first. */
  private static final String UNDERNEATH =
      "<node clickable=\"true\" drawing-order=\"1\" bounds=\"[0,300][1080,900]\"/>";

  /** The text of the view that got each touch, or "list". */
  final List<String> touches = new CopyOnWriteArrayList<>();

  /** Whether Milk has always moved on by the time that the source is read. */
  volatile boolean sliding;

  private final List<View> views =
      new ArrayList<>(
          List.of(
              new View("Wi-Fi", new Rect(0, 100, 1080, 200), "heading=\"true\""),
              View.control("Wi-Fi · On", 0, 300, 1080, 200),
              View.control("Milk", 0, 500, 1080, 200),
              View.control("Bread", 0, 700, 1080, 200),
              View.control("Star", 900, 700, 180, 200),
              View.control("Eggs", 0, 2200, 1080, 200),
              View.control("New note", 440, 450, 200, 200),
              View.control("Tab", 0, 2150, 1080, 250)));

  CoveredRowsPhone() {
    super("Android");
    showViews();
  }

  @Override
  protected void opened(String url) {
    views.add(View.control("Backdrop", 0, 0, 1080, 2400));
    views.add(View.control("Delete all", 0, 700, 1080, 200));
    showViews();
  }

  @Override
  protected String asRead(String shown) {
    return sliding ? shown.replace("[0,500][1080,700]", "[0,510][1080,710]") : shown;
  }

  @Override
  protected void touched(Point point) {
    String top =
        views.stream()
            .filter(view -> view.box().contains(point))
            .reduce((under, over) -> over)
            .map(View::text)
            .orElse("list");
    touches.add(top);
    if (top.equals("list")) {
      views.replaceAll(
          view -> view.text().equals("Eggs") ? View.control("Eggs", 0, 1200, 1080, 200) : view);
      showViews();
    }
  }

  private void showViews() {
    show(
        views.stream()
            .map(
                view ->
                    "<node class=\"android.widget.TextView\" text=\"%s\" %s bounds=\"[%d,%d][%d,%d]\"/>"
                        .formatted(
                            view.text(),
                            view.attribute(),
                            view.box().x(),
                            view.box().y(),
                            view.box().right(),
                            view.box().bottom()))
            .collect(
                Collectors.joining(
                    "",
                    "<hierarchy><node package=\"app\" scrollable=\"true\" bounds=\"[0,0][1080,2399]\">",
                    UNDERNEATH + "</node></hierarchy>")));
  }
}

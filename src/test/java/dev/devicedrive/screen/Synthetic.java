package dev.devicedrive.screen;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.list.ElementList;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.refs.Refs;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Synthetic page sources, in the drivers' forms and captured from no device. */
public final class Synthetic {
  public static final UnaryOperator<String> PLAIN = UnaryOperator.identity();
  public static final ElementList.Options ALL =
      new ElementList.Options(null, 0, null, new Redactor());

  private Synthetic() {}

  public static String android(String... views) {
    return "<hierarchy rotation=\"0\" width=\"1080\" height=\"2400\">"
        + view("FrameLayout", "package=\"com.shop\"", 0, 0, 1080, 2400, views)
        + "</hierarchy>";
  }

  public static String view(
      String type, String attributes, int x, int y, int width, int height, String... children) {
    String name = "android.widget." + type;
    return "<%s class=\"%s\" %s bounds=\"[%d,%d][%d,%d]\">%s</%s>"
        .formatted(
            name, name, attributes, x, y, x + width, y + height, String.join("", children), name);
  }

  public static String text(String text, int y) {
    return view("TextView", attribute("text", text), 0, y, 600, 100);
  }

  public static String heading(String text) {
    return view("TextView", attribute("text", text) + " heading=\"true\"", 0, 0, 600, 100);
  }

  public static String button(String label, int y) {
    return view("Button", attribute("text", label) + " clickable=\"true\"", 800, y, 200, 100);
  }

  public static String field(String attributes, int y) {
    return view("EditText", attributes + " clickable=\"true\"", 0, y, 1080, 100);
  }

  public static String row(int y, String... children) {
    return view("LinearLayout", "", 0, y, 1080, 100, children);
  }

  public static String recycler(String... rows) {
    return view("RecyclerView", "scrollable=\"true\"", 0, 100, 1080, 2300, rows);
  }

  /** A heading over a list whose rows each have a name and an Add button. */
  public static String shop(String... names) {
    return android(heading("Shop"), recycler(productRows(names)));
  }

  public static String productRows(String... names) {
    return IntStream.range(0, names.length)
        .mapToObj(
            i -> row(100 + i * 100, text(names[i], 100 + i * 100), button("Add", 100 + i * 100)))
        .collect(Collectors.joining());
  }

  public static String ios(String... content) {
    return iosWindows(window(content));
  }

  public static String iosWindows(String... windows) {
    return "<AppiumAUT>"
        + xcui("Application", "name=\"Shop\"", 0, 0, 402, 874, windows)
        + "</AppiumAUT>";
  }

  public static String window(String... content) {
    return xcui("Window", "", 0, 0, 402, 874, content);
  }

  public static String xcui(
      String type, String attributes, int x, int y, int width, int height, String... children) {
    String name = "XCUIElementType" + type;
    return "<%s type=\"%s\" %s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">%s</%s>"
        .formatted(name, name, attributes, x, y, width, height, String.join("", children), name);
  }

  public static String named(String label) {
    return attribute("name", label) + " " + attribute("label", label);
  }

  public static String attribute(String name, String value) {
    String escaped = value.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    return name + "=\"" + escaped.replace("\n", "&#10;").replace("\t", "&#9;") + "\"";
  }

  public static View see(String source) {
    return new Refs(1).see(AppReader.read(source));
  }

  public static List<String> lines(String source) {
    return ElementList.full(see(source), ALL).text().lines().toList();
  }

  public static Element find(View view, String text) {
    return find(view, text, null);
  }

  public static Element find(View view, String text, String near) {
    return Finder.one(view, new Target.Query(text, null, near), Finder.Purpose.TAP, PLAIN);
  }
}

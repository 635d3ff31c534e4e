package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Rect;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import mockwebserver3.MockResponse;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/**
 * A hub whose phone shows the {@link TextCase} that a link names, and searches it with the JDK's
 * XPath.
 */
public final class TextCasePhone implements AutoCloseable {
  public static final String LINK = "cases://";
  private static final int ROW_HEIGHT = 200;

  private final MockHub hub = new MockHub();
  private final boolean ios;
  private final List<Element> found = new ArrayList<>();
  private TextCase shown = TextCase.ALL.get(0);
  private volatile String source;
  private Document document;

  public TextCasePhone(String platform) {
    ios = platform.equals("iOS");
    show(0);
    hub.on(
        "POST /session",
        value(
            Map.of(
                "sessionId",
                "1",
                "capabilities",
                Map.of(
                    "platformName",
                    platform,
                    "automationName",
                    ios ? "XCUITest" : "UiAutomator2"))));
    hub.on("GET /window/rect", value(Map.of("x", 0, "y", 0, "width", 1080, "height", 2400)));
    hub.on("GET /source", command -> value(source));
    // Without an element the server taps by position, which tells the rows apart as well.
    hub.on("POST /element", MockHub.error(404, "no such element"));
    hub.on(
        "POST /(url|execute/sync|actions|(element/\\d+/)?elements)|\\w+ /element/\\d+/.*",
        this::answer);
  }

  public Map<String, String> environment() {
    return hub.environment();
  }

  @Override
  public void close() {
    hub.close();
  }

  private synchronized MockResponse answer(MockHub.Command command) {
    String[] path = command.route().split("/", -1);
    String last = path[path.length - 1];
    Element element = path[1].equals("element") ? found.get(Integer.parseInt(path[2])) : null;
    Matcher link = Pattern.compile(LINK + "(\\d+)").matcher(command.body().toString());
    if (link.find()) {
      shown = TextCase.ALL.get(Integer.parseInt(link.group(1)));
      show(0);
    } else if (last.equals("elements")) {
      return search(element == null ? document : element, command.body().path("value").asString());
    } else if (command.body().path("script").asString("").endsWith("isKeyboardShown")) {
      return value(false);
    } else if (last.equals("actions")) {
      show(command.body().findValue("y").asInt() / ROW_HEIGHT);
    } else if (element != null) {
      int top = Integer.parseInt(element.getAttribute("y"));
      if (last.equals("click")) {
        show(top / ROW_HEIGHT);
      }
      return value(
          switch (last) {
            case "displayed", "enabled" -> true;
            case "rect" -> Map.of("x", 0, "y", top, "width", 1080, "height", ROW_HEIGHT);
            case "text" -> element.getAttribute(ios ? "label" : "text");
            default -> element.hasAttribute(last) ? element.getAttribute(last) : null;
          });
    }
    return value(null);
  }

  /** Selenium reads a body only if its type is JSON. */
  private static MockResponse value(Object value) {
    return MockHub.value(value).newBuilder().setHeader("Content-Type", "application/json").build();
  }

  private MockResponse search(Node from, String xpath) {
    try {
      NodeList nodes =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(xpath, from, XPathConstants.NODESET);
      List<Map<String, String>> ids = new ArrayList<>();
      for (int i = 0; i < nodes.getLength(); i++) {
        Element element = (Element) nodes.item(i);
        if (!found.contains(element)) {
          found.add(element);
        }
        ids.add(
            Map.of("element-6066-11e4-a52e-4f735466cecf", String.valueOf(found.indexOf(element))));
      }
      return value(ids);
    } catch (XPathExpressionException e) {
      return MockKobiton.json(
          400,
          Json.compact(
              Map.of("value", Map.of("error", "invalid selector", "message", e + " in " + xpath))));
    }
  }

  private void show(int picked) {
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
    source =
        ios
            ? "<AppiumAUT>" + app + "</AppiumAUT>"
            : "<hierarchy rotation=\"0\" width=\"1080\" height=\"2400\">" + app + "</hierarchy>";

    try {
      document =
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(new InputSource(new StringReader(source)));
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new AssertionError(source, e);
    }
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

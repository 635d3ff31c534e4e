package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
import tools.jackson.databind.JsonNode;

/** A hub whose phone, 1080 by 2400, shows any source and searches it with the JDK's XPath. */
public abstract class XPathPhone implements AutoCloseable {
  protected final boolean ios;

  private final MockHub hub = new MockHub();
  private final List<Element> found = new ArrayList<>();
  private volatile String source;
  private Document document;

  protected XPathPhone(String platform) {
    ios = platform.equals("iOS");
    Map<String, String> capabilities =
        Map.of("platformName", platform, "automationName", ios ? "XCUITest" : "UiAutomator2");
    hub.on("POST /session", value(Map.of("sessionId", "1", "capabilities", capabilities)));
    hub.on("GET /window/rect", value(Map.of("x", 0, "y", 0, "width", 1080, "height", 2400)));
    hub.on("GET /source", command -> value(source));
    // Without an element the server taps by position, which tells the rows apart as well.
    hub.on("POST /element", MockHub.error(404, "no such element"));
    hub.on(
        "POST /(url|execute/sync|actions|(element/\\d+/)?elements)|\\w+ /element/\\d+/.*",
        this::answer);
  }

  /** Called with the address of each link that is opened. */
  protected abstract void opened(String url);

  /** Called with the point where a finger comes down. A click touches the element's middle. */
  protected abstract void touched(Point point);

  public Map<String, String> environment() {
    return hub.environment();
  }

  @Override
  public void close() {
    hub.close();
  }

  protected final synchronized void show(String newSource) {
    source = newSource;
    try {
      document =
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(new InputSource(new StringReader(source)));
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new AssertionError(source, e);
    }
  }

  private synchronized MockResponse answer(MockHub.Command command) {
    String[] path = command.route().split("/", -1);
    String last = path[path.length - 1];
    Element element = path[1].equals("element") ? found.get(Integer.parseInt(path[2])) : null;
    JsonNode body = command.body();
    if (body.findValue("url") != null) {
      opened(body.findValue("url").asString());
    } else if (last.equals("elements")) {
      return search(element == null ? document : element, body.path("value").asString());
    } else if (body.path("script").asString("").endsWith("isKeyboardShown")) {
      return value(false);
    } else if (last.equals("actions")) {
      touched(new Point(body.findValue("x").asInt(), body.findValue("y").asInt()));
    } else if (element != null) {
      Rect box = bounds(asShownNow(element));
      if (last.equals("click")) {
        touched(new Point(box.x() + box.width() / 2, box.y() + box.height() / 2));
      }
      return value(
          switch (last) {
            case "displayed", "enabled" -> true;
            case "rect" ->
                Map.of("x", box.x(), "y", box.y(), "width", box.width(), "height", box.height());
            case "text" -> element.getAttribute(ios ? "label" : "text");
            default -> element.hasAttribute(last) ? element.getAttribute(last) : null;
          });
    }
    return value(null);
  }

  /** An element that was found earlier is the one with its text in the present source, if any. */
  private Element asShownNow(Element element) {
    NodeList all = document.getElementsByTagName(element.getTagName());
    String text = element.getAttribute("text");
    return element.getOwnerDocument() == document || text.isEmpty()
        ? element
        : IntStream.range(0, all.getLength())
            .mapToObj(i -> (Element) all.item(i))
            .filter(other -> other.getAttribute("text").equals(text))
            .findFirst()
            .orElse(element);
  }

  private Rect bounds(Element element) {
    String numbers =
        ios
            ? String.join(
                " ",
                List.of("x", "y", "width", "height").stream().map(element::getAttribute).toList())
            : element.getAttribute("bounds");
    int[] n =
        Pattern.compile("\\d+")
            .matcher(numbers)
            .results()
            .mapToInt(it -> Integer.parseInt(it.group()))
            .toArray();
    return ios ? new Rect(n[0], n[1], n[2], n[3]) : new Rect(n[0], n[1], n[2] - n[0], n[3] - n[1]);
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
}

package dev.devicedrive.testing;

import static dev.devicedrive.testing.MockHub.value;

import dev.devicedrive.screen.Dom;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import mockwebserver3.MockResponse;
import tools.jackson.databind.JsonNode;

/** A hub whose phone, 1080 by 2400, shows any source and searches it with the JDK's XPath. */
public abstract class XPathPhone implements AutoCloseable {
  protected final boolean ios;

  private final MockHub hub = new MockHub();
  private final List<Dom.Node> found = new ArrayList<>();
  private volatile String source;
  private Dom dom;

  protected XPathPhone(String platform) {
    ios = platform.equals("iOS");
    Map<String, String> capabilities =
        Map.of("platformName", platform, "automationName", ios ? "XCUITest" : "UiAutomator2");
    hub.on("POST /session", value(Map.of("sessionId", "1", "capabilities", capabilities)));
    hub.on("GET /window/rect", value(Map.of("x", 0, "y", 0, "width", 1080, "height", 2400)));
    hub.on("GET /source", command -> value(asRead(source)));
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

  /** What a client gets for the source, while its elements are still those of this one. */
  protected String asRead(String shown) {
    return shown;
  }

  public Map<String, String> environment() {
    return hub.environment();
  }

  @Override
  public void close() {
    hub.close();
  }

  protected final synchronized void show(String newSource) {
    source = newSource;
    dom = new Dom(source);
  }

  private synchronized MockResponse answer(MockHub.Command command) {
    String[] path = command.route().split("/", -1);
    String last = path[path.length - 1];
    Dom.Node element = path[1].equals("element") ? found.get(Integer.parseInt(path[2])) : null;
    JsonNode body = command.body();
    if (body.findValue("url") != null) {
      opened(body.findValue("url").asString());
    } else if (last.equals("elements")) {
      String xpath = body.path("value").asString();
      return search(() -> element == null ? dom.xpath(xpath) : element.xpath(xpath));
    } else if (body.path("script").asString("").endsWith("isKeyboardShown")) {
      return value(false);
    } else if (last.equals("actions")) {
      touched(new Point(body.findValue("x").asInt(), body.findValue("y").asInt()));
    } else if (element != null) {
      Rect box = asShownNow(element).frame();
      if (last.equals("click")) {
        touched(new Point(box.x() + box.width() / 2, box.y() + box.height() / 2));
      }
      return value(
          switch (last) {
            case "displayed", "enabled" -> true;
            case "rect" ->
                Map.of("x", box.x(), "y", box.y(), "width", box.width(), "height", box.height());
            case "text" -> element.get(ios ? "label" : "text");
            default -> element.xml().hasAttribute(last) ? element.get(last) : null;
          });
    }
    return value(null);
  }

  /** An element that was found earlier is the one with its text in the present source, if any. */
  private Dom.Node asShownNow(Dom.Node element) {
    List<Dom.Node> shown = dom.all();
    String text = element.get("text");
    return shown.contains(element) || text.isEmpty()
        ? element
        : shown.stream()
            .filter(other -> other.get("text").equals(text))
            .findFirst()
            .orElse(element);
  }

  private MockResponse search(Supplier<List<Dom.Node>> query) {
    List<Dom.Node> matches;
    try {
      matches = query.get();
    } catch (AssertionError notXPath) {
      return MockHub.error(400, "invalid selector");
    }
    matches.stream().filter(node -> !found.contains(node)).forEach(found::add);
    return value(
        matches.stream()
            .map(
                node ->
                    Map.of(
                        "element-6066-11e4-a52e-4f735466cecf", String.valueOf(found.indexOf(node))))
            .toList());
  }
}

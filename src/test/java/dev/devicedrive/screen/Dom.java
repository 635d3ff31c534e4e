package dev.devicedrive.screen;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/**
 * A source as the JDK reads it, matching locators as drivers do. Shares no code with the reader.
 */
public final class Dom {
  /** A node of the source. */
  public record Node(org.w3c.dom.Element xml) {
    public String get(String attribute) {
      return xml.getAttribute(attribute);
    }

    public List<Node> xpath(String expression) {
      return Dom.xpath(xml, expression);
    }

    public Rect frame() {
      if (xml.hasAttribute("bounds")) {
        String[] n = get("bounds").substring(1).split("[^\\d-]+", -1);
        int x = Integer.parseInt(n[0]);
        int y = Integer.parseInt(n[1]);
        return new Rect(x, y, Integer.parseInt(n[2]) - x, Integer.parseInt(n[3]) - y);
      }
      return new Rect(number("x"), number("y"), number("width"), number("height"));
    }

    private int number(String attribute) {
      return get(attribute).isEmpty() ? 0 : Integer.parseInt(get(attribute));
    }
  }

  private final Document document;

  public Dom(String source) {
    try {
      document =
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(new InputSource(new StringReader(source)));
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new AssertionError("Not well formed", e);
    }
  }

  public List<Node> all() {
    return xpath("//*");
  }

  public List<Node> find(Selector selector) {
    String value = selector.value();
    return switch (selector.using()) {
      case "xpath" -> xpath(value);
      case "id" -> all().stream().filter(node -> node.get("resource-id").equals(value)).toList();
      case "accessibility id" ->
          all().stream()
              .filter(
                  node -> node.get("content-desc").equals(value) || node.get("name").equals(value))
              .toList();
      default -> throw new AssertionError("No driver knows " + selector.using());
    };
  }

  public List<Node> xpath(String expression) {
    return xpath(document, expression);
  }

  private static List<Node> xpath(org.w3c.dom.Node from, String expression) {
    try {
      NodeList found =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(expression, from, XPathConstants.NODESET);
      return IntStream.range(0, found.getLength())
          .mapToObj(i -> new Node((org.w3c.dom.Element) found.item(i)))
          .toList();
    } catch (XPathExpressionException e) {
      throw new AssertionError("Not XPath: " + expression, e);
    }
  }
}

package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.hub.DriverError.Code;
import dev.devicedrive.sandbox.render.SourceElement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A page source as a DOM, for the JDK's XPath 1.0 to search. */
final class XPathIndex {
  private final SourceElement root;
  private final Document document;
  private final IdentityHashMap<Element, SourceElement> nodes = new IdentityHashMap<>();
  private final IdentityHashMap<SourceElement, Element> elements = new IdentityHashMap<>();

  XPathIndex(SourceElement root) {
    this.root = root;
    try {
      document = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("The JDK's own parser needs no configuration", e);
    }
    document.appendChild(copy(root));
  }

  List<SourceElement> select(SourceElement context, String expression) {
    Object start = context.key().equals(root.key()) ? document : elements.get(context);
    try {
      NodeList found =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(expression, start, XPathConstants.NODESET);
      return IntStream.range(0, found.getLength())
          .mapToObj(i -> found.item(i) instanceof Element element ? nodes.get(element) : null)
          .filter(Objects::nonNull)
          .toList();
    } catch (XPathExpressionException | RuntimeException e) {
      throw Code.INVALID_SELECTOR.because("Cannot evaluate the XPath: " + e.getMessage());
    }
  }

  private Element copy(SourceElement node) {
    Element element = document.createElement(node.tag());
    node.attributes().forEach(element::setAttribute);
    node.children().forEach(child -> element.appendChild(copy(child)));
    nodes.put(element, node);
    elements.put(node, element);
    return element;
  }
}

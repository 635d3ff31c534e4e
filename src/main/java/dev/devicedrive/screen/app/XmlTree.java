package dev.devicedrive.screen.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A parsed page source. No DTD is read and no declared entity is expanded. */
final class XmlTree {
  /** More than the largest source can hold of real nodes; bounds the heap for one of tiny tags. */
  private static final int MOST_NODES = 100_000;

  private static final int PROLOG_CHARS = 1_000;

  private final List<XmlNode> nodes = new ArrayList<>();
  private final StringBuilder content = new StringBuilder();
  private @Nullable XmlNode open;
  private boolean repaired;
  private boolean cut;
  private boolean annotated;

  static XmlTree parse(String source) {
    XmlTree tree = new XmlTree();
    try {
      tree.readStrictly(source);
    } catch (XMLStreamException broken) {
      tree = new XmlTree();
      tree.repaired = true;
      new LenientXml(source, tree).read();
    }
    tree.cut =
        tree.repaired
            && !tree.nodes.isEmpty()
            && !source.stripTrailing().endsWith("</" + tree.nodes.get(0).tag + ">");
    tree.annotated = source.contains("<!");
    return tree;
  }

  /** Every node in document order; the first is the root. */
  List<XmlNode> nodes() {
    return nodes;
  }

  List<XmlNode> subtree(XmlNode node) {
    return nodes.subList(node.order, node.last + 1);
  }

  /** Whether the source was not well formed. */
  boolean repaired() {
    return repaired;
  }

  /** Whether the source stops before its end. */
  boolean cut() {
    return cut;
  }

  /** Whether the source has comments or the like, which can hold text that no node has. */
  boolean annotated() {
    return annotated;
  }

  @Nullable XmlNode current() {
    return open;
  }

  /** {@code attributes} has names and values in turn. */
  void start(String tag, String[] attributes) {
    XmlNode node = new XmlNode(tag, attributes, open, nodes.size());
    if (node.depth >= Limits.SOURCE_DEPTH) {
      throw tooLarge("is nested more than " + Limits.SOURCE_DEPTH + " deep");
    }
    if (node.order >= MOST_NODES) {
      throw tooLarge("has more than " + MOST_NODES + " nodes");
    }
    if (open != null) {
      open.children.add(node);
    }
    nodes.add(node);
    open = node;
    content.setLength(0);
  }

  /** Text counts only in a node without children. */
  void text(String text) {
    content.append(text);
  }

  void end() {
    if (open != null) {
      open.last = nodes.size() - 1;
      if (open.children.isEmpty() && !content.isEmpty()) {
        open.content = content.toString().strip();
      }
      open = open.parent;
    }
  }

  static Failure tooLarge(String how) {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The page source " + how + ".",
        "Use screen with pngOnly, or have the driver send less with its snapshotMaxDepth setting.");
  }

  private void readStrictly(String source) throws XMLStreamException {
    // The JDK's parser prints to stderr about some broken DTDs, and no driver sends a DTD.
    if (source.lastIndexOf("<!DOCTYPE", PROLOG_CHARS) >= 0) {
      throw new XMLStreamException("The source has a DTD");
    }
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // From Java 24 the default is 100 levels, which real apps exceed. start() has our own limit.
    factory.setProperty("jdk.xml.maxElementDepth", "0");
    XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(source));
    while (reader.hasNext()) {
      switch (reader.next()) {
        case XMLStreamConstants.START_ELEMENT -> start(reader.getLocalName(), attributes(reader));
        case XMLStreamConstants.END_ELEMENT -> end();
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
          if (open != null
              && open.children.isEmpty()
              && !(content.isEmpty() && reader.isWhiteSpace())) {
            text(reader.getText());
          }
        }
        default -> {}
      }
    }
  }

  private static String[] attributes(XMLStreamReader reader) {
    String[] attributes = new String[reader.getAttributeCount() * 2];
    for (int i = 0; i < attributes.length; i += 2) {
      attributes[i] = reader.getAttributeLocalName(i / 2);
      attributes[i + 1] = reader.getAttributeValue(i / 2);
    }
    return attributes;
  }
}

package dev.devicedrive.screen.app;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An XML element of a page source. Nodes are equal only to themselves. */
final class XmlNode {
  final String tag;
  final @Nullable XmlNode parent;
  final List<XmlNode> children = new ArrayList<>(0);
  final int depth;

  /** Its position in document order. */
  final int order;

  /** The position of its last descendant. */
  int last;

  String content = "";

  /** Names and values in turn. A map for each node would take several times the heap. */
  private final String[] attributes;

  XmlNode(String tag, String[] attributes, @Nullable XmlNode parent, int order) {
    this.tag = tag;
    this.attributes = attributes;
    this.parent = parent;
    this.order = order;
    this.last = order;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  /** The attribute's value; empty if it is absent. */
  String get(String name) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(name)) {
        return attributes[i + 1];
      }
    }
    return "";
  }

  /** The first of these attributes that has a value. */
  String first(String... wanted) {
    for (String name : wanted) {
      String value = get(name);
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  boolean has(String name) {
    return !get(name).isEmpty();
  }

  boolean is(String name) {
    return get(name).equals("true");
  }

  boolean isNot(String name) {
    return get(name).equals("false");
  }

  /** Whether the other node is this one or lies inside it. */
  boolean holds(XmlNode other) {
    return other.order >= order && other.order <= last;
  }

  void eachAttribute(BiConsumer<String, String> action) {
    for (int i = 0; i < attributes.length; i += 2) {
      action.accept(attributes[i], attributes[i + 1]);
    }
  }
}

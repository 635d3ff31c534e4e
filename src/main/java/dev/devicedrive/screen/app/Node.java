package dev.devicedrive.screen.app;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An XML element of a page source. Nodes are equal only to themselves. */
final class Node {
  final String tag;
  final @Nullable Node parent;
  final List<Node> children = new ArrayList<>(0);
  final int depth;

  /** Its position in document order. */
  final int order;

  /** The position of its last descendant. */
  int last;

  String content = "";

  /** Names and values in turn. */
  private final String[] attributes;

  /** Of the names. A reader asks each node some thirty questions, and these are quick to scan. */
  private final int[] hashes;

  Node(String tag, String[] attributes, @Nullable Node parent, int order) {
    this.tag = tag;
    this.attributes = attributes;
    this.hashes = new int[attributes.length / 2];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = attributes[2 * i].hashCode();
    }
    this.parent = parent;
    this.order = order;
    this.last = order;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  /** The attribute's value; empty if it is absent. */
  String get(String name) {
    int hash = name.hashCode();
    for (int i = 0; i < hashes.length; i++) {
      if (hashes[i] == hash && attributes[2 * i].equals(name)) {
        return attributes[2 * i + 1];
      }
    }
    return "";
  }

  /** The first of these attributes that has a value. */
  String first(String... names) {
    for (String name : names) {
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
  boolean holds(Node other) {
    return other.order >= order && other.order <= last;
  }

  void eachAttribute(BiConsumer<String, String> action) {
    for (int i = 0; i < attributes.length; i += 2) {
      action.accept(attributes[i], attributes[i + 1]);
    }
  }
}

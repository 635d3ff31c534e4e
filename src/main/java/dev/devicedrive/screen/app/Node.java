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

  private final Names names;
  private final String[] values;

  Node(String tag, Names names, String[] values, @Nullable Node parent, int order) {
    this.tag = tag;
    this.names = names;
    this.values = values;
    this.parent = parent;
    this.order = order;
    this.last = order;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  /** The attribute's value; empty if it is absent. */
  String get(String name) {
    int slot = names.slot(name);
    return slot < 0 ? "" : values[slot];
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
  boolean holds(Node other) {
    return other.order >= order && other.order <= last;
  }

  void eachAttribute(BiConsumer<String, String> action) {
    eachAttributeNotOf(null, action);
  }

  /** May pass over the attributes that the other node has too, with the same value. */
  void eachAttributeNotOf(@Nullable Node other, BiConsumer<String, String> action) {
    String[] known = other != null && other.names.equals(names) ? other.values : null;
    for (int slot = 0; slot < values.length; slot++) {
      if (known == null || !values[slot].equals(known[slot])) {
        action.accept(names.at(slot), values[slot]);
      }
    }
  }
}

package dev.devicedrive.screen.web;

import dev.devicedrive.screen.SourceNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An element of the DOM, with what it takes to write a CSS selector that finds only it. */
final class DomNode {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]*");
  private static final Pattern PLAIN_VALUE = Pattern.compile("[\\p{L}\\p{N} _.:/\\[\\]-]{1,100}");

  /** Attributes that identify an element where no other of its root has the same value. */
  static final List<String> ANCHORS = List.of("id", "data-testid", "name");

  /** The boundary, if any, between a node and its owner: a shadow root or a document. */
  enum Edge {
    NONE,
    SHADOW,
    DOCUMENT
  }

  private final SourceNode place;
  private final @Nullable DomNode owner;
  private final Edge edge;
  private final int position;
  private final String anchor;

  /**
   * @param owner its parent in the DOM, or the shadow host or frame at whose top it stands
   * @param position its number among its parent's elements, from 1
   * @param anchor from {@link #anchor}, or empty
   */
  DomNode(SourceNode place, @Nullable DomNode owner, Edge edge, int position, String anchor) {
    this.place = place;
    this.owner = owner;
    this.edge = edge;
    this.position = position;
    this.anchor = anchor;
  }

  /** A selector for a unique attribute; empty where the value would need escaping. */
  static String anchor(String attribute, String value) {
    if (attribute.equals("id") && NAME.matcher(value).matches()) {
      return "#" + value;
    }
    boolean plain = PLAIN_VALUE.matcher(value).matches() && value.equals(value.strip());
    return plain && ANCHORS.contains(attribute) ? "[" + attribute + "=\"" + value + "\"]" : "";
  }

  SourceNode place() {
    return place;
  }

  ElementAddress address() {
    Deque<List<String>> documents = new ArrayDeque<>();
    Deque<String> selectors = new ArrayDeque<>();
    Deque<String> steps = new ArrayDeque<>();
    boolean anchored = false;
    for (DomNode node = this; node != null; node = node.owner) {
      if (!anchored) {
        steps.addFirst(node.step());
        anchored = !node.anchor.isEmpty();
      }
      if (node.edge != Edge.NONE || node.owner == null) {
        selectors.addFirst(String.join(" > ", steps));
        steps.clear();
        anchored = false;
      }
      if (node.edge == Edge.DOCUMENT || node.owner == null) {
        documents.addFirst(List.copyOf(selectors));
        selectors.clear();
      }
    }
    return new ElementAddress(List.copyOf(documents));
  }

  private String step() {
    if (!anchor.isEmpty()) {
      return anchor;
    }
    String tag = NAME.matcher(place.kind()).matches() ? place.kind() : "*";
    String child = tag + ":nth-child(" + position + ")";
    return switch (edge) {
      case DOCUMENT -> ":root";
      case SHADOW -> ":host > " + child;
      case NONE -> child;
    };
  }
}

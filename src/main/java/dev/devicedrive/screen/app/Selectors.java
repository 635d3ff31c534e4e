package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes locators for a node, and keeps those that match no other node of the source. */
final class Selectors {
  private static final Pattern XML_NAME = Pattern.compile("[A-Za-z_][\\w.-]*");
  private static final int LONGEST_VALUE = 200;

  /** An ancestor with more nodes than this is no row. */
  private static final int LARGEST_ROW = 80;

  private final XmlTree tree;
  private final SourceMapping mapping;
  private final List<Widget> widgets;
  private final Map<String, Map<String, List<XmlNode>>> byAttribute = new HashMap<>();

  Selectors(XmlTree tree, SourceMapping mapping, List<Widget> widgets) {
    this.tree = tree;
    this.mapping = mapping;
    this.widgets = widgets;
  }

  /**
   * The node's unique locators. Set {@code needed} where a touch at coordinates cannot replace a
   * locator; an XPath by position is then the last resort.
   */
  synchronized List<Selector> of(XmlNode node, boolean needed) {
    List<Selector> selectors = new ArrayList<>();
    for (SourceMapping.Strategy strategy : mapping.strategies(node)) {
      String attribute = strategy.attribute();
      if (isUsable(node, attribute) && sharing(node, attribute).size() == 1) {
        selectors.add(strategy.selector());
      }
    }
    Optional<String> path = byName(node).or(() -> byRow(node));
    if (path.isEmpty() && selectors.isEmpty() && needed) {
      path = Optional.of(byPosition(node));
    }
    path.ifPresent(xpath -> selectors.add(new Selector("xpath", xpath)));
    return selectors;
  }

  private Optional<String> byName(XmlNode node) {
    for (String attribute : mapping.naming()) {
      if (isUsable(node, attribute) && isAlone(node, sharing(node, attribute))) {
        return Optional.of("//" + step(node) + test(node, attribute));
      }
    }
    return Optional.empty();
  }

  /** From the nearest uniquely named node, up to the ancestor they share and down again. */
  private Optional<String> byRow(XmlNode node) {
    for (XmlNode row = node; row != null; row = row.parent) {
      if (row.last - row.order > LARGEST_ROW && !row.equals(node)) {
        break;
      }
      Optional<String> down = row.equals(node) ? Optional.of("") : within(row, node);
      if (down.isEmpty()) {
        break;
      }
      for (XmlNode anchor : tree.subtree(row)) {
        Optional<String> start = byName(anchor);
        if (start.isPresent()) {
          return Optional.of(start.get() + "/..".repeat(anchor.depth - row.depth) + down.get());
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> within(XmlNode row, XmlNode node) {
    List<XmlNode> all = tree.subtree(row);
    List<XmlNode> inside = all.subList(1, all.size());
    for (String attribute : mapping.naming()) {
      String value = node.get(attribute);
      if (isUsable(node, attribute)
          && isAlone(node, inside.stream().filter(n -> n.get(attribute).equals(value)).toList())) {
        return Optional.of("//" + step(node) + test(node, attribute));
      }
    }
    return isAlone(node, inside) ? Optional.of("//" + step(node)) : Optional.empty();
  }

  private String byPosition(XmlNode node) {
    long before =
        tree.nodes().subList(0, node.order).stream().filter(n -> matchesStep(node, n)).count();
    return "(//" + step(node) + ")[" + (before + 1) + "]";
  }

  private boolean isAlone(XmlNode node, List<XmlNode> candidates) {
    for (XmlNode other : candidates) {
      if (!other.equals(node) && matchesStep(node, other)) {
        return false;
      }
    }
    return true;
  }

  /** By class where the tag says nothing, which holds however the driver names its tags. */
  private static String step(XmlNode node) {
    if (isNamedByTag(node)) {
      return node.tag;
    }
    return node.has("class") ? "*" + test(node, "class") : "*";
  }

  private static boolean matchesStep(XmlNode node, XmlNode other) {
    if (isNamedByTag(node)) {
      return other.tag.equals(node.tag);
    }
    return !node.has("class") || other.get("class").equals(node.get("class"));
  }

  private static boolean isNamedByTag(XmlNode node) {
    return !node.tag.equals("node") && XML_NAME.matcher(node.tag).matches();
  }

  private static String test(XmlNode node, String attribute) {
    return "[@" + attribute + "=" + literal(node.get(attribute)) + "]";
  }

  /** XPath 1.0 has no escapes. */
  private static String literal(String text) {
    if (!text.contains("'")) {
      return "'" + text + "'";
    }
    if (!text.contains("\"")) {
      return '"' + text + '"';
    }
    return "concat('" + text.replace("'", "',\"'\",'") + "')";
  }

  /**
   * Whether a locator may use the attribute. It may not use a field's content, a switch's state
   * text, or text that the driver had to alter.
   */
  private boolean isUsable(XmlNode node, String attribute) {
    Widget widget = widgets.get(node.order);
    String value = node.get(attribute);
    boolean content =
        attribute.equals("text")
            && (widget.isField()
                || Passwords.isField(node)
                || !widget.label.contains(value.strip()));
    return !content
        && !value.isBlank()
        && value.length() <= LONGEST_VALUE
        && value.codePoints().allMatch(c -> StoredXml.isLegal(c) && c != 0xfffd);
  }

  private List<XmlNode> sharing(XmlNode node, String attribute) {
    return byAttribute
        .computeIfAbsent(attribute, this::index)
        .getOrDefault(node.get(attribute), List.of());
  }

  private Map<String, List<XmlNode>> index(String attribute) {
    Map<String, List<XmlNode>> index = new HashMap<>();
    for (XmlNode node : tree.nodes()) {
      String value = node.get(attribute);
      if (!value.isEmpty()) {
        index.computeIfAbsent(value, unused -> new ArrayList<>(1)).add(node);
      }
    }
    return index;
  }
}

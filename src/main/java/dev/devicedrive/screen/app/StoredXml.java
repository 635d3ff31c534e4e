package dev.devicedrive.screen.app;

import dev.devicedrive.core.Redactor;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A source made safe to keep: passwords masked and secrets hidden, its structure untouched. */
final class StoredXml {
  /**
   * Attributes that are never redacted, so that a secret such as the PIN 1080 cannot corrupt them.
   */
  private static final Set<String> STRUCTURE =
      Set.of(
          "bounds",
          "x",
          "y",
          "left",
          "top",
          "width",
          "height",
          "index",
          "instance",
          "rotation",
          "class",
          "type",
          "package",
          "bundleId",
          "processId",
          "traits",
          "window-id",
          "drawing-order",
          "input-type",
          "live-region");

  private final UnaryOperator<String> redact;
  private final StringBuilder xml = new StringBuilder();
  private boolean altered;

  private StoredXml(UnaryOperator<String> redact) {
    this.redact = redact;
  }

  /** The source as it came where it holds nothing to hide, else written anew. */
  static String of(String source, XmlTree tree, UnaryOperator<String> redact) {
    StoredXml stored = new StoredXml(redact);
    if (!tree.repaired() && !tree.annotated() && !stored.hidesAnything(tree)) {
      return source;
    }
    stored.xml.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    stored.write(tree.nodes().get(0));
    return stored.xml.toString();
  }

  private boolean hidesAnything(XmlTree tree) {
    for (XmlNode node : tree.nodes()) {
      boolean password = Passwords.isField(node);
      node.eachAttribute(
          (name, value) -> altered |= !safe(node, password, name, value).equals(value));
      if (altered || !content(node, password).equals(node.content)) {
        return true;
      }
    }
    return false;
  }

  private void write(XmlNode node) {
    boolean password = Passwords.isField(node);
    // Drivers turn the $ of an inner class into a dot when they do escape it.
    String tag = node.tag.replace('$', '.');
    xml.append('<').append(tag);
    node.eachAttribute(
        (name, value) -> {
          xml.append(' ').append(name).append("=\"");
          escape(safe(node, password, name, value));
          xml.append('"');
        });
    if (node.children.isEmpty() && node.content.isEmpty()) {
      xml.append("/>\n");
      return;
    }
    xml.append(node.children.isEmpty() ? ">" : ">\n");
    escape(content(node, password));
    node.children.forEach(this::write);
    xml.append("</").append(tag).append(">\n");
  }

  private String content(XmlNode node, boolean password) {
    if (node.content.isEmpty()) {
      return "";
    }
    return password ? Redactor.MASK : redact.apply(node.content);
  }

  private String safe(XmlNode node, boolean password, String name, String value) {
    if (value.isEmpty()) {
      return value;
    }
    if (password && Passwords.holdsContent(node, name)) {
      return Redactor.MASK;
    }
    boolean flag = value.equals("false") || value.equals("true");
    return flag || STRUCTURE.contains(name) ? value : redact.apply(value);
  }

  private void escape(String text) {
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      switch (c) {
        case '&' -> xml.append("&amp;");
        case '<' -> xml.append("&lt;");
        case '>' -> xml.append("&gt;");
        case '"' -> xml.append("&quot;");
        case '\n', '\r', '\t' -> xml.append("&#").append(c).append(';');
        default -> xml.appendCodePoint(isLegal(c) ? c : 0xfffd);
      }
    }
  }

  /** Whether XML 1.0 can hold the character. */
  static boolean isLegal(int c) {
    return c >= ' '
        ? c < 0xd800 || (c >= 0xe000 && c <= 0xfffd) || c > 0xffff
        : c == '\n' || c == '\r' || c == '\t';
  }
}

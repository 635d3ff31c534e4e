package dev.devicedrive.screen.app;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/**
 * Reads the malformed XML that drivers send: unescaped text in attributes, references to surrogates
 * and control characters, lost end tags, a cut end. An HTML-style parser ends a value at its first
 * stray quote, which would spill the rest of a password into attribute names; here a quote ends a
 * value only where markup follows it.
 */
final class LenientXml {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_.$:-]{0,200}+";
  private static final Pattern TAG = Pattern.compile("<(/?)(" + NAME + ")");
  private static final Pattern ATTRIBUTE = Pattern.compile("\\s*+(" + NAME + ")\\s*+=\\s*+([\"'])");
  private static final Pattern AFTER_VALUE =
      Pattern.compile("\\s++" + NAME + "=[\"']|\\s*+/?>\\s*+(?:<|$)|\\s*+$|>[^<>\"]{1,999}+</");
  private static final Pattern REFERENCE =
      Pattern.compile("&(?:#(\\d{1,7})|#[xX](\\p{XDigit}{1,6})|lt|gt|amp|quot|apos);");

  private final String source;
  private final XmlTree tree;
  private final Matcher tag;
  private final Matcher attribute;
  private final Matcher afterValue;
  private int at;

  LenientXml(String source, XmlTree tree) {
    this.source = source;
    this.tree = tree;
    this.tag = TAG.matcher(source);
    this.attribute = ATTRIBUTE.matcher(source);
    this.afterValue = AFTER_VALUE.matcher(source);
  }

  void read() {
    for (int next = source.indexOf('<'); next >= 0; next = source.indexOf('<', at)) {
      tree.text(decode(source.substring(at, next)));
      at = next;
      if (source.startsWith("<!--", at)) {
        skipPast("-->");
      } else if (!matches(tag, at)) {
        at++;
      } else if (tag.group(1).isEmpty()) {
        startTag();
      } else {
        endTag(tag.group(2));
      }
    }
    while (tree.current() != null) {
      tree.end();
    }
  }

  private void startTag() {
    at = tag.end();
    List<String> attributes = new ArrayList<>();
    Set<String> names = new HashSet<>();
    while (matches(attribute, at)) {
      int end = endOfValue(attribute.group(2).charAt(0), attribute.end());
      if (names.add(attribute.group(1))) {
        attributes.add(attribute.group(1));
        attributes.add(decode(source.substring(attribute.end(), end)));
      }
      at = Math.min(end + 1, source.length());
    }
    // A tag that was cut short may have lost the attribute that marks its text as a password.
    if (skipPast(">")) {
      tree.start(tag.group(2), attributes.toArray(String[]::new));
      if (source.charAt(at - 2) == '/') {
        close();
      }
    }
  }

  private int endOfValue(char quote, int from) {
    int end = source.indexOf(quote, from);
    while (end >= 0 && !matches(afterValue, end + 1)) {
      end = source.indexOf(quote, end + 1);
    }
    return end < 0 ? source.length() : end;
  }

  private void endTag(String name) {
    skipPast(">");
    XmlNode opened = tree.current();
    while (opened != null && !opened.tag.equals(name)) {
      opened = opened.parent;
    }
    for (XmlNode node = tree.current(); opened != null && node != null; node = node.parent) {
      if (node.depth < opened.depth) {
        return;
      }
      close();
    }
  }

  /** The root stays open, so that what follows a stray end tag is kept. */
  private void close() {
    XmlNode node = tree.current();
    if (node != null && node.parent != null) {
      tree.end();
    }
  }

  private boolean skipPast(String end) {
    int found = source.indexOf(end, at);
    at = found < 0 ? source.length() : found + end.length();
    return found >= 0;
  }

  private boolean matches(Matcher matcher, int from) {
    return matcher.region(from, source.length()).lookingAt();
  }

  private static String decode(String text) {
    if (text.indexOf('&') < 0) {
      return text;
    }
    return REFERENCE
        .matcher(text)
        .replaceAll(
            match -> {
              if (match.group(1) == null && match.group(2) == null) {
                return Parser.unescapeEntities(match.group(), true);
              }
              int code =
                  match.group(1) != null
                      ? Integer.parseInt(match.group(1))
                      : Integer.parseInt(match.group(2), 16);
              return Matcher.quoteReplacement(
                  Character.toString(Character.isValidCodePoint(code) ? code : 0xfffd));
            });
  }
}

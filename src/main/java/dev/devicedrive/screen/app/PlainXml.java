package dev.devicedrive.screen.app;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the XML that drivers nearly always send, well-formed tags and attributes and nothing else,
 * several times faster than the JDK's parser. At anything else it gives up and leaves the source to
 * that parser, with which a test holds it equal.
 */
final class PlainXml {
  private static final Pattern PROLOG =
      Pattern.compile(
          "<\\?xml version=(['\"])1\\.0\\1( encoding=(['\"])(?i:UTF-8)\\3)?"
              + "( standalone=(['\"])(yes|no)\\5)? ?\\?>");
  private static final Pattern REFERENCE =
      Pattern.compile("&(?:#(\\d{1,7})|#x(\\p{XDigit}{1,6})|(lt|gt|amp|quot|apos));");
  private static final Map<String, Character> ENTITIES =
      Map.of("lt", '<', "gt", '>', "amp", '&', "quot", '"', "apos", '\'');
  private static final int LONGEST_NAME = 200;
  private static final int MOST_ATTRIBUTES = 64;

  private final String source;
  private final Tree tree;

  /** The source and then zeros, which end every loop. */
  private final char[] chars;

  /** Names and values in turn. Those of the tag before are mostly the same, and are used again. */
  private final String[] attributes = new String[2 * MOST_ATTRIBUTES];

  private int at;

  PlainXml(String source, Tree tree) {
    this.source = source;
    this.tree = tree;
    this.chars = new char[source.length() + 2];
    source.getChars(0, source.length(), chars, 0);
    Arrays.fill(attributes, "");
  }

  /** Whether the whole source was read; if not, the tree holds only a part. */
  boolean read() {
    Matcher prolog = PROLOG.matcher(source);
    at = prolog.lookingAt() ? prolog.end() : 0;
    do {
      skipSpace();
      if (!take('<') || !(take('/') ? endTag() : startTag())) {
        return false;
      }
    } while (tree.current() != null);
    skipSpace();
    return at == source.length();
  }

  private boolean startTag() {
    String tag = name("");
    int count = 0;
    while (skipSpace() && chars[at] != '/' && chars[at] != '>') {
      if (count == attributes.length || !attribute(count)) {
        return false;
      }
      count += 2;
    }
    boolean empty = take('/');
    if (tag.isEmpty() || !take('>')) {
      return false;
    }
    tree.start(tag, Arrays.copyOf(attributes, count));
    if (empty) {
      tree.end();
    }
    return true;
  }

  private boolean endTag() {
    Node open = tree.current();
    if (open == null || !name(open.tag).equals(open.tag) || !take('>')) {
      return false;
    }
    tree.end();
    return true;
  }

  private boolean attribute(int slot) {
    String name = name(attributes[slot]);
    int hash = name.hashCode();
    for (int earlier = 0; earlier < slot; earlier += 2) {
      if (attributes[earlier].hashCode() == hash) {
        return false;
      }
    }
    String value = !name.isEmpty() && take('=') ? value(attributes[slot + 1]) : null;
    if (value == null) {
      return false;
    }
    attributes[slot] = name;
    attributes[slot + 1] = value;
    return true;
  }

  /** Empty where no plain name begins. */
  private String name(String likely) {
    int start = at;
    int end = start;
    for (char c = chars[end]; isLetter(c) || (end > start && isInName(c)); ) {
      c = chars[++end];
    }
    at = end;
    return end - start > LONGEST_NAME ? "" : text(start, end, likely);
  }

  private @Nullable String value(String likely) {
    char quote = chars[at];
    if (!take('"') && !take('\'')) {
      return null;
    }
    int start = at;
    int end = start;
    boolean plain = true;
    for (char c = chars[end]; c != quote; c = chars[++end]) {
      if (c < ' ' || c == '<') {
        return null;
      }
      plain &= c != '&' && c < Character.MIN_SURROGATE;
    }
    at = end + 1;
    return plain ? text(start, end, likely) : decode(start, end);
  }

  private @Nullable String decode(int start, int end) {
    StringBuilder value = new StringBuilder();
    Matcher reference = REFERENCE.matcher(source);
    for (int i = start; i < end; ) {
      int code = source.codePointAt(i);
      if (code != '&') {
        i += Character.charCount(code);
      } else if (reference.region(i, end).lookingAt()) {
        code = codeOf(reference);
        i = reference.end();
      } else {
        return null;
      }
      if (!Character.isValidCodePoint(code) || !StoredXml.isLegal(code)) {
        return null;
      }
      value.appendCodePoint(code);
    }
    return value.toString();
  }

  private static int codeOf(Matcher reference) {
    if (reference.group(3) != null) {
      return ENTITIES.getOrDefault(reference.group(3), '\0');
    }
    return reference.group(1) != null
        ? Integer.parseInt(reference.group(1))
        : Integer.parseInt(reference.group(2), 16);
  }

  private String text(int start, int end, String likely) {
    return likely.length() == end - start && source.startsWith(likely, start)
        ? likely
        : source.substring(start, end);
  }

  private boolean take(char wanted) {
    boolean there = chars[at] == wanted;
    at += there ? 1 : 0;
    return there;
  }

  private boolean skipSpace() {
    int start = at;
    while (chars[at] == ' ' || chars[at] == '\n' || chars[at] == '\r' || chars[at] == '\t') {
      at++;
    }
    return at > start;
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isInName(char c) {
    return c == '-' || c == '.' || (c >= '0' && c <= '9');
  }
}

package dev.devicedrive.screen.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Utf8;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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

  private final Tree tree = new Tree();

  /** The source's UTF-8 and then zeros, which end every loop. */
  private final byte[] bytes;

  /** The same with a character for each byte, which is right for all that is ASCII. */
  private final String source;

  /** Most of a tag repeats the last of its name, and is compared in bulk instead of being read. */
  private final Map<String, Tag> latest = new HashMap<>();

  // The start tag that is being read.
  private final String[] names = new String[MOST_ATTRIBUTES];
  private final String[] values = new String[MOST_ATTRIBUTES];
  private final int[] edges = new int[MOST_ATTRIBUTES + 1];
  private int count;

  private Tag last = new Tag("", Names.NONE, new String[0], new int[1]);
  private int at;

  /** A start tag. Attribute n, with the space before it, runs from edge n to edge n + 1. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Tag(String name, Names names, String[] values, int[] edges) {}

  private PlainXml(String text, byte[] utf8) {
    this.bytes = Arrays.copyOf(utf8, utf8.length + 2);
    this.source = text.length() == utf8.length ? text : new String(utf8, ISO_8859_1);
  }

  /** Empty where the source is not plain. */
  static Optional<Tree> read(Utf8 source) {
    return source
        .exactBytes()
        .map(utf8 -> new PlainXml(source.text(), utf8))
        .filter(PlainXml::readAll)
        .map(xml -> xml.tree);
  }

  private boolean readAll() {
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
    String name = name(last.name);
    Tag model = latest.getOrDefault(name, last);
    Names all = name.isEmpty() ? null : attributes(model);
    boolean empty = take('/');
    if (all == null || !take('>')) {
      return false;
    }
    String tag = name.equals(model.name) ? model.name : name;
    last = new Tag(tag, all, Arrays.copyOf(values, count), Arrays.copyOf(edges, count + 1));
    latest.put(tag, last);
    tree.start(tag, all, last.values);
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

  private @Nullable Names attributes(Tag model) {
    count = 0;
    edges[0] = at;
    int expected = takeRepeats(model, 0);
    while (skipSpace() && bytes[at] != '/' && bytes[at] != '>') {
      String name = name(expected < model.names.size() ? model.names.at(expected) : "");
      String value = !name.isEmpty() && take('=') ? value() : null;
      if (value == null || count == MOST_ATTRIBUTES) {
        return null;
      }
      add(name, value);
      int slot = model.names.slot(name);
      expected = takeRepeats(model, slot < 0 ? expected : slot + 1);
    }
    if (model.names.are(names, count)) {
      return model.names;
    }
    Names others = new Names(Arrays.copyOf(names, count));
    return others.hasRepeats() ? null : others;
  }

  /** Takes the model's attributes that stand here again, from this slot on; returns the next. */
  private int takeRepeats(Tag model, int first) {
    int size = model.values.length;
    int from = model.edges[first];
    int to = model.edges[size];
    int shift = at - from;
    int differs = Arrays.mismatch(bytes, from, to, bytes, at, Math.min(to + shift, bytes.length));
    int sameUpTo = differs < 0 ? to : from + differs;
    int slot = first;
    for (; slot < size && model.edges[slot + 1] <= sameUpTo && count < MOST_ATTRIBUTES; slot++) {
      at = model.edges[slot + 1] + shift;
      add(model.names.at(slot), model.values[slot]);
    }
    return slot;
  }

  private void add(String name, String value) {
    names[count] = name;
    values[count] = value;
    edges[++count] = at;
  }

  /** Empty where no plain name begins. {@code likely} is a plain name or empty. */
  private String name(String likely) {
    int start = at;
    int known = source.startsWith(likely, start) ? likely.length() : 0;
    int end = start + known;
    for (byte c = bytes[end]; isLetter(c) || (end > start && isInName(c)); ) {
      c = bytes[++end];
    }
    at = end;
    if (end - start > LONGEST_NAME) {
      return "";
    }
    return known > 0 && end == start + known ? likely : source.substring(start, end);
  }

  private @Nullable String value() {
    byte quote = bytes[at];
    if (!take('"') && !take('\'')) {
      return null;
    }
    int start = at;
    int end = start;
    boolean plain = true;
    for (byte c = bytes[end]; c != quote; c = bytes[++end]) {
      if ((c >= 0 && c < ' ') || c == '<') {
        return null;
      }
      plain &= c != '&' && c > 0;
    }
    at = end + 1;
    return plain
        ? source.substring(start, end)
        : decode(new String(bytes, start, end - start, UTF_8));
  }

  private static @Nullable String decode(String raw) {
    StringBuilder value = new StringBuilder();
    Matcher reference = REFERENCE.matcher(raw);
    for (int i = 0; i < raw.length(); ) {
      int code = raw.codePointAt(i);
      if (code != '&') {
        i += Character.charCount(code);
      } else if (reference.region(i, raw.length()).lookingAt()) {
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

  private boolean take(char wanted) {
    boolean there = bytes[at] == wanted;
    at += there ? 1 : 0;
    return there;
  }

  private boolean skipSpace() {
    int start = at;
    while (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t') {
      at++;
    }
    return at > start;
  }

  private static boolean isLetter(byte c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isInName(byte c) {
    return c == '-' || c == '.' || (c >= '0' && c <= '9');
  }
}

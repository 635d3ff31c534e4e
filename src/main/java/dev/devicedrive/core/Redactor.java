package dev.devicedrive.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Hides credentials and typed secrets in whatever leaves the process. A value is also recognised
 * escaped for XML, JSON or a URL. One shorter than {@value #SHORT} characters, such as a PIN, is
 * hidden only as a whole word, so that it does not mask parts of other words and numbers.
 */
public final class Redactor {
  public static final String MASK = "•••";
  private static final int SHORT = 8;

  /** Fields that hold our own ids and fixed words, which callers must get back intact. */
  private static final Set<String> OWN_FIELDS =
      Set.of(
          "sessionId",
          "sessionDir",
          "report",
          "hash",
          "error",
          "state",
          "status",
          "view",
          "action",
          "control",
          "secret",
          "ref",
          "role",
          "outcome",
          "udid",
          "provider",
          "startedAt",
          "endedAt",
          "at");

  private final Set<String> alternatives = new LinkedHashSet<>();
  private volatile @Nullable Pattern pattern;

  /** Hides this value from now on. */
  public synchronized void add(String secret) {
    if (secret.isBlank()) {
      return;
    }
    boolean wholeWord = secret.strip().length() < SHORT;
    if (alternatives.addAll(
        spellings(secret.strip()).stream().map(form -> regex(form, wholeWord)).toList())) {
      pattern =
          Pattern.compile(
              alternatives.stream()
                  .sorted(Comparator.comparingInt(Redactor::literalLength).reversed())
                  .collect(Collectors.joining("|")));
    }
  }

  public String apply(String text) {
    Pattern secrets = pattern;
    return secrets == null ? text : secrets.matcher(text).replaceAll(MASK);
  }

  /** Returns the tree with secrets hidden in its strings; the argument is not changed. */
  public JsonNode apply(JsonNode node) {
    return pattern == null ? node : hide(node, true);
  }

  public RedactedText text(String text) {
    return new RedactedText(apply(text));
  }

  /** The redacted tree on one line, for a reply. */
  public RedactedText compact(JsonNode node) {
    return new RedactedText(Json.compact(apply(node)));
  }

  /** The redacted tree, indented, for a file. */
  public RedactedText pretty(JsonNode node) {
    return new RedactedText(Json.pretty(apply(node)));
  }

  /**
   * For text whose own structure must survive, since a secret can equal a ref, a tag or a number.
   * The writer is given the masking function, and passes each piece of outside text through it.
   */
  public RedactedText compose(Function<UnaryOperator<String>, String> writer) {
    return new RedactedText(writer.apply(this::apply));
  }

  private JsonNode hide(JsonNode node, boolean own) {
    if (node.isString()) {
      return StringNode.valueOf(apply(node.asString()));
    }
    if (!own && node.isNumber() && apply(node.asString()).equals(MASK)) {
      return StringNode.valueOf(MASK);
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(hide(item, own)));
      return copy;
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = Json.object();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      // What a driver answered, or a caller sent it, can use any field name.
      boolean ownBelow = own && !name.equals("value") && !name.equals("body");
      boolean intact = own && value.isString() && OWN_FIELDS.contains(name);
      copy.set(own ? name : apply(name), intact ? value : hide(value, ownBelow));
    }
    return copy;
  }

  private static List<String> spellings(String secret) {
    String json = Json.quote(secret);
    String markup = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    String attribute = markup.replace("\"", "&quot;");
    String form = URLEncoder.encode(secret, UTF_8);
    return List.of(
        secret,
        json.substring(1, json.length() - 1),
        markup,
        attribute,
        attribute.replace("'", "&apos;"),
        attribute.replace("'", "&#39;"),
        secret.replace("&", "&amp;").replace("\"", "&quot;"),
        form,
        form.replace("+", "%20"));
  }

  private static String regex(String literal, boolean wholeWord) {
    // Only ASCII letters and digits continue a word: Chinese and Japanese put no space before a
    // PIN.
    return wholeWord
        ? "(?<![A-Za-z0-9])" + Pattern.quote(literal) + "(?![A-Za-z0-9])"
        : Pattern.quote(literal);
  }

  private static int literalLength(String regex) {
    return regex.lastIndexOf("\\E") - regex.indexOf("\\Q");
  }
}

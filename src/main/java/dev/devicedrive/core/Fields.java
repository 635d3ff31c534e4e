package dev.devicedrive.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a JSON object as models really write it: {@code "5"} for 5 and the reverse, names of
 * choices in any case, null for absent, an object inside a string. Anything else is {@code
 * BAD_INPUT} that shows the expected shape.
 */
public final class Fields {
  private final ObjectNode json;

  public Fields(ObjectNode json) {
    this.json = json;
  }

  /** Refuses any name outside {@code known}, naming the nearest one. */
  public Fields only(Collection<String> known) {
    for (String name : json.propertyNames()) {
      if (!known.contains(name) && has(name)) {
        throw Failure.badInput(
            "There is no %s here.%s"
                .formatted(shown(name), Spelling.didYouMean(name, known, Json::quote)),
            "Use only: " + String.join(", ", known) + ".");
      }
    }
    return this;
  }

  public boolean has(String name) {
    return json.hasNonNull(name);
  }

  public Optional<JsonNode> node(String name) {
    return has(name) ? Optional.of(json.get(name)) : Optional.empty();
  }

  /** Text exactly as given, even if empty. */
  public Optional<String> verbatim(String name) {
    return read(
        name, "text", node -> node.isValueNode() ? Optional.of(node.asString()) : Optional.empty());
  }

  /** Trimmed text; blank counts as absent. */
  public Optional<String> text(String name) {
    return verbatim(name).map(String::strip).filter(text -> !text.isEmpty());
  }

  public String requiredText(String name) {
    return text(name).orElseThrow(() -> missing(name));
  }

  /** A whole number within the bounds, both inclusive. */
  public Optional<Long> number(String name, long least, long most) {
    String shape =
        most >= Integer.MAX_VALUE
            ? "a whole number, at least " + least
            : "a whole number from %d to %d".formatted(least, most);
    return isBlank(name)
        ? Optional.empty()
        : read(name, shape, node -> Json.number(node).filter(n -> n >= least && n <= most));
  }

  public int integer(String name, int least, int most, int fallback) {
    return number(name, least, most).map(Long::intValue).orElse(fallback);
  }

  public Optional<Double> decimal(String name) {
    return read(
        name,
        "a number",
        node ->
            Json.text(node)
                .map(String::strip)
                .filter(text -> text.matches("-?\\d{1,9}(\\.\\d+)?"))
                .map(Double::valueOf));
  }

  public Optional<Boolean> flag(String name) {
    return isBlank(name) ? Optional.empty() : read(name, "true or false", Fields::toBoolean);
  }

  public boolean flag(String name, boolean fallback) {
    return flag(name).orElse(fallback);
  }

  /** One of an enum's constants; {@code DOUBLE_TAP} is written {@code doubleTap}, in any case. */
  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    if (isBlank(name)) {
      return Optional.empty();
    }
    return node(name)
        .map(
            node ->
                Json.text(node)
                    .flatMap(text -> Spelling.constant(type, text))
                    .orElseThrow(() -> wrongShape(name, "one of " + names(type), node)));
  }

  private static String names(Class<? extends Enum<?>> type) {
    return Arrays.stream(type.getEnumConstants())
        .map(Spelling::camel)
        .collect(Collectors.joining(", "));
  }

  public Optional<ObjectNode> object(String name) {
    return isBlank(name)
        ? Optional.empty()
        : read(
            name,
            "a JSON object such as {\"name\":\"value\"}",
            node ->
                unquoted(node) instanceof ObjectNode object
                    ? Optional.of(object)
                    : Optional.empty());
  }

  /** The items of an array; a lone value counts as an array of one, and absence as none. */
  public List<JsonNode> items(String name) {
    return node(name)
        .map(Fields::unquoted)
        .map(node -> node.isArray() ? List.copyOf(node.values()) : List.of(node))
        .orElse(List.of());
  }

  public static Failure missing(String name) {
    return Failure.badInput(Json.quote(name) + " is required.", "Add it and try again.");
  }

  private boolean isBlank(String name) {
    return json.path(name).isString() && json.path(name).asString().isBlank();
  }

  private <T> Optional<T> read(String name, String shape, Function<JsonNode, Optional<T>> reader) {
    return node(name)
        .map(node -> reader.apply(node).orElseThrow(() -> wrongShape(name, shape, node)));
  }

  private static Failure wrongShape(String name, String shape, JsonNode node) {
    return Failure.badInput(
        "%s must be %s, not %s.".formatted(Json.quote(name), shape, described(node)),
        "Correct it and try again.");
  }

  /**
   * Quotes the value only if it is short and plain: a malformed batch of steps may hold a password.
   */
  private static String described(JsonNode node) {
    if (node.isContainer()) {
      return node.isArray() ? "an array" : "an object";
    }
    if (!node.isString()) {
      return node.asString();
    }
    return node.asString().matches("[\\w .+-]{0,24}") ? Json.quote(node.asString()) : "that text";
  }

  private static String shown(String name) {
    return Json.quote(name.length() > 60 ? name.substring(0, 60) + "…" : name);
  }

  private static Optional<Boolean> toBoolean(JsonNode node) {
    return switch (Json.text(node).orElse("").strip().toLowerCase(Locale.ROOT)) {
      case "true", "1" -> Optional.of(true);
      case "false", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  private static JsonNode unquoted(JsonNode node) {
    return node.isString()
        ? Json.parse(node.asString()).filter(JsonNode::isContainer).orElse(node)
        : node;
  }
}

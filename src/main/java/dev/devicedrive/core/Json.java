package dev.devicedrive.core;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The one JSON mapper. Records are written without their null fields; unknown fields are ignored.
 */
public final class Json {
  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(Limits.RESPONSE_BYTES)
                          .build())
                  .build())
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  public static JsonNode tree(Object value) {
    return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
  }

  /** The text as JSON, or empty where it is not JSON. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(MAPPER.readTree(text)).filter(node -> !node.isMissingNode());
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }

  /** The bytes as JSON, or empty where they are not JSON. */
  public static Optional<JsonNode> parse(byte[] bytes) {
    try {
      return Optional.of(MAPPER.readTree(bytes)).filter(node -> !node.isMissingNode());
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }

  /** A copy with each string replaced, at any depth. */
  public static JsonNode mapStrings(JsonNode node, UnaryOperator<String> replace) {
    if (node.isArray()) {
      return array().addAll(node.valueStream().map(item -> mapStrings(item, replace)).toList());
    }
    if (node.isObject()) {
      ObjectNode copy = object();
      node.forEachEntry((name, value) -> copy.set(name, mapStrings(value, replace)));
      return copy;
    }
    return node.isString()
        ? JsonNodeFactory.instance.stringNode(replace.apply(node.asString()))
        : node;
  }

  public static String compact(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** The form of files that people read: indented, with Unix line ends and a final one. */
  public static String pretty(Object value) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    return MAPPER.writer().with(printer).writeValueAsString(value) + "\n";
  }

  /** The text as a JSON string, which is how text from outside is shown in lists and messages. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  /** A string, number or boolean as text; empty for anything else, and for the empty string. */
  public static Optional<String> text(JsonNode node) {
    return node.isValueNode() && !node.isNull()
        ? Optional.of(node.asString()).filter(text -> !text.isEmpty())
        : Optional.empty();
  }

  /** A whole number, whether it was written as a number or as a string. */
  public static Optional<Long> number(JsonNode node) {
    return text(node)
        .map(text -> text.strip().replaceFirst("\\.0+$", ""))
        .filter(text -> text.matches("-?\\d{1,18}"))
        .map(Long::valueOf);
  }
}

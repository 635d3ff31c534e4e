package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Settings;
import dev.devicedrive.testcase.file.SecretPlaceholders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** How one language writes expressions. All text passes through {@link #quote}. */
abstract sealed class Syntax {
  /** The name of its templates. */
  abstract String template();

  abstract String statement(Expression.Call call);

  abstract char quoteMark();

  abstract String locator(Map<String, JsonNode> parts);

  abstract String list(List<String> items);

  abstract String map(List<Map.Entry<String, String>> entries);

  abstract String scalar(JsonNode value);

  /** What stands before a nested call of this helper. */
  abstract String prefix(String helper);

  final String write(Expression expression) {
    if (expression instanceof Expression.Call call) {
      return call.arguments().stream()
          .map(
              argument ->
                  (argument instanceof Expression.Call inner ? prefix(inner.helper()) : "")
                      + write(argument))
          .collect(Collectors.joining(", ", call.helper() + "(", ")"));
    }
    if (expression instanceof Expression.WithSecrets secretText) {
      return withSecrets(secretText.text());
    }
    return expression instanceof Expression.Locator locator
        ? locator(locator.parts())
        : json(((Expression.Literal) expression).value(), false);
  }

  /** With {@code secrets}, a placeholder in a text is read from the environment. */
  final String json(JsonNode value, boolean secrets) {
    if (value.isString()) {
      return secrets ? withSecrets(value.asString()) : quote(value.asString());
    }
    if (value.isArray()) {
      return list(value.valueStream().map(item -> json(item, secrets)).toList());
    }
    return value.isObject()
        ? map(
            value
                .propertyStream()
                .map(field -> Map.entry(field.getKey(), json(field.getValue(), secrets)))
                .toList())
        : scalar(value);
  }

  /**
   * A string literal. Characters that an editor would hide or reorder become Unicode escapes. Line
   * breaks, quotes and backslashes never do, since Java resolves such escapes before it parses.
   */
  final String quote(String text) {
    return quote(text, quoteMark());
  }

  static String quote(String text, char mark) {
    StringBuilder literal = new StringBuilder().append(mark);
    for (int point : text.codePoints().toArray()) {
      if (point == mark || point == '\\') {
        literal.append('\\').appendCodePoint(point);
      } else if (point == '\n' || point == '\r' || point == '\t') {
        literal.append(point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t");
      } else if (isInvisible(point)) {
        Character.toString(point)
            .chars()
            .forEach(unit -> literal.append("\\u%04x".formatted(unit)));
      } else {
        literal.appendCodePoint(point);
      }
    }
    return literal.append(mark).toString();
  }

  private String withSecrets(String text) {
    List<String> pieces = new ArrayList<>();
    Matcher placeholder = SecretPlaceholders.PLACEHOLDER.matcher(text);
    int from = 0;
    while (placeholder.find()) {
      pieces.add(quote(text.substring(from, placeholder.start())));
      pieces.add("env(" + quote(Settings.SECRET_PREFIX + placeholder.group(1)) + ")");
      from = placeholder.end();
    }
    pieces.add(quote(text.substring(from)));
    if (pieces.size() > 1) {
      pieces.removeIf(quote("")::equals);
    }
    return String.join(" + ", pieces);
  }

  private static boolean isInvisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      case Character.SPACE_SEPARATOR -> point != ' ';
      default -> false;
    };
  }

  /** Java 17. */
  static final class Java extends Syntax {
    private static final int MOST_MAP_OF = 10;

    @Override
    String template() {
      return "java";
    }

    @Override
    String statement(Expression.Call call) {
      return write(call) + ";";
    }

    @Override
    char quoteMark() {
      return '"';
    }

    @Override
    String prefix(String helper) {
      return "";
    }

    @Override
    String locator(Map<String, JsonNode> parts) {
      StringBuilder chain = new StringBuilder(parts.containsKey("name") ? "" : "any()");
      parts.forEach(
          (part, value) ->
              chain
                  .append(part.equals("name") ? "named" : "." + part)
                  .append('(')
                  .append(json(value, false))
                  .append(')'));
      return chain.toString();
    }

    @Override
    String list(List<String> items) {
      return "List.of(" + String.join(", ", items) + ")";
    }

    @Override
    String map(List<Map.Entry<String, String>> entries) {
      boolean few = entries.size() <= MOST_MAP_OF;
      return entries.stream()
          .map(entry -> quote(entry.getKey()) + ", " + entry.getValue())
          .map(pair -> few ? pair : "Map.entry(" + pair + ")")
          .collect(Collectors.joining(", ", few ? "Map.of(" : "Map.ofEntries(", ")"));
    }

    @Override
    String scalar(JsonNode value) {
      if (value.isNull()) {
        throw StepTranslator.refusal("it holds a null, which Java's List.of and Map.of refuse");
      }
      if (value.isIntegralNumber() && !value.canConvertToInt()) {
        return value + (value.canConvertToLong() ? "L" : "d");
      }
      return value.toString();
    }
  }

  /** An ECMAScript module. */
  static final class JavaScript extends Syntax {
    private static final List<String> ASYNC =
        List.of("aboveKeyboard", "at", "centre", "field", "focused");

    @Override
    String template() {
      return "webdriverio";
    }

    @Override
    String statement(Expression.Call call) {
      return "await " + write(call) + ";";
    }

    @Override
    char quoteMark() {
      return '\'';
    }

    @Override
    String prefix(String helper) {
      return ASYNC.contains(helper) ? "await " : "";
    }

    @Override
    String locator(Map<String, JsonNode> parts) {
      return map(
          parts.entrySet().stream()
              .map(part -> Map.entry(part.getKey(), json(part.getValue(), false)))
              .toList());
    }

    @Override
    String list(List<String> items) {
      return "[" + String.join(", ", items) + "]";
    }

    @Override
    String map(List<Map.Entry<String, String>> entries) {
      return entries.isEmpty()
          ? "{}"
          : entries.stream()
              .map(entry -> key(entry.getKey()) + ": " + entry.getValue())
              .collect(Collectors.joining(", ", "{ ", " }"));
    }

    @Override
    String scalar(JsonNode value) {
      return value.toString();
    }

    private String key(String name) {
      return name.matches("[A-Za-z]\\w*") ? name : quote(name);
    }
  }
}

package dev.devicedrive.testcase.export;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** How one language writes expressions. All text passes through {@link #quote}. */
abstract sealed class Syntax {
  /** The name of its templates. */
  abstract String template();

  abstract String statement(Expression.Call call);

  /** The line that opens a block which runs if the call answers true. */
  abstract String ifTrue(Expression.Call call);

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

    return expression instanceof Expression.Locator locator
        ? locator(locator.parts())
        : json(((Expression.Literal) expression).value());
  }

  /**
   * A part of a locator. One that is all variables is checked when the code runs, unless it is the
   * text of a named element, which may well be empty.
   */
  final String part(String name, Map<String, JsonNode> parts) {
    JsonNode value = Objects.requireNonNull(parts.get(name));
    // StepGuards checks the text that a target must hold.
    boolean isContent =
        name.equals("text") && !Set.of("text", "match", "timeout").containsAll(parts.keySet());
    return !isContent && RuntimeValues.mayBeEmpty(value.asString(""))
        ? "filled(" + json(value) + ")"
        : json(value);
  }

  /** A text may have the marks of {@link RuntimeValues}. */
  final String json(JsonNode value) {
    if (value.isString()) {
      return String.join(" + ", RuntimeValues.pieces(value.asString(), this::quote));
    }
    if (value.isArray()) {
      return list(value.valueStream().map(item -> json(item)).toList());
    }
    return value.isObject()
        ? map(
            value
                .propertyStream()
                .map(field -> Map.entry(field.getKey(), json(field.getValue())))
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
    String ifTrue(Expression.Call call) {
      return "if (" + write(call) + ") {";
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
                  .append(part(part, parts))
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
    String ifTrue(Expression.Call call) {
      return "if (await " + write(call) + ") {";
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
              .map(part -> Map.entry(part.getKey(), part(part.getKey(), parts)))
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

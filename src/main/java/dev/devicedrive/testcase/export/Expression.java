package dev.devicedrive.testcase.export;

import dev.devicedrive.core.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * A piece of exported code, before {@link Syntax} writes it in a language. Text from a test only
 * ever becomes a string literal.
 */
sealed interface Expression {
  record Literal(JsonNode value) implements Expression {}

  /** A call of one of the templates' helpers, which have the same names in every language. */
  record Call(String helper, List<Expression> arguments) implements Expression {}

  /**
   * An element: its {@code name}, {@code role}, {@code near}, {@code text}, {@code match} and
   * {@code timeout}.
   */
  record Locator(Map<String, JsonNode> parts) implements Expression {}

  /** An argument that is not an expression is a literal. */
  static Call call(String helper, Object... arguments) {
    return new Call(helper, Arrays.stream(arguments).map(Expression::of).toList());
  }

  static Expression of(Object value) {
    return value instanceof Expression expression ? expression : new Literal(Json.tree(value));
  }
}

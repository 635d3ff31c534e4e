package dev.devicedrive.core.redact;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Masks the tokens in what a page's scripts and its driver return: cookies, storage and state. */
public final class PageTokens {
  /** An entry of {@code document.cookie}. */
  private static final Pattern COOKIE = Pattern.compile("(?<=^|; )([\\w.%-]++)=([^;\\s]++)(?=;|$)");

  /** The fields in which a driver gives the handle of an element, a frame or a window. */
  private static final Pattern HANDLE =
      Pattern.compile("(element|shadow|frame|window)-.*|ELEMENT|handle");

  private PageTokens() {}

  /** A copy of the value. Each text that is no token as a whole goes through {@code maskText}. */
  public static JsonNode mask(JsonNode value, UnaryOperator<String> maskText) {
    return mask("", value, maskText);
  }

  private static JsonNode mask(String name, JsonNode value, UnaryOperator<String> maskText) {
    if (value.isObject()) {
      // A cookie, or a form's field, has its name beside its value.
      String ownName = value.path("name").asString(value.path("key").asString(name));
      ObjectNode copy = Json.object();
      value.forEachEntry(
          (key, inner) ->
              copy.set(
                  key,
                  mask(
                      key.equals("value")
                          ? ownName
                          : key.equals("key") && value.has("value") ? "" : key,
                      inner,
                      maskText)));
      return copy;
    }
    if (value.isArray()) {
      // So has an item of Object.entries.
      boolean isEntry =
          value.size() == 2
              && value.get(0).isString()
              && !value.get(0).asString().matches("(CDwindow-)?[\\p{XDigit}-]+");
      ArrayNode copy = Json.array();
      value.forEach(
          item ->
              copy.add(
                  mask(
                      isEntry && !copy.isEmpty() ? value.get(0).asString() : name,
                      item,
                      maskText)));
      return copy;
    }
    return value.isString() ? StringNode.valueOf(inText(name, value.asString(), maskText)) : value;
  }

  private static String inText(String name, String text, UnaryOperator<String> maskText) {
    // Storage holds only text, so apps keep JSON in it.
    JsonNode inner = Json.parse(text).filter(JsonNode::isContainer).orElse(null);
    if (inner != null) {
      JsonNode masked = mask(name, inner, maskText);
      return masked.equals(inner) ? text : Json.compact(masked);
    }
    boolean mayBeRandom =
        !name.isEmpty()
            && !HANDLE.matcher(name).matches()
            && text.matches("[\\w.%+/=:|-]+")
            && !text.contains("://");
    if ((mayBeRandom || CredentialNames.isCredential(name))
        && UrlTokens.isTokenOfPage(name, text)) {
      return Redactor.MASK;
    }
    return maskText.apply(
        COOKIE
            .matcher(text)
            .replaceAll(
                entry ->
                    UrlTokens.isTokenOfPage(entry.group(1), entry.group(2))
                        ? "$1=" + Redactor.MASK
                        : "$0"));
  }
}

package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Finds the payload in a hosted tool's result. No known reply shows where it is, so each likely
 * place is tried.
 */
final class ToolPayload {
  private static final String UNAVAILABLE = "device_unavailable";
  private static final long INTERNAL_ERROR = -32603;
  private static final Pattern UPSTREAM_FAULT =
      Pattern.compile("(?i)timed? ?out|bad gateway|socket hang up|ECONNRESET|status code 5\\d\\d");

  private ToolPayload() {}

  /** A result that is the bare payload is wrapped, or the SDK's client would drop its fields. */
  static JsonNode asToolResult(JsonNode result) {
    if (result.has("content")) {
      return result;
    }
    ObjectNode wrapped = Json.object().put("isError", result.path("isError").asBoolean(false));
    JsonNode payload = result.has("structuredContent") ? result.get("structuredContent") : result;
    return wrapped.set("structuredContent", payload).set("content", Json.array());
  }

  /** The payload of a tool's result; prose with no JSON in it comes as {@code message}. */
  static LenientJson of(JsonNode result, boolean changesThings) {
    List<String> texts =
        result
            .path("content")
            .valueStream()
            .flatMap(
                block ->
                    Json.text(block.path("text"))
                        .or(() -> Json.text(block.path("resource").path("text")))
                        .stream())
            .toList();
    JsonNode payload =
        Optional.of(result.path("structuredContent"))
            .filter(structured -> !structured.isEmpty())
            .or(() -> texts.stream().flatMap(text -> jsonIn(text).stream()).findFirst())
            .orElseGet(() -> prose(texts));
    JsonNode error = payload.path("error");
    if (result.path("isError").asBoolean(false)
        || saysUnavailable(payload)
        || !error.isEmpty()
        || (error.isString() && !error.asString().isEmpty())
        || !new LenientJson(payload).flag("success").orElse(true)) {
      throw error(payload, changesThings);
    }
    return new LenientJson(withOtherBlocks(payload, texts));
  }

  /**
   * Adds what the other blocks say: to a list as items, and to an object as {@code otherContent}.
   */
  private static JsonNode withOtherBlocks(JsonNode payload, List<String> texts) {
    List<JsonNode> others =
        texts.stream()
            .map(text -> jsonIn(text).orElseGet(() -> StringNode.valueOf(text)))
            .filter(block -> !block.equals(payload))
            .toList();
    if (others.isEmpty() || payload.equals(prose(texts))) {
      return payload;
    }
    return payload instanceof ObjectNode object
        ? object.set("otherContent", Json.array().addAll(others))
        : Json.array().addAll(payload.values()).addAll(others);
  }

  private static JsonNode prose(List<String> texts) {
    return Json.object().put("message", String.join(" ", texts));
  }

  /**
   * Turns a tool's or a JSON-RPC error into a failure. After an internal error or a timeout behind
   * the endpoint, it is not known whether the call took effect.
   */
  static Failure error(JsonNode error, boolean changesThings) {
    String words =
        KobitonRefusal.words(error).orElseGet(() -> Texts.shorten(error.toString(), 300));
    String said =
        saysUnavailable(error) && !words.contains(UNAVAILABLE) ? UNAVAILABLE + ": " + words : words;
    int status = status(error);
    boolean fault =
        Json.number(error.path("code")).orElse(0L) == INTERNAL_ERROR
            || UPSTREAM_FAULT.matcher(said).find();
    return status == 0 && fault && !said.contains(UNAVAILABLE)
        ? KobitonRefusal.unclear(said, changesThings)
        : KobitonRefusal.of(status, said, changesThings);
  }

  private static boolean saysUnavailable(JsonNode payload) {
    return Stream.of("message", "status", "code", "reason")
        .anyMatch(
            name -> payload.path(name).asString("").toLowerCase(Locale.ROOT).contains(UNAVAILABLE));
  }

  private static int status(JsonNode error) {
    JsonNode body = error.isString() ? jsonIn(error.asString()).orElse(error) : error;
    for (String name : List.of("error", "data", "message")) {
      int inner = body.has(name) ? status(body.get(name)) : 0;
      if (inner != 0) {
        return inner;
      }
    }
    return List.of("code", "status", "statusCode").stream()
        .flatMap(name -> new LenientJson(body).number(name).stream())
        .filter(code -> code >= 400 && code < 600)
        .findFirst()
        .orElse(0L)
        .intValue();
  }

  /** The JSON that a text is, or that it holds among prose or in a code fence. */
  private static Optional<JsonNode> jsonIn(String text) {
    int start = text.indexOf('{');
    int end = text.lastIndexOf('}');
    return Json.parse(text)
        .flatMap(json -> json.isString() ? jsonIn(json.asString()) : Optional.of(json))
        .or(
            () ->
                start >= 0 && end > start
                    ? Json.parse(text.substring(start, end + 1))
                    : Optional.empty())
        .filter(JsonNode::isContainer);
  }
}

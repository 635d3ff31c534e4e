package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Texts;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** What one line from the client turned out to be. */
sealed interface IncomingMessage {
  record Request(JsonNode id, String method, ObjectNode params) implements IncomingMessage {}

  record Notification(String method, JsonNode params) implements IncomingMessage {}

  /** Answered with an error, under the line's id where it has a usable one. */
  record Invalid(JsonNode id, int code, String message) implements IncomingMessage {}

  /** A blank line, or a response: this server asks the client nothing. */
  record Ignored() implements IncomingMessage {}

  static IncomingMessage parse(byte[] line) {
    Optional<String> text = Texts.utf8(line).map(IncomingMessage::withoutMark);
    if (text.filter(String::isBlank).isPresent()) {
      return new Ignored();
    }
    return text.flatMap(Json::parse)
        .map(IncomingMessage::classify)
        .orElseGet(
            () ->
                new Invalid(
                    NullNode.instance,
                    ErrorCodes.PARSE_ERROR,
                    "That line is not JSON. Send one JSON-RPC message a line, in UTF-8."));
  }

  /**
   * A line of which only the ends were kept. Clients write the id before or after the parameters,
   * and one that gets no answer under its id waits until it times out.
   */
  static IncomingMessage oversized(String head, String tail) {
    String id = "\\s*\"id\"\\s*:\\s*(-?\\d{1,18}|\"[^\"\\\\]*\")\\s*";
    String plainField = "\\s*\"\\w+\"\\s*:\\s*\"[^\"\\\\]*\"\\s*";
    JsonNode found =
        Stream.of(
                Pattern.compile("^\\s*\\{(?:" + plainField + ",)*" + id + ",")
                    .matcher(withoutMark(head)),
                Pattern.compile("," + id + "(?:," + plainField + ")*}\\s*$").matcher(tail))
            .filter(Matcher::find)
            .findFirst()
            .flatMap(match -> Json.parse(match.group(1)))
            .orElse(NullNode.instance);
    return invalid(
        found,
        "That line is over the limit of %s MiB. Send less at once, and pass a file by its path."
            .formatted(Limits.REQUEST_LINE_BYTES >> 20));
  }

  private static IncomingMessage classify(JsonNode message) {
    if (message.isArray()) {
      return invalid(NullNode.instance, "Batches are not supported. Send one message a line.");
    }
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return new Ignored();
    }
    JsonNode id = message.path("id");
    boolean usableId = id.isString() || id.isInt() || id.isLong();
    if (!message.path("method").isString()
        || !Json.text(message.path("jsonrpc")).orElse("").equals("2.0")) {
      return invalid(
          usableId ? id : NullNode.instance,
          "A message is an object with \"jsonrpc\":\"2.0\" and a \"method\".");
    }
    String method = message.path("method").asString();
    if (id.isMissingNode()) {
      return new Notification(method, message.path("params"));
    }
    if (!usableId) {
      return invalid(NullNode.instance, "\"id\" must be a string or a whole number.");
    }
    if (message.path("params") instanceof ObjectNode params) {
      return new Request(id, method, params);
    }
    return message.hasNonNull("params")
        ? new Invalid(id, ErrorCodes.INVALID_PARAMS, "\"params\" must be an object.")
        : new Request(id, method, Json.object());
  }

  private static IncomingMessage invalid(JsonNode id, String message) {
    return new Invalid(id, ErrorCodes.INVALID_REQUEST, message);
  }

  private static String withoutMark(String line) {
    return line.startsWith("\uFEFF") ? line.substring(1) : line;
  }
}

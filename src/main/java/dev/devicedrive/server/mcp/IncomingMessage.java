package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Texts;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** What one line from the client turned out to be. */
sealed interface IncomingMessage {
  record Request(JsonNode id, String method, ObjectNode params) implements IncomingMessage {
    /** A parameter as text, or the empty string where it is absent. */
    String text(String name) {
      return Json.text(params.path(name)).orElse("");
    }

    /** The version that a request of 2026-07-28 or later names in its {@code _meta}. */
    Optional<String> protocolVersion() {
      return Json.text(params.path("_meta").path(MetaKeys.PROTOCOL_VERSION));
    }

    /**
     * A tool call's arguments, which may be an object inside a string. Throws {@code BAD_INPUT} for
     * any other type, and for too many values.
     */
    ObjectNode arguments() {
      ObjectNode arguments = new Fields(params).object("arguments").orElseGet(Json::object);
      // The SDK copies the arguments, and a line of tiny values would fill a small heap.
      if (countValues(arguments) > Limits.ARGUMENT_VALUES) {
        throw Failure.badInput(
            "The arguments hold more than %d values.".formatted(Limits.ARGUMENT_VALUES),
            "Send less at once.");
      }
      return arguments;
    }

    private static long countValues(JsonNode node) {
      long count = 1;
      for (JsonNode child : node) {
        count += countValues(child);
      }
      return count;
    }

    /**
     * Gives an empty object for arguments that are not valid, which {@link ToolRunner} refuses
     * later.
     */
    ObjectNode argumentsOrNone() {
      try {
        return arguments();
      } catch (Failure wrongType) {
        return Json.object();
      }
    }

    Object sdkId() {
      return id.isString() ? id.asString() : Long.valueOf(id.asLong());
    }

    /**
     * The parameters in the types that the SDK reads: {@code arguments} and {@code _meta} as
     * objects.
     */
    ObjectNode sdkParams() {
      ObjectNode copy = Json.object().setAll(params);
      if (copy.has("arguments")) {
        copy.set("arguments", argumentsOrNone());
      }
      return copy.path("_meta").isObject() ? copy : copy.without("_meta");
    }
  }

  /** A JSON-RPC batch: one or more messages in an array. */
  record Batch(List<IncomingMessage> messages) implements IncomingMessage {}

  record Notification(String method, JsonNode params) implements IncomingMessage {}

  /** Answered with an error. {@code id} is a missing node where the line has no usable one. */
  record Invalid(JsonNode id, int code, String message) implements IncomingMessage {}

  /** A blank line, or a response: this server asks the client nothing. */
  record Ignored() implements IncomingMessage {}

  static IncomingMessage parse(byte[] line) {
    Optional<String> text = Texts.utf8(line).map(IncomingMessage::withoutByteOrderMark);
    if (text.filter(String::isBlank).isPresent()) {
      return new Ignored();
    }
    return text.flatMap(Json::parse)
        .map(IncomingMessage::messageOrBatch)
        .orElseGet(
            () ->
                new Invalid(
                    MissingNode.getInstance(),
                    ErrorCodes.PARSE_ERROR,
                    "That line is not JSON. Send one JSON-RPC message a line, in UTF-8."));
  }

  /**
   * Refuses a line over the limit, of which only the two ends were kept. It looks for the id at
   * both, since clients write it before or after the parameters, and a client that gets no answer
   * under its id waits until it times out.
   */
  static IncomingMessage oversized(String head, String tail) {
    String id = "\\s*\"id\"\\s*:\\s*(-?\\d{1,18}|\"[^\"\\\\]*\")\\s*";
    String plainField = "\\s*\"\\w+\"\\s*:\\s*\"[^\"\\\\]*\"\\s*";
    JsonNode found =
        Stream.of(
                Pattern.compile("^\\s*\\{(?:" + plainField + ",)*" + id + ",")
                    .matcher(withoutByteOrderMark(head)),
                Pattern.compile("," + id + "(?:," + plainField + ")*}\\s*$").matcher(tail))
            .filter(Matcher::find)
            .findFirst()
            .flatMap(match -> Json.parse(match.group(1)))
            .orElse(MissingNode.getInstance());
    return invalid(
        found,
        "That line is over the limit of %s MiB. Send less at once, and pass a file by its path."
            .formatted(Limits.REQUEST_LINE_BYTES >> 20));
  }

  /** A refusal of something that has no id. */
  static IncomingMessage invalid(String message) {
    return invalid(MissingNode.getInstance(), message);
  }

  private static IncomingMessage invalid(JsonNode id, String message) {
    return new Invalid(id, ErrorCodes.INVALID_REQUEST, message);
  }

  private static IncomingMessage messageOrBatch(JsonNode line) {
    return line.isArray() && !line.isEmpty()
        ? new Batch(line.valueStream().map(IncomingMessage::classify).toList())
        : classify(line);
  }

  private static IncomingMessage classify(JsonNode message) {
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return new Ignored();
    }
    JsonNode id = message.path("id");
    boolean usableId = id.isString() || id.isInt() || id.isLong();
    if (!message.path("method").isString()
        || !Json.text(message.path("jsonrpc")).orElse("").equals("2.0")) {
      return invalid(
          usableId ? id : MissingNode.getInstance(),
          "A message is an object with \"jsonrpc\":\"2.0\" and a \"method\".");
    }
    String method = message.path("method").asString();
    if (id.isMissingNode()) {
      return new Notification(method, message.path("params"));
    }
    if (!usableId) {
      return invalid("\"id\" must be a string or a whole number.");
    }
    if (message.path("params") instanceof ObjectNode params) {
      return new Request(id, method, params);
    }
    return message.hasNonNull("params")
        ? new Invalid(id, ErrorCodes.INVALID_PARAMS, "\"params\" must be an object.")
        : new Request(id, method, Json.object());
  }

  private static String withoutByteOrderMark(String line) {
    return line.startsWith("\uFEFF") ? line.substring(1) : line;
  }
}

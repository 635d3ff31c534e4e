package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.server.intent.IntentPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What happens around every tool's handler: checks before it, and one way out after it. */
final class ToolRunner {
  /** Gemini adds this to every schema for its own use, and passes it on. */
  private static final String HOST_ARGUMENT = "wait_for_previous";

  private final Redactor redactor;
  private final IntentPolicy policy;
  private final Supplier<Optional<String>> notice;
  private final ExceptionMapper faults;

  ToolRunner(Redactor redactor, IntentPolicy policy, Supplier<Optional<String>> notice) {
    this.redactor = redactor;
    this.policy = policy;
    this.notice = notice;
    this.faults = new ExceptionMapper(redactor);
  }

  /** The {@code arguments} of a request, or none where they are not an object. */
  static JsonNode argumentsOrNone(ObjectNode params) {
    try {
      return arguments(params);
    } catch (Failure refusedWhenRun) {
      return Json.object();
    }
  }

  /** A tool's own parameters, and the one that all have. */
  List<Param> params(Tool tool) {
    Param intent = Param.string(IntentPolicy.ARGUMENT);
    List<Param> params = new ArrayList<>(tool.params());
    params.add(policy == IntentPolicy.AUDIT ? intent.required() : intent);
    return params;
  }

  /** Answers with a reply that is ready to send. Throws only {@link Cancelled}. */
  RedactedReply call(Tool tool, ObjectNode params, Progress progress, String clientName) {
    try {
      ObjectNode arguments = arguments(params);
      Optional<String> intent = takeIntent(arguments);
      ToolCall call = new ToolCall(checked(tool, arguments), progress, clientName, intent);
      return ready(tool.handler().apply(call), offset(tool, arguments));
    } catch (Cancelled e) {
      throw e;
    } catch (Exception | Error e) {
      return ready(Reply.failed(faults.explain(e)), OptionalLong.empty());
    }
  }

  private static ObjectNode arguments(ObjectNode params) {
    return Json.object().setAll(new Fields(params).object("arguments").orElseGet(Json::object));
  }

  private Optional<String> takeIntent(ObjectNode arguments) {
    JsonNode given = arguments.path(IntentPolicy.ARGUMENT);
    arguments.remove(List.of(IntentPolicy.ARGUMENT, HOST_ARGUMENT));
    String intent = Json.text(given).orElse("");
    Optional<String> objection =
        given.isContainer() ? Optional.of(IntentPolicy.NOT_TEXT) : policy.objection(intent);
    if (objection.isPresent()) {
      throw Failure.badInput(objection.get(), "Nothing was done. Call again with such a value.");
    }
    return intent.isBlank() ? Optional.empty() : Optional.of(intent.strip());
  }

  private Fields checked(Tool tool, ObjectNode arguments) {
    Fields fields = new Fields(arguments).only(params(tool).stream().map(Param::name).toList());
    for (Param param : tool.params()) {
      boolean given =
          fields
              .node(param.name())
              .filter(value -> !value.isString() || !value.asString().isBlank())
              .isPresent();
      if (param.isRequired() && !given) {
        throw Fields.missing(param.name());
      }
    }
    return fields;
  }

  private static OptionalLong offset(Tool tool, JsonNode arguments) {
    return tool.params().stream().anyMatch(param -> param.name().equals("offset"))
        ? OptionalLong.of(Json.number(arguments.path("offset")).orElse(0L))
        : OptionalLong.empty();
  }

  /** Redacts before cutting, since half a secret would no longer be recognised. */
  private RedactedReply ready(Reply reply, OptionalLong offset) {
    ObjectNode json = Json.object().setAll(reply.json());
    notice.get().ifPresent(text -> json.put("notice", text));
    ObjectNode redacted = (ObjectNode) redactor.apply(json);
    Reply cut =
        ReplyLimit.fit(
            new Reply(redacted, reply.text(), reply.image(), reply.isError(), reply.afterSend()),
            offset);
    return new RedactedReply(
        redactor.compact(cut.json()), cut.text(), cut.image(), cut.isError(), cut.afterSend());
  }
}

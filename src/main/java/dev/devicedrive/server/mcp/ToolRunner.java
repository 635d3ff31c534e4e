package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.server.intent.IntentPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs a tool's handler: checks the arguments before it, and redacts and cuts its reply. */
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

  Map<String, Object> inputSchema(Tool tool) {
    return Json.MAPPER.convertValue(Param.schemaOf(params(tool)), new TypeReference<>() {});
  }

  /** A tool's own parameters, and {@code userIntent}. */
  private List<Param> params(Tool tool) {
    Param intent = Param.string(IntentPolicy.ARGUMENT);
    List<Param> params = new ArrayList<>(tool.params());
    params.add(policy == IntentPolicy.AUDIT ? intent.required() : intent);
    return params;
  }

  /**
   * Answers with a reply that is ready to send. Throws only {@link Cancelled}.
   *
   * @param given the arguments as the SDK has read them
   */
  RedactedReply call(
      Tool tool,
      @Nullable Map<String, Object> given,
      @Nullable String clientName,
      RunningRequest running) {
    try {
      // Throws for arguments that are not an object, of which the SDK was given none.
      var unused = running.request().arguments();
      ObjectNode arguments = given == null ? Json.object() : (ObjectNode) Json.tree(given);
      Optional<String> intent = takeIntent(arguments);
      String client = clientName == null || clientName.isEmpty() ? "unknown" : clientName;
      ToolCall call = new ToolCall(checked(tool, arguments), running.progress(), client, intent);
      RedactedReply reply = redactAndCut(tool, tool.handler().apply(call), offset(tool, arguments));
      running.afterSend(reply.afterSend());
      return reply;
    } catch (Cancelled e) {
      throw e;
    } catch (Exception | Error e) {
      return redactAndCut(tool, Reply.failed(faults.explain(e)), OptionalLong.empty());
    }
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
  private RedactedReply redactAndCut(Tool tool, Reply reply, OptionalLong offset) {
    Redactor own =
        tool.traits().contains(Tool.Trait.OWN_SESSION) ? redactor.forSession() : redactor;
    ObjectNode json = Json.object().setAll(reply.json());
    notice.get().ifPresent(text -> json.put("notice", text));
    ObjectNode redacted = (ObjectNode) own.apply(json);
    Reply cut =
        ReplyLimit.fit(
            new Reply(redacted, reply.text(), reply.image(), reply.isError(), reply.afterSend()),
            offset);
    return new RedactedReply(
        own.compact(cut.json()), cut.text(), cut.image(), cut.isError(), cut.afterSend());
  }
}

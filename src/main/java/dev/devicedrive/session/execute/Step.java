package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One step, checked in full before anything is sent.
 *
 * @param json the step as it was given, with its action spelt our way and no null fields
 */
public record Step(Action action, Optional<Target> target, StepHandler handler, ObjectNode json) {
  private static final String EXAMPLE = "Write a step like {\"action\":\"tap\",\"ref\":\"e4\"}.";

  /** Reads a batch; a fault in any step refuses all of it. */
  public static List<Step> parseAll(List<JsonNode> steps) {
    if (steps.isEmpty()) {
      throw Failure.badInput("steps is empty.", EXAMPLE);
    }
    if (steps.size() > Limits.BATCH_STEPS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The batch has %d steps, and the limit is %d. Nothing was sent."
              .formatted(steps.size(), Limits.BATCH_STEPS),
          "Split it into several calls.");
    }
    List<Step> parsed = new ArrayList<>();
    for (JsonNode step : steps) {
      try {
        parsed.add(parse(step));
      } catch (Failure failure) {
        throw failure.at("Step " + (parsed.size() + 1)).with("done", 0);
      }
    }
    return parsed;
  }

  public static Step parse(JsonNode node) {
    JsonNode unquoted = node.isString() ? Json.parse(node.asString()).orElse(node) : node;
    if (!(unquoted instanceof ObjectNode given)) {
      throw Failure.badInput("It is not a JSON object.", EXAMPLE);
    }
    Action action =
        new Fields(given)
            .choice("action", Action.class)
            .orElseThrow(() -> Failure.badInput("It has no \"action\".", EXAMPLE));
    ObjectNode json = Json.object().put("action", action.word());
    given.properties().stream()
        .filter(
            field ->
                !field.getKey().equals("action")
                    && says(field.getValue(), action.fields().contains(field.getKey())))
        .forEach(field -> json.set(field.getKey(), field.getValue()));
    Fields fields = new Fields(json).only(action.fields());
    return new Step(action, Targets.parse(fields), action.parse(fields), json);
  }

  /** The text field, for steps that have one. */
  public String text() {
    return json.path("text").asString("");
  }

  /** The address that it opens, by {@code openUrl} or {@code raw}; empty if none. */
  public String url() {
    return action == Action.OPEN_URL ? text() : json.at("/body/url").asString("");
  }

  /** The step without the text that it types, which is not yet known to be safe to store. */
  public ObjectNode withheld() {
    ObjectNode safe = json.deepCopy();
    if (action == Action.TYPE && json.has("text")) {
      safe.put("text", Redactor.MASK);
    }
    if (handler instanceof Raw raw && raw.command().typedText().isPresent()) {
      safe.put("body", Redactor.MASK);
    }
    return safe;
  }

  /** Some models fill every field of the schema; an empty one that does not apply says nothing. */
  private static boolean says(JsonNode value, boolean applies) {
    boolean empty =
        value.isContainer()
            ? value.isEmpty()
            : value.asString("").isEmpty() || (value.isBoolean() && !value.asBoolean());
    return !value.isNull() && (applies || !empty);
  }
}

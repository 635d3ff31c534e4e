package dev.devicedrive.step;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads steps from JSON, and writes the few that the server makes itself. */
public final class StepJson {
  private static final String EXAMPLE = "Write a step like {\"action\":\"tap\",\"ref\":\"e4\"}.";

  private StepJson() {}

  /** Reads a batch; a fault in any step refuses all of it. */
  public static List<StepTemplate> parseAll(List<JsonNode> steps) {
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
    List<StepTemplate> parsed = new ArrayList<>();
    for (JsonNode step : steps) {
      try {
        parsed.add(StepTemplate.parse(step, StepTemplate.Source.LIVE));
      } catch (Failure failure) {
        throw failure.at("Step " + (parsed.size() + 1)).with("done", 0);
      }
    }
    return parsed;
  }

  public static WrittenStep parse(JsonNode node) {
    ObjectNode json = normalize(node);
    Fields fields = new Fields(json);
    return new WrittenStep(fields.choice("action", Action.class).orElseThrow().parse(fields), json);
  }

  /** The step's JSON with its action first and spelt our way, and without what is not given. */
  static ObjectNode normalize(JsonNode node) {
    JsonNode unquoted = node.isString() ? Json.parse(node.asString()).orElse(node) : node;
    if (!(unquoted instanceof ObjectNode given)) {
      throw Failure.badInput("It is not a JSON object.", EXAMPLE);
    }
    Action action =
        new Fields(given)
            .choice("action", Action.class)
            .orElseThrow(() -> Failure.badInput("It has no \"action\".", EXAMPLE));
    ObjectNode json = Json.object().put("action", action.word());
    given.forEachEntry(
        (name, value) -> {
          if (!name.equals("action") && isGiven(value, action.fields().contains(name))) {
            json.set(name, value);
          }
        });
    return new Fields(json).flag(WrittenStep.OPTIONAL, false)
        ? json.put(WrittenStep.OPTIONAL, true)
        : json.without(WrittenStep.OPTIONAL);
  }

  public static WrittenStep write(TapStep step) {
    return written(
        step, Json.object().put("state", step.state().map(Spelling::snake).orElse(null)));
  }

  public static WrittenStep write(BackStep step) {
    return written(step, Json.object());
  }

  public static WrittenStep write(HideKeyboardStep step) {
    return written(step, Json.object());
  }

  public static WrittenStep write(ScrollToStep step) {
    return written(
        step, Json.object().put("direction", step.direction().map(Spelling::snake).orElse(null)));
  }

  public static WrittenStep write(OpenUrlStep step) {
    return written(step, Json.object().put("text", step.url()));
  }

  public static WrittenStep write(WaitStep step) {
    return written(step, Json.object().put("durationMs", step.millis()));
  }

  private static WrittenStep written(Step step, ObjectNode ownFields) {
    return new WrittenStep(
        step, compose(step.action(), step.targetIfAny(), ownFields.removeNulls()));
  }

  /** The action first, then the target, then the fields that are neither. */
  static ObjectNode compose(Action action, Optional<Target> target, ObjectNode fields) {
    ObjectNode json = Json.object().put("action", action.word());
    target.map(TargetJson::toJson).ifPresent(json::setAll);
    return json.setAll(fields.deepCopy().without(TargetJson.FIELDS));
  }

  /** Some models fill every field of the schema, so an empty one that does not apply is ignored. */
  private static boolean isGiven(JsonNode value, boolean applies) {
    boolean empty =
        value.isContainer()
            ? value.isEmpty()
            : value.asString("").isEmpty() || (value.isBoolean() && !value.asBoolean());
    return !value.isNull() && (applies || !empty);
  }
}

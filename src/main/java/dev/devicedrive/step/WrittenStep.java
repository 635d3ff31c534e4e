package dev.devicedrive.step;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Target;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * A step together with the JSON that it was written in, so that files hold what the caller wrote.
 *
 * @param json only for storing and showing; to learn anything about the step, ask {@code step}
 */
public record WrittenStep(Step step, ObjectNode json) {
  static final String OPTIONAL = "optional";

  /** Whether it is skipped where its target is not there. */
  public boolean isOptional() {
    return json.has(OPTIONAL);
  }

  public WrittenStep asOptional() {
    return new WrittenStep(step, json.deepCopy().put(OPTIONAL, true));
  }

  /** The JSON with its sensitive fields masked. */
  public ObjectNode maskedJson() {
    ObjectNode masked = json.deepCopy();
    step.traits().sensitiveFields().stream()
        .filter(json::has)
        .forEach(name -> masked.put(name, Redactor.MASK));
    return masked;
  }

  /** Where it types the very value of one of these secrets as text, the step that names it. */
  public WrittenStep namingSecret(Map<String, String> secrets) {
    if (!(step instanceof TypeStep type) || type.secret().isPresent()) {
      return this;
    }
    return secrets.keySet().stream()
        .filter(name -> type.text().equals(secrets.get(name)))
        .min(Comparator.naturalOrder())
        .map(name -> StepJson.parse(json.deepCopy().without("text").put("secret", name)))
        .orElse(this);
  }

  /** The same step with another target, or with none. */
  public WrittenStep withTarget(Optional<Target> target) {
    return StepJson.parse(StepJson.compose(step.action(), target, json));
  }

  /** The same drag, ending on the element that these words name. */
  public WrittenStep withEnd(Target.Query to) {
    return StepJson.parse(json.deepCopy().set("to", TargetJson.toValue(to)));
  }

  /** The same drag, ending at a point of the image. */
  public WrittenStep withEnd(Point to) {
    return StepJson.parse(json.deepCopy().without("to").put("toX", to.x()).put("toY", to.y()));
  }
}

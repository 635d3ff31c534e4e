package dev.devicedrive.session.record;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.VariableSyntax;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * How a live step came about, so that a saved test can say the same.
 *
 * @param templates the fields of the step that name variables, as a format 2 test writes them
 * @param use for a {@code use} and for its steps, the iteration at which those began
 */
public record StepOrigin(ObjectNode templates, Optional<Integer> use) {
  public static StepOrigin none() {
    return new StepOrigin(Json.object(), Optional.empty());
  }

  /** For a step as a format 2 test would write it. */
  public static StepOrigin of(ObjectNode step) {
    ObjectNode emptied =
        StepTemplate.mapTexts(
            step, (field, text) -> VariableSyntax.namesIn(text).isEmpty() ? text : "?");
    ObjectNode templates = step.deepCopy();
    templates.retain(
        step.propertyNames().stream()
            .filter(field -> !step.get(field).equals(emptied.get(field)))
            .toList());
    return new StepOrigin(templates, Optional.empty());
  }

  /** Where the stored step hides a field, the text around that field's variables is secret too. */
  StepOrigin hiddenAs(StoredStep step) {
    ObjectNode kept = Json.object();
    templates.forEachEntry(
        (field, template) -> {
          boolean hidden =
              !step.json().has(field) || step.json().path(field).asString("").equals(Redactor.MASK);
          if (!hidden || VariableSyntax.isOnlyVariables(template.asString(""))) {
            kept.set(field, template);
          }
        });
    return new StepOrigin(kept, use);
  }
}

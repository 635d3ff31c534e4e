package dev.devicedrive.session.record;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.WrittenStep;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A step as a session stored it. Secrets are masked in it, so it may no longer be a valid step. */
public record StoredStep(ObjectNode json) {
  /** The name of its action, perhaps one of a later release. */
  public String action() {
    return json.path("action").asString("");
  }

  /** The step, if it could be sent again as it stands. */
  public Optional<WrittenStep> written() {
    return parse(json);
  }

  /**
   * The step, for display only: a masked {@code body} is replaced by an empty one, so that the step
   * still parses.
   */
  public Optional<Step> step() {
    return written()
        .or(
            () ->
                json.path("body").isString()
                    ? parse(json.deepCopy().set("body", Json.object()))
                    : Optional.empty())
        .map(WrittenStep::step);
  }

  /** Its texts, for describing a step that cannot be parsed. */
  public List<String> texts() {
    return Stream.of("action", "target", "near", "text")
        .flatMap(name -> Json.text(json.path(name)).stream())
        .toList();
  }

  private static Optional<WrittenStep> parse(ObjectNode json) {
    try {
      return Optional.of(StepJson.parse(json));
    } catch (Failure invalid) {
      return Optional.empty();
    }
  }
}

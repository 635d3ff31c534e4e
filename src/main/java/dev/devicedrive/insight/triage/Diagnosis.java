package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** A rung of the ladder that the records support, and what to do about it. */
record Diagnosis(FailureCause cause, List<Evidence> evidence, String fix) {
  private static final int MOST_CLUES = 4;

  /** No evidence, no finding. */
  static Optional<Diagnosis> on(List<Evidence> evidence, FailureCause cause, String fix) {
    return evidence.isEmpty() ? Optional.empty() : Optional.of(new Diagnosis(cause, evidence, fix));
  }

  ObjectNode toJson() {
    return Json.object()
        .put("cause", Spelling.snake(cause))
        .set("evidence", Json.tree(evidence.stream().limit(MOST_CLUES).toList()))
        .put("fix", fix);
  }
}

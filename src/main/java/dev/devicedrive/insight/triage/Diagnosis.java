package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** A cause of failure, the evidence for it, and what to do about it. */
record Diagnosis(FailureCause cause, List<Evidence> evidence, String fix) {
  private static final int MOST_EVIDENCE = 4;

  /** The diagnosis, or empty if there is no evidence for it. */
  static Optional<Diagnosis> on(List<Evidence> evidence, FailureCause cause, String fix) {
    return evidence.isEmpty() ? Optional.empty() : Optional.of(new Diagnosis(cause, evidence, fix));
  }

  ObjectNode toJson() {
    return Json.object()
        .put("cause", Spelling.snake(cause))
        .set("evidence", Json.tree(evidence.stream().limit(MOST_EVIDENCE).toList()))
        .put("fix", fix);
  }
}

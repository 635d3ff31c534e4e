package dev.devicedrive.testcase.save;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.session.execute.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One step as a session stored it.
 *
 * @param notes what came of it; for a step that a crash cut short, only that this is unknown
 */
record RecordedStep(int iteration, ObjectNode step, JsonNode notes) {

  /** The session's steps in order, with the hops of each route in the place of its {@code goTo}. */
  static List<RecordedStep> allIn(SessionFolder folder) {
    List<RecordedStep> steps = new ArrayList<>();
    int last = folder.lastIteration();
    for (int iteration = 1; iteration <= last; iteration++) {
      read(folder, iteration).ifPresent(recorded -> recorded.unfold(steps));
    }
    return steps;
  }

  boolean is(Action action) {
    return step.path("action").asString("").equals(action.word());
  }

  boolean succeeded() {
    return !notes.has("error") || notes.path("carriedOut").asBoolean(false);
  }

  boolean inDoubt() {
    return !succeeded()
        && notes.path("error").asString("").equals(ErrorCode.OUTCOME_UNKNOWN.name());
  }

  boolean changed() {
    return notes.path("changed").asBoolean(false);
  }

  private boolean onlyTapped() {
    return !succeeded() && !inDoubt() && notes.path("tapped").asBoolean(false);
  }

  /** The tap of a {@code select} that chose nothing, on whose effect the next step builds. */
  private RecordedStep asTap() {
    ObjectNode tap = step.deepCopy().put("action", Action.TAP.word()).without("text");
    return new RecordedStep(iteration, tap, notes.deepCopy().asObject().without("error"));
  }

  private static Optional<RecordedStep> read(SessionFolder folder, int iteration) {
    return folder
        .read(iteration, IterationFile.REQUEST)
        .flatMap(request -> request.path("step").asObjectOpt())
        .map(
            step ->
                new RecordedStep(
                    iteration,
                    step,
                    folder
                        .read(iteration, IterationFile.RESPONSE)
                        .or(() -> folder.read(iteration, IterationFile.ERROR))
                        .orElseGet(
                            () ->
                                step.objectNode().put("error", ErrorCode.OUTCOME_UNKNOWN.name()))));
  }

  /** A route that failed half way has still moved the app by its first hops. */
  private void unfold(List<RecordedStep> steps) {
    if (!is(Action.GO_TO)) {
      steps.add(onlyTapped() ? asTap() : this);
      return;
    }
    for (JsonNode hop : notes.path("hops")) {
      hop.path("step")
          .asObjectOpt()
          .ifPresent(own -> steps.add(new RecordedStep(iteration, own, hop)));
    }
  }
}

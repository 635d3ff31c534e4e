package dev.devicedrive.testcase.save;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationOutcome;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.session.record.StepOrigin;
import dev.devicedrive.session.record.StoredFailure;
import dev.devicedrive.session.record.StoredStep;
import dev.devicedrive.session.record.StoredVariables;
import dev.devicedrive.step.GoToStep;
import dev.devicedrive.step.SelectStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One step of a session, or one hop of a {@code goTo}.
 *
 * @param notes empty for a step that a crash or a cancellation cut short
 * @param variables the session's, just before the step
 */
record RecordedStep(
    int iteration,
    StoredStep stored,
    Status status,
    Optional<StepNotes> notes,
    StepOrigin origin,
    Variables variables) {
  /** Whether it was carried out. */
  enum Status {
    DONE,
    IN_DOUBT,
    FAILED
  }

  /** The session's steps in order. A damaged file that may hold one is a failure. */
  static List<RecordedStep> allIn(SessionFolder folder) {
    List<RecordedStep> steps = new ArrayList<>();
    Variables variables = StoredVariables.after(folder.record(), List.of());
    for (Iteration iteration : Iteration.allIn(folder)) {
      boolean mayBeStep = iteration.request().isEmpty() || iteration.storedStep().isPresent();
      if (mayBeStep && !iteration.damage().isEmpty()) {
        throw iteration.damage().get(0).failure();
      }
      if (iteration.step().orElse(null) instanceof UseStep
          && iteration.origin().use().isPresent()) {
        // It stands for the steps that were played for it.
        steps.removeIf(step -> step.origin().use().equals(iteration.origin().use()));
      }
      iteration
          .storedStep()
          .ifPresent(step -> add(iteration, step, iteration.outcome(), variables.copy(), steps));
      StoredVariables.addRead(iteration, variables);
    }
    return steps;
  }

  boolean skipped() {
    return notes.filter(StepNotes::skipped).isPresent();
  }

  boolean changed() {
    return notes.filter(StepNotes::changed).isPresent();
  }

  private static void add(
      Iteration iteration,
      StoredStep stored,
      Optional<IterationOutcome> outcome,
      Variables variables,
      List<RecordedStep> steps) {
    Optional<StepNotes> notes = outcome.flatMap(IterationOutcome::notes);
    Status status = outcome.map(RecordedStep::status).orElse(Status.IN_DOUBT);
    Step step = stored.step().orElse(null);
    if (step instanceof GoToStep) {
      // A route that failed half way has still moved the app by its first hops.
      notes
          .map(StepNotes::hops)
          .orElse(List.of())
          .forEach(hop -> add(iteration, hop.step(), Optional.of(hop.outcome()), variables, steps));
    } else if (status == Status.FAILED
        && step instanceof SelectStep select
        && outcome.flatMap(IterationOutcome::failure).filter(StoredFailure::tapped).isPresent()) {
      // The select failed after its tap. The tap is kept, since the next step may depend on it.
      StoredStep tap = new StoredStep(StepJson.write(new TapStep(select.target())).json());
      steps.add(
          new RecordedStep(
              iteration.number(), tap, Status.DONE, notes, iteration.origin(), variables));
    } else {
      steps.add(
          new RecordedStep(
              iteration.number(), stored, status, notes, iteration.origin(), variables));
    }
  }

  private static Status status(IterationOutcome outcome) {
    if (outcome.failure().isEmpty() || outcome.notes().filter(StepNotes::carriedOut).isPresent()) {
      return Status.DONE;
    }
    return outcome.failure().get().is(ErrorCode.OUTCOME_UNKNOWN) ? Status.IN_DOUBT : Status.FAILED;
  }
}

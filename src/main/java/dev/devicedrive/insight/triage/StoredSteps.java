package dev.devicedrive.insight.triage;

import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.insight.history.SourceErrors;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.StoredFailure;
import dev.devicedrive.session.record.StoredStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.WaitStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads the iterations of a session that was driven from this workspace. */
final class StoredSteps {
  /** A problem of the app, and where it is stored. */
  record LoggedProblem(AppProblem.Kind kind, Evidence evidence) {}

  private StoredSteps() {}

  /** The most serious first. A damaged file is reported by {@link #of}. */
  static List<LoggedProblem> problems(SessionFolder folder) {
    return Iteration.allIn(folder).stream()
        .flatMap(
            iteration ->
                iteration.problems().stream()
                    .map(
                        problem ->
                            new LoggedProblem(
                                problem.kind(),
                                new Evidence(
                                    folder
                                        .file(iteration.number(), IterationFile.PROBLEMS)
                                        .toString(),
                                    problem.kind().word() + ": " + problem.text()))))
        .sorted(Comparator.comparing(LoggedProblem::kind))
        .toList();
  }

  static List<Attempt> of(SessionFolder folder, SourceErrors errors) {
    List<Attempt> attempts = new ArrayList<>();
    for (Iteration iteration :
        errors.reading("store", () -> Optional.of(Iteration.allIn(folder))).orElse(List.of())) {
      iteration.damage().forEach(damage -> errors.add("store", damage.failure()));
      if (iteration.damage().isEmpty() && iteration.outcome().isPresent()) {
        attempts.add(attempt(folder, iteration));
      }
    }
    return attempts;
  }

  /** The step of its test at which a replay ended, if its last iteration failed. */
  static Optional<Integer> failedTestStep(SessionFolder folder) {
    return Optional.of(Iteration.read(folder, folder.lastIteration()))
        .filter(last -> last.failure().isPresent())
        .flatMap(Iteration::testStep);
  }

  private static Attempt attempt(SessionFolder folder, Iteration iteration) {
    String action =
        iteration
            .storedStep()
            .map(StoredStep::action)
            .or(() -> iteration.request().map(IterationRequest::tool))
            .orElse("step");
    Step step = iteration.step().orElse(null);
    String path = step instanceof RawStep raw ? raw.path() : "";
    Optional<StoredFailure> failure = iteration.failure();
    return new Attempt(
        folder.file(iteration.number(), IterationFile.ERROR).toString(),
        iteration
            .testStep()
            .map(number -> "Step " + number + " of the test")
            .orElse((action + " " + path).strip()),
        path,
        iteration.storedStep().isPresent() && !(step instanceof WaitStep),
        failure.map(failed -> failed.driverError().orElse(failed.code())).orElse(""),
        failure.map(StoredFailure::message).orElse(""));
  }
}

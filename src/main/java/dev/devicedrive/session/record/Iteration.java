package dev.devicedrive.session.record;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * One stored iteration, as far as its files can be read. Saving, reports and triage all read it
 * through this type.
 *
 * @param testStep in a replay, the number of the test's step that it belongs to
 * @param outcome empty for a verdict, and where the server died during the step
 * @param verdict the result of a {@code control} call, without the flags that its request has
 * @param problems what went wrong in the app as a result of it, the most serious first
 * @param damage its files that could not be read
 */
public record Iteration(
    int number,
    Optional<Integer> testStep,
    Optional<IterationRequest> request,
    Optional<IterationOutcome> outcome,
    Optional<Verdict> verdict,
    List<AppProblem> problems,
    Path screenshot,
    List<Damage> damage) {

  /** A file that could not be read, and why. */
  public record Damage(Path file, Failure failure) {}

  /** The iterations that have at least one file in the folder, in order. */
  public static List<Iteration> allIn(SessionFolder folder) {
    return folder.iterations().stream().map(number -> read(folder, number)).toList();
  }

  public static Iteration read(SessionFolder folder, int number) {
    List<Damage> damage = new ArrayList<>();
    Function<IterationFile, Optional<ObjectNode>> read =
        file -> {
          try {
            return folder.read(number, file);
          } catch (Failure unreadable) {
            damage.add(new Damage(folder.file(number, file), unreadable));
            return Optional.empty();
          }
        };
    Optional<ObjectNode> request = read.apply(IterationFile.REQUEST);
    return new Iteration(
        number,
        request.flatMap(IterationJson::readTestStep),
        request.flatMap(IterationJson::readRequest),
        read.apply(IterationFile.ERROR)
            .or(() -> read.apply(IterationFile.RESPONSE))
            .filter(json -> !json.isEmpty())
            .map(IterationJson::readOutcome),
        read.apply(IterationFile.CONTROL).map(IterationJson::readVerdict),
        read.apply(IterationFile.PROBLEMS)
            .map(json -> AppProblem.allIn(json, folder.redactor()))
            .orElse(List.of()),
        folder.file(number, IterationFile.SCREENSHOT),
        List.copyOf(damage));
  }

  /** The problems that no {@code noProblems} step has come after. */
  public static List<AppProblem> uncheckedProblems(SessionFolder folder) {
    List<AppProblem> unchecked = new ArrayList<>();
    for (Iteration iteration : allIn(folder)) {
      if (iteration.step().filter(ExpectStep::isNoProblems).isPresent()) {
        unchecked.clear();
      }
      unchecked.addAll(iteration.problems());
    }
    return unchecked;
  }

  /** Empty unless it was a step of {@code act} or of a replay. */
  public Optional<StoredStep> storedStep() {
    return request.flatMap(
        asked ->
            asked instanceof IterationRequest.Act act ? Optional.of(act.step()) : Optional.empty());
  }

  public StepOrigin origin() {
    return request.orElse(null) instanceof IterationRequest.Act act
        ? act.origin()
        : StepOrigin.none();
  }

  /** Empty also where the stored step can no longer be parsed. */
  public Optional<Step> step() {
    return storedStep().flatMap(StoredStep::step);
  }

  public Optional<StepNotes> notes() {
    return outcome.flatMap(IterationOutcome::notes);
  }

  public Optional<StoredFailure> failure() {
    return outcome.flatMap(IterationOutcome::failure);
  }

  public Optional<Long> millis() {
    return outcome.flatMap(IterationOutcome::millis);
  }
}

package dev.devicedrive.session.log;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The problems of one session's app: stored with their steps, told once, and checked by {@code
 * noProblems}.
 */
public final class SessionProblems {
  private static final int MOST_OF_A_FETCH = 100;
  private static final int MOST_OF_A_STEP = 20;

  private final SessionFolder folder;
  private final LogMasking masking;

  /** The processes whose crash has been told, since a log may report one twice. */
  private final Set<String> crashedPids = new HashSet<>();

  private ProblemTally untold = new ProblemTally();
  private ProblemTally unchecked = new ProblemTally();

  /** A fault, the whole text that was logged of it, and the iteration that caused it. */
  record Found(Fault fault, String text, int iteration) {}

  SessionProblems(SessionFolder folder) {
    this.folder = folder;
    this.masking = new LogMasking(folder.redactor());
  }

  /** Takes over the problems that an earlier server found, and that have yet to be checked. */
  public void resume(List<AppProblem> earlier) {
    unchecked.add(earlier, earlier.size());
  }

  /** Adds what no reply has told of yet. */
  public void tell(ObjectNode reply) {
    ProblemTally.show(untold.worst(), untold.count(), reply);
    untold = new ProblemTally();
  }

  /** Throws if there were problems since the start, or since this was last called. */
  void check() {
    ProblemTally found = unchecked;
    unchecked = new ProblemTally();
    if (found.count() > 0) {
      AppProblem worst = found.worst().get(0);
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "Expected no problems, but the app had %d. The worst, of the kind %s: %s"
              .formatted(found.count(), worst.kind().word(), Json.quote(worst.text().text())),
          "Read them with getLogs, and report the app's bug. The next noProblems checks only what follows.");
    }
  }

  /** Returns those that are new, the most serious first. */
  List<Found> add(List<Found> all) {
    Set<String> seen = new HashSet<>();
    List<Found> distinct =
        all.stream()
            .filter(
                found ->
                    seen.add(found.iteration() + found.fault().pid() + found.fault().summary()))
            .sorted(Comparator.comparing(found -> found.fault().kind()))
            .toList();
    List<Found> fresh =
        distinct.stream()
            .filter(
                found ->
                    found.fault().kind() != AppProblem.Kind.CRASH
                        || found.fault().pid().isEmpty()
                        || crashedPids.add(found.fault().pid()))
            .toList();
    List<AppProblem> worst =
        fresh.stream().limit(MOST_OF_A_FETCH).map(this::problem).distinct().toList();
    int total = worst.size() + Math.max(0, fresh.size() - MOST_OF_A_FETCH);
    untold.add(worst, total);
    unchecked.add(worst, total);
    distinct.stream()
        .limit(MOST_OF_A_FETCH)
        .collect(Collectors.groupingBy(Found::iteration))
        .forEach(this::store);
    return fresh;
  }

  private void store(int iteration, List<Found> found) {
    try {
      List<AppProblem> earlier =
          folder
              .read(iteration, IterationFile.PROBLEMS)
              .map(file -> AppProblem.allIn(file, folder.redactor()))
              .orElse(List.of());
      List<AppProblem> all =
          AppProblem.worst(
              Stream.concat(earlier.stream(), found.stream().map(this::problem)), MOST_OF_A_STEP);
      folder.write(
          iteration, IterationFile.PROBLEMS, Json.object().set("problems", Json.tree(all)));
    } catch (Failure failure) {
      // Writing the iteration's own files reports the same fault.
      System.getLogger("device-drive").log(System.Logger.Level.WARNING, failure.getMessage());
    }
  }

  private AppProblem problem(Found found) {
    RedactedText summary = masking.summary(found.fault().summary());
    boolean addsDetail = found.text().contains("\n") || summary.text().endsWith("…");
    return new AppProblem(
        found.fault().kind(), summary, masking.entry(addsDetail ? found.text() : ""));
  }
}

package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result in words, the same for a reply, a terminal and JUnit XML. */
public final class ResultSummary {
  private ResultSummary() {}

  /** One line for each repair. */
  public static List<String> repairs(Result result) {
    return result.repairs().stream().map(ResultSummary::repair).toList();
  }

  static String repair(RunRecord.Repair repair) {
    return "Step %d, %s: %s"
        .formatted(
            repair.step(),
            Json.quote(repair.target().text()),
            repair.changes().stream().map(RedactedText::text).collect(Collectors.joining("; ")));
  }

  /** One line for each optional step that was skipped. */
  public static List<String> skipped(Result result) {
    return result.skipped().stream().map(RedactedText::text).toList();
  }

  /** One line for each other attempt, with why it did not pass. */
  public static List<String> attempts(Result result) {
    return result.otherAttempts().stream()
        .flatMap(attempt -> Stream.ofNullable(attempt.failure()))
        .map(failure -> failure.error() + ": " + problem(failure))
        .toList();
  }

  public static String problem(Problem problem) {
    return problem.step() == null
        ? problem.message().text()
        : "Step %d (line %d): %s".formatted(problem.step(), problem.line(), problem.message());
  }

  /** What follows the problem's own line: the suggestion, the advice and the screenshot. */
  public static List<String> details(Problem problem) {
    List<String> lines = new ArrayList<>();
    if (problem.suggestion() != null) {
      lines.add("Suggestion, not tapped: " + problem.suggestion().text());
    }
    lines.add(problem.next().text());
    if (problem.screenshot() != null) {
      lines.add("Screenshot: " + problem.screenshot());
    }
    return lines;
  }

  /** Each of the app's problems, with its stack. */
  public static List<String> appProblems(Result result) {
    return result.problems().stream()
        .map(problem -> "Problem (" + problem.kind().word() + "): " + problem.inFull())
        .toList();
  }

  /** The device's udid, or its name where a server gave no udid. */
  public static String device(Result result) {
    String udid = result.device().udid();
    String name = udid.isEmpty() ? result.device().deviceName() : udid;
    return name.isEmpty() ? "any device" : name;
  }
}

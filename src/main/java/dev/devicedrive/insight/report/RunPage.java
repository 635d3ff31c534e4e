package dev.devicedrive.insight.report;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Device;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Repair;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.insight.report.ReportPage.Fact;
import dev.devicedrive.insight.report.StepCard.Note;
import dev.devicedrive.session.record.Iteration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the page of a run says: a table of tests by devices, then each result, worst first. */
final class RunPage {
  private final RunRecord run;
  private final SessionStore sessions;
  private final ScreenshotSet screenshots;

  private RunPage(RunRecord run, SessionStore sessions, ScreenshotSet screenshots) {
    this.run = run;
    this.sessions = sessions;
    this.screenshots = screenshots;
  }

  static ReportPage of(RunRecord run, SessionStore sessions, ScreenshotSet screenshots) {
    return new RunPage(run, sessions, screenshots).page();
  }

  private ReportPage page() {
    // Screenshots are embedded in this order too, so a failure's are the last to be left out.
    Map<Integer, ReportPage.Result> shown = new HashMap<>();
    List<ReportPage.Result> sections = new ArrayList<>();
    IntStream.range(0, run.results().size())
        .boxed()
        .sorted(
            Comparator.comparing(index -> run.results().get(index).status(), RunRecord.WORST_FIRST))
        .forEachOrdered(
            index -> {
              RunRecord.Result result = run.results().get(index);
              String id = "result-" + (index + 1);
              ReportPage.Result page = result(result, id, result.title());
              shown.put(index, page);
              sections.add(page);
              for (int other = 1; other <= result.otherAttempts().size(); other++) {
                sections.add(
                    result(
                        result.otherAttempts().get(other - 1),
                        id + "-attempt-" + other,
                        result.title() + ", another attempt"));
              }
            });
    ReportPage.Matrix matrix = matrix(shown);
    String tests =
        matrix.rows().size() == 1 ? matrix.rows().get(0).test() : matrix.rows().size() + " tests";
    int devices = matrix.devices().size();
    return new ReportPage(
        "Run report",
        run.runId(),
        tests + " on " + (devices == 1 ? matrix.devices().get(0).name() : devices + " devices"),
        severity(run.status()),
        words(run.status()),
        tally(),
        run.results().stream().anyMatch(result -> result.device().simulated()),
        facts(),
        List.of(),
        List.of(),
        matrix,
        sections,
        List.of());
  }

  private ReportPage.Matrix matrix(Map<Integer, ReportPage.Result> shown) {
    Map<String, Device> devices = new LinkedHashMap<>();
    Map<String, Map<String, List<ReportPage.Result>>> tests = new LinkedHashMap<>();
    for (int index = 0; index < run.results().size(); index++) {
      RunRecord.Result result = run.results().get(index);
      Device device = result.device();
      devices.merge(
          device.udid(), device, (known, other) -> known.deviceName().isEmpty() ? other : known);
      tests
          .computeIfAbsent(result.title(), test -> new HashMap<>())
          .computeIfAbsent(device.udid(), udid -> new ArrayList<>())
          .add(shown.get(index));
    }
    List<ReportPage.Row> rows = new ArrayList<>();
    tests.forEach(
        (test, cells) ->
            rows.add(
                new ReportPage.Row(
                    test,
                    devices.keySet().stream()
                        .map(udid -> cells.getOrDefault(udid, List.of()))
                        .toList())));
    return new ReportPage.Matrix(
        devices.values().stream().map(device -> new Fact(name(device), platform(device))).toList(),
        rows);
  }

  private ReportPage.Result result(RunRecord.Result result, String id, String title) {
    List<Note> notes = new ArrayList<>();
    if (!result.otherAttempts().isEmpty()) {
      notes.add(
          new Note(
              Severity.WARN,
              "Tried %d times".formatted(result.otherAttempts().size() + 1),
              result.failure() == null
                  ? "Only the last attempt passed. The others follow it."
                  : "No attempt passed. The others follow this one."));
    }
    Map<Integer, List<Note>> remarks = new HashMap<>();
    Problem problem = result.failure();
    if (problem != null) {
      notes.add(
          new Note(
              Severity.BAD,
              problem.error(),
              place(problem, result) + problem.message() + "\n" + problem.next()));
      if (problem.suggestion() != null) {
        notes.add(new Note(Severity.WARN, "Suggestion, not tapped", problem.suggestion().text()));
      }
    }
    if (problem == null && !result.problems().isEmpty()) {
      notes.add(
          new Note(Severity.WARN, "Problems in the app", result.problems().get(0).text().text()));
    }
    result.skipped().forEach(step -> notes.add(new Note(Severity.PLAIN, "Skipped", step.text())));
    for (Repair repair : result.repairs()) {
      String changes =
          repair.changes().stream().map(RedactedText::text).collect(Collectors.joining("; "));
      Note note = new Note(Severity.HEALED, "Repaired test step " + repair.step(), changes);
      notes.add(note);
      remark(remarks, repair.iteration(), note);
    }
    List<Iteration> iterations = iterations(result, notes);
    if (problem != null) {
      iterations.stream()
          .filter(
              each ->
                  Objects.equals(problem.iteration(), each.number()) && each.failure().isEmpty())
          .forEach(
              each ->
                  remark(
                      remarks,
                      each.number(),
                      new Note(Severity.BAD, "", "The test stopped after this.")));
    }
    return new ReportPage.Result(
        id,
        title,
        name(result.device()),
        result.device().simulated(),
        severity(result.status()),
        words(result.status()),
        Durations.of(result.durationMs()),
        notes,
        CardBuilder.of(iterations, screenshots, id + "-step-", remarks, true));
  }

  private List<Iteration> iterations(RunRecord.Result result, List<Note> notes) {
    String folderName = result.sessionFolder();
    if (folderName == null) {
      return List.of();
    }
    try {
      Optional<SessionFolder> folder = sessions.find(folderName);
      if (folder.isPresent()) {
        return Iteration.allIn(folder.get());
      }
      notes.add(
          new Note(
              Severity.WARN, "Missing", "The session's folder is gone, and its steps with it."));
    } catch (Failure unreadable) {
      notes.add(new Note(Severity.WARN, "Damaged", "The session's folder cannot be read."));
    }
    return List.of();
  }

  private List<Fact> facts() {
    List<Fact> facts = new ArrayList<>();
    run.results().stream()
        .map(RunRecord.Result::app)
        .filter(Objects::nonNull)
        .map(app -> SessionPage.withoutQuery(app.text()))
        .distinct()
        .forEach(app -> facts.add(new Fact("App", app)));
    facts.add(new Fact("Started", Durations.moment(run.startedAt())));
    facts.add(new Fact("Duration", Durations.between(run.startedAt(), run.endedAt())));
    Optional.ofNullable(run.gitCommit())
        .map(commit -> new Fact("Commit", commit.substring(0, Math.min(12, commit.length()))))
        .ifPresent(facts::add);
    return facts;
  }

  private String tally() {
    return run.counts().entrySet().stream()
        .filter(count -> count.getValue() > 0)
        .map(
            count ->
                count.getValue()
                    + " "
                    + (count.getKey() == Status.ERROR ? "could not run" : count.getKey().word()))
        .collect(Collectors.joining(", "));
  }

  private static void remark(Map<Integer, List<Note>> remarks, int iteration, Note note) {
    remarks.computeIfAbsent(iteration, number -> new ArrayList<>()).add(note);
  }

  private static String place(Problem problem, RunRecord.Result result) {
    String line = problem.line() == null ? "" : ", line " + problem.line();
    return problem.step() == null
        ? ""
        : "Test step " + problem.step() + " of " + result.steps() + line + ": ";
  }

  private static String name(Device device) {
    if (!device.deviceName().isEmpty()) {
      return device.deviceName();
    }
    return device.udid().isEmpty() ? "Unnamed device" : device.udid();
  }

  private static String platform(Device device) {
    String platform = (device.platformName() + " " + device.platformVersion()).strip();
    return platform.isEmpty() || device.udid().isEmpty()
        ? platform
        : platform + " · " + device.udid();
  }

  private static Severity severity(Status status) {
    return switch (status) {
      case PASSED -> Severity.GOOD;
      case HEALED -> Severity.HEALED;
      case FAILED -> Severity.BAD;
      case FLAKY, ERROR -> Severity.WARN;
    };
  }

  private static String words(Status status) {
    return switch (status) {
      case PASSED -> "Passed";
      case HEALED -> "Healed";
      case FLAKY -> "Flaky";
      case FAILED -> "Failed";
      case ERROR -> "Error";
    };
  }
}

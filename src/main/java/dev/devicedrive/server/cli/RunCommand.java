package dev.devicedrive.server.cli;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.testcase.replay.FinishedRun;
import dev.devicedrive.testcase.replay.JUnitXml;
import dev.devicedrive.testcase.replay.ResultSummary;
import dev.devicedrive.testcase.replay.RunRequest;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Replays saved tests, with progress on standard error and the results on standard output. */
@Command(
    name = "run",
    description =
        "Replay saved tests. Exit 0: passed or healed; 1: a test failed; 2: could not run.")
final class RunCommand implements Callable<Integer> {
  private final Application app;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "TEST",
      description = "A test, a suite folder, or . for all.")
  private List<String> tests = new ArrayList<>();

  @Option(
      names = "--device",
      arity = "1..*",
      split = ",",
      paramLabel = "UDID",
      description = "Run on each of these, side by side. Default: as recorded.")
  private List<String> devices = new ArrayList<>();

  @Option(names = "--app", paramLabel = "REF", description = "A store reference, URL or file.")
  private @Nullable String build;

  @Option(names = "--junit", paramLabel = "FILE", description = "Write JUnit XML here.")
  private @Nullable Path junit;

  @Option(names = "--update", description = "Write repairs to the tests' files.")
  private boolean update;

  RunCommand(Application app) {
    this.app = app;
  }

  @Override
  public Integer call() {
    if (!devices.isEmpty() && devices.stream().allMatch(String::isBlank)) {
      throw Failure.badInput("--device is empty.", "Name a udid, or leave --device out.");
    }
    // This finds a path that cannot be written before a device is paid for, and leaves no older
    // run's results to be taken for this one's.
    writeJunit(JUnitXml.unfinished());
    Thread running = Thread.currentThread();
    app.endSessionsOnExit(() -> cancel(running));
    RunRequest request = new RunRequest(tests, devices, appToRun(), update, "device-drive");
    PrintWriter err = spec.commandLine().getErr();
    FinishedRun run = new ReplayWiring(app.parts()).runner().run(request, news -> print(err, news));
    print(run);
    writeJunit(JUnitXml.of(run.record().results()));
    return switch (run.record().status()) {
      case PASSED, HEALED -> 0;
      case FAILED -> 1;
      case ERROR -> 2;
    };
  }

  /**
   * Interrupts the run. The result is complete at once, since only the run's sessions need waiting
   * for, and the shutdown does that.
   */
  @SuppressWarnings("Interruption")
  private static CompletableFuture<Void> cancel(Thread running) {
    running.interrupt();
    return CompletableFuture.completedFuture(null);
  }

  /** A path typed in a shell starts from the current folder, which may not be the workspace. */
  private Optional<String> appToRun() {
    return Optional.ofNullable(build)
        .filter(given -> !given.isBlank())
        .map(given -> new File(given).exists() ? new File(given).getAbsolutePath() : given);
  }

  private void writeJunit(RedactedText xml) {
    if (junit != null && Files.isDirectory(junit)) {
      throw Failure.badInput("--junit names the folder " + junit + ".", "Name a file in it.");
    }
    if (junit != null) {
      AtomicFiles.writeForOthers(junit.toAbsolutePath(), xml);
    }
  }

  private void print(FinishedRun run) {
    PrintWriter out = spec.commandLine().getOut();
    run.record().results().stream().flatMap(r -> lines(r).stream()).forEach(l -> print(out, l));
    print(
        out,
        run.record().counts().entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(count -> count.getValue() + " " + count.getKey().word())
            .collect(joining(", ")));
    run.updated().forEach(file -> print(out, "Updated: " + file));
    run.warnings().forEach(warning -> print(out, "Warning: " + warning));
    run.report().ifPresent(report -> print(out, "Report: " + report));
  }

  private static List<String> lines(Result result) {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%-6s  %s on %s%s, %.1f s",
            result.status().word(),
            result.test(),
            ResultSummary.device(result),
            result.device().simulated() ? " (simulated)" : "",
            result.durationMs() / 1000.0));
    ResultSummary.repairs(result).forEach(repair -> lines.add("        " + repair));
    Problem problem = result.failure();
    if (problem != null) {
      lines.add("        " + problem.error() + ": " + ResultSummary.problem(problem));
      ResultSummary.details(problem).forEach(detail -> lines.add("        " + detail));
    }
    return lines;
  }

  /**
   * Replaces control characters, so that text from an app or a server cannot send escape codes or
   * start a new line.
   */
  private void print(PrintWriter to, String line) {
    to.println(app.parts().base().redactor().apply(line).replaceAll("\\p{Cc}", " "));
  }
}

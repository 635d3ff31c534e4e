package dev.devicedrive.server.cli;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.testcase.file.AppChoice;
import dev.devicedrive.testcase.replay.FinishedRun;
import dev.devicedrive.testcase.replay.JUnitXml;
import dev.devicedrive.testcase.replay.ResultSummary;
import dev.devicedrive.testcase.replay.RunRequest;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Replays saved tests, with progress on standard error and the results on standard output. */
@Command(
    name = "run",
    description =
        "Replay saved tests. Exit 0: passed, healed or flaky; 1: a test failed; 2: could not run.")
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

  @Option(
      names = "--app",
      paramLabel = "REF",
      description = "A store reference, URL or file. For one platform: android=REF or ios=REF.")
  private List<String> builds = new ArrayList<>();

  @Mixin private final VariableOptions variables = new VariableOptions();

  @Option(
      names = "--retries",
      paramLabel = "N",
      description = "Try a test that did not pass up to N more times. A later pass is flaky.")
  private int retries;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only the Ith of N shares of the tests and their rows.")
  private String shard = "1/1";

  @Option(names = "--junit", paramLabel = "FILE", description = "Write JUnit XML here.")
  private @Nullable Path junit;

  @Option(names = "--update", description = "Write repairs to the tests' files.")
  private boolean update;

  RunCommand(Application app) {
    this.app = app;
  }

  @Override
  public Integer call() {
    // This finds a path that cannot be written before a device is paid for, and leaves no older
    // run's results to be taken for this one's.
    writeJunit(JUnitXml.unfinished());
    if (!devices.isEmpty() && devices.stream().allMatch(String::isBlank)) {
      throw Failure.badInput("--device is empty.", "Name a udid, or leave --device out.");
    }
    if (retries < 0 || retries > RunRequest.MOST_RETRIES) {
      throw Failure.badInput(
          "--retries is %d.".formatted(retries),
          "Give a number from 0 to %d.".formatted(RunRequest.MOST_RETRIES));
    }

    Thread running = Thread.currentThread();
    app.endSessionsOnExit(() -> cancel(running));
    RunRequest request =
        new RunRequest(
            tests,
            devices,
            appToRun(),
            variables.values(),
            retries,
            RunRequest.Shard.parse(shard),
            update,
            "device-drive");
    PrintWriter err = spec.commandLine().getErr();
    FinishedRun run = new ReplayWiring(app.parts()).runner().run(request, news -> print(err, news));
    if (run.record().results().isEmpty()) {
      print(
          spec.commandLine().getOut(),
          "Shard %s has no test: there are more shards than tests.".formatted(shard));
      writeJunit(JUnitXml.of(List.of()));
      return 0;
    }

    print(run);
    writeJunit(JUnitXml.of(run.record().results()));
    return switch (run.record().status()) {
      case PASSED, HEALED, FLAKY -> 0;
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

  private AppChoice appToRun() {
    Map<String, String> apps = new HashMap<>();
    for (String given : builds.stream().filter(build -> !build.isBlank()).toList()) {
      String platform =
          given.matches("(?is)(android|ios)=.+") ? given.substring(0, given.indexOf('=')) : "";
      String app = platform.isEmpty() ? given : given.substring(platform.length() + 1);
      // A path typed in a shell starts from the current folder, which may not be the workspace.
      String found = new File(app).exists() ? new File(app).getAbsolutePath() : app;
      if (apps.put(platform.toLowerCase(Locale.ROOT), found) != null) {
        throw Failure.badInput(
            "--app is given twice for the same devices.",
            "For two platforms, write --app android=REF --app ios=REF.");
      }
    }
    Optional<String> any = Optional.ofNullable(apps.remove(""));
    return new AppChoice(
        any, apps.isEmpty() ? Map.of() : AppChoice.parse(Json.tree(apps)).byPlatform());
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
            result.title(),
            ResultSummary.device(result),
            result.device().simulated() ? " (simulated)" : "",
            result.durationMs() / 1000.0));
    ResultSummary.attempts(result)
        .forEach(attempt -> lines.add("        Another attempt: " + attempt));
    ResultSummary.skipped(result).forEach(step -> lines.add("        Skipped: " + step));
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

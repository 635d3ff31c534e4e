package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunStore;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.session.Sessions;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.TestFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs tests: devices side by side, and each device's tests in turn. */
public final class TestRunner {
  private final Parts parts;
  private final TestSessionPlans plans;

  /** {@code report} writes a run's page and returns its path. */
  public record Parts(
      Settings settings,
      Time time,
      Redactor redactor,
      Workspace workspace,
      Supplier<Fleet> fleet,
      Supplier<Sessions> sessions,
      Function<RunRecord, Path> report) {}

  public TestRunner(Parts parts) {
    this.parts = parts;
    this.plans = new TestSessionPlans(parts.settings(), parts.fleet());
  }

  /**
   * When this returns or is cancelled, every session that it opened has ended.
   *
   * @throws Failure if a test cannot be read, lacks a variable or a secret, or cannot run on its
   *     device; nothing was started then
   */
  public FinishedRun run(RunRequest request, Progress progress) {
    List<String> warnings = new ArrayList<>();
    List<TestCaseRun> runs =
        new TestSelection(new TestFiles(parts.workspace()), request).runs(warnings);
    plans.checkSecrets(runs.stream().map(TestCaseRun::test).toList());
    List<TestAttempts> tests = runs.stream().flatMap(run -> onEachDevice(run, request)).toList();

    Instant began = parts.time().now();
    AtomicInteger over = new AtomicInteger();
    boolean finished =
        runAll(
            queues(tests),
            test -> {
              Progress own = message -> progress.report(test.first().title() + ": " + message);
              RunRecord.Result result = test.run(parts.sessions().get(), own);
              own.report(
                  "%s (%d of %d done)"
                      .formatted(result.status().word(), over.incrementAndGet(), tests.size()));
            });

    List<RunRecord.Result> results =
        tests.stream().flatMap(test -> test.result().stream()).toList();
    List<TestExecution> executions =
        tests.stream().flatMap(test -> test.executions().stream()).toList();
    executions.forEach(execution -> execution.warning().ifPresent(warnings::add));
    runs.stream()
        .map(TestCaseRun::test)
        .flatMap(UncheckedFlips::warnings)
        .distinct()
        .forEach(warnings::add);
    RunRecord record = record(began, results);
    Optional<Path> report = results.isEmpty() ? Optional.empty() : keep(record, warnings);
    if (!finished || results.size() < tests.size()) {
      throw new Cancelled();
    }
    List<Path> updated =
        request.update()
            ? new RepairWriter(parts.redactor()).write(executions, warnings)
            : List.of();
    return new FinishedRun(record, report, updated, List.copyOf(warnings));
  }

  private Collection<List<TestAttempts>> queues(List<TestAttempts> tests) {
    boolean queued =
        tests.stream().filter(test -> test.first().udid().isEmpty()).count() > 1
            && plans.serverQueues();
    Map<Object, List<TestAttempts>> queues = new LinkedHashMap<>();
    for (TestAttempts test : tests) {
      String udid = test.first().udid();
      queues
          .computeIfAbsent(queued && udid.isEmpty() ? test : udid, key -> new ArrayList<>())
          .add(test);
    }
    return queues.values();
  }

  private TestExecution execution(TestCaseRun run, Optional<String> udid, RunRequest request) {
    Variables variables = run.newVariables();
    return new TestExecution(
        run, variables, plans.plan(run.test(), variables, udid, request), parts);
  }

  private Stream<TestAttempts> onEachDevice(TestCaseRun run, RunRequest request) {
    List<Optional<String>> devices =
        request.udids().stream()
            .map(String::strip)
            .filter(udid -> !udid.isEmpty())
            .distinct()
            .map(Optional::of)
            .toList();
    return (devices.isEmpty() ? List.of(Optional.<String>empty()) : devices)
        .stream()
            .map(udid -> new TestAttempts(() -> execution(run, udid, request), request.retries()));
  }

  /**
   * Runs the queues in parallel. If cancelled, it cancels them, waits for them to stop and returns
   * false.
   */
  private boolean runAll(Collection<List<TestAttempts>> queues, Consumer<TestAttempts> run) {
    int freeSlots = Limits.OPEN_SESSIONS - parts.sessions().get().held().size();
    ExecutorService pool =
        Executors.newFixedThreadPool(
            Math.max(1, Math.min(queues.size(), freeSlots)), Threads.named("replay"));
    queues.forEach(queue -> pool.execute(() -> runInTurn(queue, pool, run)));
    pool.shutdown();
    boolean cancelled = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        cancelled = true;
        pool.shutdownNow();
      }
    }
    return !cancelled;
  }

  private static void runInTurn(
      List<TestAttempts> queue, ExecutorService pool, Consumer<TestAttempts> run) {
    try {
      for (TestAttempts test : queue) {
        Cancelled.check();
        run.accept(test);
      }
    } catch (Cancelled cancelled) {
      pool.shutdownNow();
    }
  }

  private RunRecord record(Instant began, List<RunRecord.Result> results) {
    RunEnvironment environment = new RunEnvironment(parts.settings(), parts.workspace().root());
    return new RunRecord(
        RunStore.newId(began),
        began,
        parts.time().now(),
        environment.gitCommit().orElse(null),
        environment.isCi(),
        System.getProperty("java.version"),
        results);
  }

  /** Stores the run and writes its report. A failure to write only adds a warning. */
  private Optional<Path> keep(RunRecord record, List<String> warnings) {
    try {
      new RunStore(parts.workspace()).write(record);
      return Optional.of(parts.report().apply(record));
    } catch (Failure failure) {
      warnings.add(failure.getMessage());
      return Optional.empty();
    }
  }
}

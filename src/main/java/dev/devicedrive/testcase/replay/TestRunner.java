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
import dev.devicedrive.testcase.file.TestCase;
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
import java.util.function.Function;
import java.util.function.Supplier;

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
   * @throws Failure if a test cannot be read or a secret is not set; nothing was started then
   */
  public FinishedRun run(RunRequest request, Progress progress) {
    List<TestCase> tests = read(request.names());
    plans.checkSecrets(tests);
    List<TestExecution> executions =
        tests.stream().flatMap(test -> executions(test, request).stream()).toList();
    Instant began = parts.time().now();
    boolean finished = runAll(queues(executions), progress);
    List<RunRecord.Result> results =
        executions.stream().flatMap(execution -> execution.result().stream()).toList();
    List<String> warnings = new ArrayList<>();
    executions.forEach(execution -> execution.warning().ifPresent(warnings::add));
    RunRecord record = record(began, results);
    Optional<Path> report = results.isEmpty() ? Optional.empty() : keep(record, warnings);
    if (!finished || results.size() < executions.size()) {
      throw new Cancelled();
    }
    List<Path> updated =
        request.update()
            ? new RepairWriter(parts.redactor()).write(executions, warnings)
            : List.of();
    return new FinishedRun(record, report, updated, List.copyOf(warnings));
  }

  private Collection<List<TestExecution>> queues(List<TestExecution> executions) {
    boolean queued =
        executions.stream().filter(execution -> execution.udid().isEmpty()).count() > 1
            && plans.serverQueues();
    Map<Object, List<TestExecution>> queues = new LinkedHashMap<>();
    for (TestExecution execution : executions) {
      Object queue = queued && execution.udid().isEmpty() ? execution : execution.udid();
      queues.computeIfAbsent(queue, key -> new ArrayList<>()).add(execution);
    }
    return queues.values();
  }

  private List<TestCase> read(List<String> names) {
    TestFiles files = new TestFiles(parts.workspace());
    Map<String, TestCase> tests = new LinkedHashMap<>();
    names.forEach(name -> files.readAll(name).forEach(test -> tests.put(test.name(), test)));
    return List.copyOf(tests.values());
  }

  private List<TestExecution> executions(TestCase test, RunRequest request) {
    List<Optional<String>> devices =
        request.udids().stream()
            .map(String::strip)
            .filter(udid -> !udid.isEmpty())
            .distinct()
            .map(Optional::of)
            .toList();
    return (devices.isEmpty() ? List.of(Optional.<String>empty()) : devices)
        .stream()
            .map(udid -> plans.plan(test, udid, request))
            .map(plan -> new TestExecution(test, plan, parts))
            .toList();
  }

  /**
   * Runs the queues in parallel. If cancelled, it cancels them, waits for them to stop and returns
   * false.
   */
  private boolean runAll(Collection<List<TestExecution>> queues, Progress progress) {
    int freeSlots = Limits.OPEN_SESSIONS - parts.sessions().get().held().size();
    ExecutorService pool =
        Executors.newFixedThreadPool(
            Math.max(1, Math.min(queues.size(), freeSlots)), Threads.named("replay"));
    queues.forEach(queue -> pool.execute(() -> runInTurn(queue, pool, progress)));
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

  private void runInTurn(List<TestExecution> queue, ExecutorService pool, Progress progress) {
    try {
      for (TestExecution execution : queue) {
        Cancelled.check();
        Progress own = message -> progress.report(execution.title() + ": " + message);
        own.report(execution.run(parts.sessions().get(), own).status().word());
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

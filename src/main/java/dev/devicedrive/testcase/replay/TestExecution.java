package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.core.store.RunRecord.Status;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.session.Sessions;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.FileRepair;
import dev.devicedrive.testcase.file.SecretValues;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test on one device, in a session of its own that is always ended. It runs once. */
final class TestExecution {
  private static final int MOST_PROBLEMS = 10;
  private static final String STORE_VERSION = "kobiton-store:v\\d+";

  private final TestCase test;
  private final @Nullable Integer row;
  private final Variables variables;
  private final SessionPlan plan;
  private final Supplier<Fleet> fleet;
  private final Time time;

  private final SecretValues secrets;

  /** The server's, and then the session's own. */
  private volatile Redactor redactor;

  private @Nullable Session session;
  private @Nullable Playback playback;
  private int done;
  private @Nullable Problem problem;
  private Status status = Status.ERROR;
  private Optional<String> warning = Optional.empty();
  private volatile @Nullable Result result;

  TestExecution(TestCaseRun run, Variables variables, SessionPlan plan, TestRunner.Parts parts) {
    this.test = run.test();
    this.row = run.row();
    this.variables = variables;
    this.plan = plan;
    this.fleet = parts.fleet();
    this.time = parts.time();
    this.redactor = parts.redactor();
    this.secrets = new SecretValues(parts.settings().secrets());
  }

  TestCase test() {
    return test;
  }

  /** The device that it asks for; empty where the server is left to choose. */
  String udid() {
    return Objects.requireNonNullElse(plan.request().udid(), "");
  }

  /** The test's name, with the device if it asks for one. */
  String title() {
    return Result.title(test.name(), row) + (udid().isEmpty() ? "" : " on " + udid());
  }

  /** What went wrong in ending its session, which changes no result. */
  Optional<String> warning() {
    return Optional.ofNullable(session)
        .map(ended -> ended.record().sessionId())
        .flatMap(id -> warning.map(text -> "%s, session %s: %s".formatted(title(), id, text)))
        .map(redactor::apply);
  }

  /** Empty until the test is over, and always if it was cancelled. */
  Optional<Result> result() {
    return Optional.ofNullable(result);
  }

  List<FileRepair> fileRepairs() {
    return status == Status.HEALED && playback != null ? playback.fileRepairs() : List.of();
  }

  /** Throws nothing but {@link Cancelled}. */
  Result run(Sessions sessions, Progress progress) {
    Instant began = time.now();
    try {
      Sessions.Started started = sessions.start(plan, progress);
      session = started.session();
      redactor = session.folder().redactor();
      warning = session.exclusively(locked -> playAndEnd(locked, started.urlFailure(), progress));
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException fault) {
      Failure failure = asFailure(fault);
      problem = problem(null, failure, failure.next());
    }
    Result made = result(began);
    result = made;
    return made;
  }

  /** Returns any warning about the session's end. */
  private Optional<String> playAndEnd(
      LockedSession open, Optional<Failure> urlFailure, Progress progress) {
    try {
      urlFailure.ifPresentOrElse(
          failure -> problem = problem(null, failure, failure.next()), () -> play(open, progress));
    } catch (RuntimeException | Error e) {
      warning = open.endReplay(Outcome.CANCELLED, "The run was cancelled.");
      throw e;
    }
    return open.endReplay(problem == null ? Outcome.DONE : Outcome.FAILED, verdict());
  }

  private void play(LockedSession open, Progress progress) {
    Playback noted = new Playback(open, time, secrets, progress);
    playback = noted;
    StepPlayer playing = new StepPlayer(test, variables, noted, Optional.empty());
    try {
      playing.play();
      status = noted.repairs().isEmpty() ? Status.PASSED : Status.HEALED;
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException fault) {
      Failure failure = asFailure(fault);
      status = FailureClassifier.blamesApp(failure) ? Status.FAILED : Status.ERROR;
      problem = problem(test.steps().get(playing.done()), failure, FailureClassifier.next(failure));
    }
    done = playing.done();
    // Each holds whole screens, and a run keeps its executions to its end.
    noted.results().clear();
  }

  private String verdict() {
    if (problem == null) {
      return status == Status.PASSED ? "The test passed." : "The test passed, with repairs.";
    }
    return problem.step() == null
        ? problem.message().text()
        : "Step %d: %s".formatted(problem.step(), problem.message());
  }

  private Problem problem(@Nullable TestStep step, Failure failure, String next) {
    return new Problem(
        step == null ? null : step.number(),
        step == null ? null : step.line(),
        session == null ? null : session.iteration(),
        failure.code().name(),
        redactor.text(failure.getMessage() + FailureClassifier.nearestLabels(failure)),
        redactor.text(next),
        Json.text(failure.details().path(ReplayTargetResolver.SUGGESTION))
            .map(redactor::text)
            .orElse(null),
        null);
  }

  private Result result(Instant began) {
    String app = plan.request().app();
    return new Result(
        test.name(),
        row,
        device(),
        app == null ? null : redactor.text(app),
        app != null && app.matches(STORE_VERSION) ? app.substring(app.indexOf(':') + 1) : null,
        status,
        began,
        Duration.between(began, time.now()).toMillis(),
        session == null ? null : session.record().sessionId(),
        session == null ? null : session.folder().path().getFileName().toString(),
        test.steps().size(),
        done,
        playback == null ? List.of() : playback.skipped().stream().map(redactor::text).toList(),
        List.of(),
        problem == null ? null : withScreenshot(problem),
        playback == null ? List.of() : List.copyOf(playback.repairs()),
        appProblems());
  }

  private List<AppProblem> appProblems() {
    try {
      return session == null
          ? List.of()
          : AppProblem.worst(
              Iteration.allIn(session.folder()).stream().flatMap(each -> each.problems().stream()),
              MOST_PROBLEMS);
    } catch (Failure folderUnreadable) {
      return List.of();
    }
  }

  /** The screenshot is stored only as the session ends, and not at all if the device is lost. */
  private Problem withScreenshot(Problem found) {
    if (session == null || found.iteration() == null) {
      return found;
    }
    Path file = session.folder().file(found.iteration(), IterationFile.SCREENSHOT);
    return Files.exists(file)
        ? new Problem(
            found.step(),
            found.line(),
            found.iteration(),
            found.error(),
            found.message(),
            found.next(),
            found.suggestion(),
            file.toString())
        : found;
  }

  private RunRecord.Device device() {
    if (session == null) {
      return new RunRecord.Device(udid(), "", "", "", null, fleet.get().isSimulated(udid()));
    }
    Device device = session.handle().device();
    return new RunRecord.Device(
        device.udid(),
        device.deviceName(),
        device.platformName(),
        device.platformVersion(),
        device.virtual(),
        device.simulated());
  }

  /** A fault of ours on one device must not lose the results of the others. */
  private static Failure asFailure(RuntimeException fault) {
    return fault instanceof Failure failure
        ? failure
        : new Failure(ErrorCode.INTERNAL_ERROR, fault.toString(), "Report this as a bug.", fault);
  }
}

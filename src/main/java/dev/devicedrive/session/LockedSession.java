package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.session.execute.FocusTracker;
import dev.devicedrive.session.execute.Precondition;
import dev.devicedrive.session.execute.StepContext;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.log.SessionLogs;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.read.SessionSecrets;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.session.record.Iteration;
import dev.devicedrive.session.record.IterationCapture;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.IterationWriter;
import dev.devicedrive.session.record.StepOrigin;
import dev.devicedrive.session.record.StoredStep;
import dev.devicedrive.session.record.Verdict;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.InstallAppStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.RawStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.WaitStep;
import dev.devicedrive.step.WrittenStep;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/**
 * The operations that need exclusive use of a session, obtained from {@link Session#exclusively}.
 * Each iteration is numbered and stored.
 */
public final class LockedSession {
  private static final Duration LAST_READ_TIMEOUT = Duration.ofSeconds(3);

  private final Session session;
  private final StepContext context;
  private final IterationWriter iterations;
  private final IterationCapture capture;
  private final SessionLifecycle lifecycle;
  private final Predicate<String> isUnrecorded;
  private boolean configured;

  LockedSession(
      Session session,
      SessionDependencies dependencies,
      Lease lease,
      IterationWriter iterations,
      SessionLifecycle lifecycle) {
    this.session = session;
    this.iterations = iterations;
    this.lifecycle = lifecycle;
    Driver driver =
        new Driver(
            lease.wire().guardedBy(session::checkNotHalted),
            SessionHandles.kind(lease),
            dependencies.time());
    SessionLogs logs =
        new SessionLogs(
            driver,
            session.folder(),
            lifecycle.record().startedAt(),
            iterations.last(),
            this::appForLogs,
            dependencies.time());
    logs.problems().resume(Iteration.uncheckedProblems(session.folder()));
    AppWatch watch = new AppWatch(driver, lease.handle(), session.folder(), logs);
    ScreenReader reader =
        new ScreenReader(
            driver,
            new Refs(iterations.firstFreeRef()),
            watch,
            new SessionSecrets(session.folder()),
            dependencies.time());
    this.context =
        new StepContext(
            lease.handle(),
            driver,
            reader,
            watch,
            session.setup(),
            logs,
            new FocusTracker(),
            dependencies.time(),
            session.folder().redactor(),
            dependencies.settings().secrets(),
            dependencies.handlers());
    this.capture = new IterationCapture(reader, driver.wire(), iterations);
    this.isUnrecorded = lease::omitsFromTestCase;
  }

  public Session session() {
    return session;
  }

  public ScreenReader reader() {
    return context.reader();
  }

  public SessionLogs logs() {
    return context.logs();
  }

  public SessionCrashes crashes() {
    return new SessionCrashes(this, context);
  }

  public IterationCapture capture() {
    return capture;
  }

  /** Whether the driver may have left the deepest elements out of the current screen. */
  public boolean sourceMayBeCut() {
    return context.driver().mayBeCut(reader().view().screen());
  }

  /** Reads the screen, without an iteration; a step that follows at once need not read it again. */
  public void look() {
    prepare();
    endingIfGone(reader()::look);
  }

  /** As {@link #look}, unless the screen is shown to be unchanged for all that these steps need. */
  public void lookFor(List<Step> steps) {
    prepare();
    endingIfGone(() -> reader().lookFor(steps));
  }

  /**
   * Carries out one step as one iteration, on the screen that was last read: call {@link #look}
   * first, unless another step has only just settled it.
   *
   * @throws Failure if the step could not begin; a failure of the step itself is in the result
   */
  public StepResult perform(WrittenStep step, Progress progress) {
    return perform(step, Precondition.NONE, progress);
  }

  /** As {@link #perform(WrittenStep, Progress)}, for a step that may be refused. */
  public StepResult perform(WrittenStep step, Precondition precondition, Progress progress) {
    CapabilitySecrets.hideInUrl(urlOpenedBy(step.step()), context.redactor());
    IterationWriter.Entry entry =
        begin(new IterationRequest.Act(new StoredStep(step.maskedJson())));
    StepResult result = store(entry, run(entry, step, precondition, progress));
    session.tell(listener -> listener.stepped(session, result));
    result.failure().ifPresent(this::endIfGone);
    return result;
  }

  /** An iteration that only reads the screen. Returns the crash that it is the first to see. */
  public Optional<Failure> observe(IterationRequest.Look look) {
    IterationWriter.Entry entry = begin(look);
    try {
      endingIfGone(reader()::look);
    } catch (Failure gone) {
      iterations.finish(entry, Optional.of(gone), "", reader().nextRef(), "screen");
      throw gone;
    }
    Optional<Failure> crash = crashes().afterCall();
    finishLook(entry, "screen", crash);
    return crash;
  }

  /** Stores all that the driver has logged so far. */
  public void fetchLogs() {
    if (session.isOpen()) {
      logs().fetchAll();
    }
  }

  /** The iterations from now on belong to this step of a replayed test. */
  public void beginTestStep(int number) {
    iterations.beginTestStep(number);
  }

  /** The steps from now on came about in this way. */
  public void setOrigin(StepOrigin origin) {
    iterations.setOrigin(origin);
  }

  /** Stores a failure that a replay found by itself, as an iteration on the screen last read. */
  public void storeFailure(IterationRequest request, Failure failure) {
    if (session.isOpen()) {
      finishLook(begin(request), "replay", Optional.of(failure));
    }
  }

  /** Stores the last iteration's screenshot, source and requests, if they are still pending. */
  public void storePending() {
    if (session.isOpen()) {
      capture.collect();
      fetchQuickly(logs()::fetchRequests);
    }
  }

  /** Stores the verdict and leaves the session open, waiting for the user. */
  public void block(Verdict verdict) {
    storeVerdict(verdict);
    lifecycle.block(verdict.reason());
    session.tell(listener -> listener.concluded(session.folder()));
  }

  /**
   * Stores the verdict and ends the session. The device is freed even where the verdict cannot be
   * stored; the failure then says so.
   *
   * @return what the provider has to say about the end, and any warning
   */
  public ObjectNode end(Verdict verdict) {
    Outcome outcome = verdict.status() == Verdict.Status.DONE ? Outcome.DONE : Outcome.BLOCKED;
    Optional<Failure> unrecorded = Optional.empty();
    SessionLifecycle.Ending ending;
    try {
      storeVerdict(verdict);
    } catch (Failure failure) {
      unrecorded = Optional.of(failure);
    } finally {
      ending = session.end(outcome, verdict.reason(), verdict.keepReservation());
    }
    Optional<Failure> failure = unrecorded.or(ending::unrecorded);
    if (failure.isPresent()) {
      throw SessionLifecycle.unrecordedEnd(failure.get(), session.record());
    }
    return ending.fields();
  }

  /** Ends a replay's session, with its last screenshot stored. Returns any warning. */
  public Optional<String> endReplay(Outcome outcome, String reason) {
    SessionLifecycle.Ending ending;
    try {
      storePending();
      fetchQuickly(logs()::fetchAll);
    } finally {
      ending = session.end(outcome, reason, true);
    }
    return Json.text(ending.fields().path("warning"));
  }

  <T> T inspect(Function<Driver, T> reading) {
    if (!session.isOpen()) {
      throw SessionLifecycle.gone(session.record());
    }
    capture.collect();
    return reading.apply(context.driver());
  }

  /** The first iteration: opens the plan's URL, and waits for the first screen. */
  Optional<Failure> open(Optional<OpenUrlStep> opening, Progress progress) {
    IterationWriter.Entry entry = begin(new IterationRequest.Start(session.record().start()));
    Optional<Failure> failure = Optional.empty();
    if (opening.isPresent()) {
      failure =
          StepExecution.run(context, StepJson.write(opening.get()), Precondition.NONE, progress)
              .failure();
      failure.ifPresent(this::endIfGone);
    } else {
      endingIfGone(() -> reader().settle(SettleWait.FULL));
    }
    if (deviceAnswers()) {
      logs().fetchOnce();
    }
    finishLook(entry, "first screen", failure);
    return failure;
  }

  private StepResult run(
      IterationWriter.Entry entry, WrittenStep step, Precondition precondition, Progress progress) {
    try {
      return StepExecution.run(context, step, precondition, progress);
    } catch (Cancelled cancelled) {
      Failure inDoubt =
          new Failure(
              ErrorCode.OUTCOME_UNKNOWN,
              "The call was cancelled during this step, which may have taken effect.",
              "Look at the screen before you go on.");
      iterations.finish(
          entry, Optional.of(inDoubt), "", reader().nextRef(), Json.compact(step.maskedJson()));
      capture.schedule(entry.number());
      throw cancelled;
    }
  }

  /** Returns the result, made a failure if it could not be stored. */
  private StepResult store(IterationWriter.Entry entry, StepResult result) {
    try {
      iterations.finishStep(entry, result, reader().nextRef(), isUnrecorded);
      capture.schedule(entry.number());
      return result;
    } catch (Failure unrecorded) {
      return result.failing(
          result.carriedOut()
              ? unrecorded.at("The step was carried out, but not recorded")
              : unrecorded);
    }
  }

  /** Stores the verdict as an iteration, even if the session has reached its iteration limit. */
  private void storeVerdict(Verdict verdict) {
    capture.collect();
    IterationWriter.Entry entry = iterations.begin(new IterationRequest.Control(verdict));
    iterations.finishVerdict(entry, verdict);
    // A device that has stopped answering must not delay its end.
    context.driver().wire().hurried(LAST_READ_TIMEOUT, () -> storeLastScreen(entry));
    fetchQuickly(logs()::fetchAll);
  }

  /** For logs that must neither delay nor stop what follows, such as the session's end. */
  private void fetchQuickly(Runnable fetch) {
    try {
      if (deviceAnswers()) {
        context.driver().wire().hurried(LAST_READ_TIMEOUT, fetch);
      }
    } catch (Cancelled cancelled) {
      iterations.note("The log was not fetched, since the call was cancelled.");
    }
  }

  /** False after a read that got no answer, since a request for the log would wait as long. */
  boolean deviceAnswers() {
    return session.isOpen()
        && reader()
            .readFailure()
            .filter(why -> why.code() == ErrorCode.TIMEOUT || why.getCause() instanceof IOException)
            .isEmpty();
  }

  private SessionLogs.App appForLogs() {
    return context.watch().forLogs();
  }

  private void storeLastScreen(IterationWriter.Entry entry) {
    try {
      if (reader().readFailure().isEmpty()) {
        reader().lookFor(List.of());
      }
      reader().requireView();
    } catch (Failure | Cancelled e) {
      iterations.note(entry.number(), "left no screen: " + e.getMessage());
      return;
    }
    capture.schedule(entry.number());
    capture.collect();
  }

  /**
   * Readies the session for use. Driver settings are sent on first use, so a session that is
   * resumed only to be ended gets none.
   */
  private void prepare() {
    lifecycle.proceed();
    session.checkNotHalted();
    if (!configured) {
      context.driver().configure(session.handle().requested());
      configured = true;
    }
    capture.collect();
    context.setup().keepRecording();
  }

  private IterationWriter.Entry begin(IterationRequest request) {
    prepare();
    Cancelled.check();
    int ceiling = session.record().maxIters();
    if (iterations.last() >= ceiling) {
      session.end(
          Outcome.MAX_ITERS, "Reached the ceiling of %d iterations.".formatted(ceiling), false);
      throw new Failure(
          ErrorCode.MAX_ITERS_REACHED,
          "The session reached its ceiling of %d iterations and was ended.".formatted(ceiling),
          "Tell the user how far it got. A new session can have a higher maxIters.");
    }
    IterationWriter.Entry entry = iterations.begin(request);
    logs().began(entry.number(), acts(request));
    return entry;
  }

  private static boolean acts(IterationRequest request) {
    return request instanceof IterationRequest.Act act
        ? act.step()
            .step()
            .filter(step -> step instanceof ExpectStep || step instanceof WaitStep)
            .isEmpty()
        : request instanceof IterationRequest.Start;
  }

  private void finishLook(IterationWriter.Entry entry, String summary, Optional<Failure> failure) {
    context.watch().finished();
    String hash = "";
    if (reader().readFailure().isEmpty()) {
      View view = reader().view();
      hash = view.hash();
      session.tell(listener -> listener.saw(session, view));
    }
    iterations.finish(entry, failure.or(reader()::readFailure), hash, reader().nextRef(), summary);
    capture.schedule(entry.number());
  }

  private void endingIfGone(Runnable reading) {
    try {
      reading.run();
    } catch (Failure failure) {
      endIfGone(failure);
      throw failure;
    }
  }

  private void endIfGone(Failure failure) {
    if (failure.code() == ErrorCode.SESSION_GONE) {
      session.end(Outcome.GONE, failure.getMessage(), false);
    }
  }

  private static String urlOpenedBy(Step step) {
    if (step instanceof RawStep raw) {
      return raw.body().path("url").asString("");
    }
    if (step instanceof InstallAppStep install) {
      return install.path();
    }
    return step instanceof OpenUrlStep open ? open.url() : "";
  }
}

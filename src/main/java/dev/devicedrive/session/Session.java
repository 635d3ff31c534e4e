package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.CapabilitySecrets;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.session.execute.FocusTracker;
import dev.devicedrive.session.execute.RevealedPasswords;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.session.execute.StepContext;
import dev.devicedrive.session.execute.StepExecution;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.read.SettleWait;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * One open session. Each of its iterations is numbered and stored, and they run one at a time:
 * whoever needs several in a row holds this object's monitor.
 */
public final class Session {
  private static final Duration LAST_LOOK = Duration.ofSeconds(3);

  private final SessionDependencies dependencies;
  private final StepContext context;
  private final SessionFolder folder;
  private final IterationWriter iterations;
  private final IterationCapture capture;
  private final SessionLifecycle lifecycle;
  private final LastShownScreen lastShown;
  private final Consumer<Session> onEnd;
  private boolean configured;

  Session(
      SessionDependencies dependencies,
      Lease lease,
      SessionFolder folder,
      SessionRecord record,
      Consumer<Session> onEnd) {
    this.dependencies = dependencies;
    this.folder = folder;
    this.onEnd = onEnd;
    this.iterations = new IterationWriter(folder, dependencies.time(), dependencies.redactor());
    Driver driver = new Driver(lease.wire(), SessionHandles.kind(lease), dependencies.time());
    ScreenReader reader =
        new ScreenReader(driver, new Refs(iterations.firstFreeRef()), dependencies.time());
    this.context =
        new StepContext(
            lease.handle(),
            driver,
            reader,
            new FocusTracker(),
            new RevealedPasswords(),
            dependencies.time(),
            dependencies.redactor(),
            dependencies.settings().secrets(),
            dependencies.extensions());
    this.capture = new IterationCapture(reader, driver.wire(), iterations);
    this.lifecycle = new SessionLifecycle(lease, folder, record, iterations, dependencies.time());
    this.lastShown = new LastShownScreen(dependencies.redactor());
  }

  public SessionRecord record() {
    return lifecycle.record();
  }

  public SessionHandle handle() {
    return context.handle();
  }

  public SessionFolder folder() {
    return folder;
  }

  /** The number of the latest iteration. */
  public int iteration() {
    return iterations.last();
  }

  /** What it sees; use it only while holding the monitor, or from a listener. */
  public ScreenReader reader() {
    return context.reader();
  }

  /** Reads something of the device between iterations. Nothing is stored. */
  public synchronized <T> T inspect(Function<Driver, T> reading) {
    if (record().state() == SessionRecord.State.ENDED) {
      throw SessionLifecycle.gone(record());
    }
    capture.collect();
    try {
      return reading.apply(context.driver());
    } finally {
      context.driver().wire().takeActions();
    }
  }

  /** Reads the screen, without an iteration; a step that follows at once need not read it again. */
  public synchronized void look() {
    proceed();
    capture.collect();
    watching(reader()::look);
  }

  /**
   * Carries out one step as one iteration, on the screen that was last read: call {@link #look}
   * first, unless another step has only just settled it.
   *
   * @throws Failure if the step could not begin; a failure of the step itself is in the effect
   */
  public synchronized StepResult perform(Step step, Progress progress) {
    CapabilitySecrets.hideInUrl(step.url(), dependencies.redactor());
    IterationWriter.Entry entry = begin("act", Json.object().set("step", step.withheld()));
    StepResult effect;
    try {
      effect = StepExecution.run(context, step, progress);
    } catch (Cancelled cancelled) {
      context.driver().wire().takeActions();
      finish(entry, Json.object(), Optional.of(cancelledStep()), Json.compact(step.withheld()));
      capture.owe(entry.number());
      throw cancelled;
    }
    try {
      record(entry, effect);
    } catch (Failure unrecorded) {
      effect =
          effect.failing(
              effect.carriedOut()
                  ? unrecorded.at("The step was carried out, but not recorded")
                  : unrecorded);
    }
    StepResult told = effect;
    tell(listener -> listener.stepped(this, told));
    effect.failure().ifPresent(this::endIfGone);
    return effect;
  }

  /** Stores what the last iteration still owes. */
  public synchronized void collectEvidence() {
    if (record().state() != SessionRecord.State.ENDED) {
      capture.collect();
    }
  }

  /** Ends the session as a replay does, with its last screenshot stored. Returns any warning. */
  public synchronized Optional<String> close(Outcome outcome, String reason) {
    SessionLifecycle.Ending ending;
    try {
      collectEvidence();
    } finally {
      ending = end(outcome, reason, true);
    }
    return Json.text(ending.fields().path("warning"));
  }

  /** The first iteration: opens the plan's URL, and waits for the first screen. */
  synchronized Optional<Failure> open(Optional<Step> opening, Progress progress) {
    IterationWriter.Entry entry =
        begin("startSession", Json.object().set("start", record().start()));
    Optional<Failure> failure = Optional.empty();
    if (opening.isPresent()) {
      failure = StepExecution.run(context, opening.get(), progress).failure();
      failure.ifPresent(this::endIfGone);
    } else {
      watching(() -> reader().settle(SettleWait.FULL));
    }
    seen(entry, "first screen", failure);
    return failure;
  }

  /** An iteration that only reads the screen. */
  synchronized void observe(ObjectNode arguments) {
    IterationWriter.Entry entry = begin("screen", arguments);
    try {
      watching(reader()::look);
    } catch (Failure gone) {
      finish(entry, Json.object(), Optional.of(gone), "screen");
      throw gone;
    }
    seen(entry, "screen", Optional.empty());
  }

  /** Stores a verdict as an iteration. It is allowed at the ceiling too. */
  synchronized void control(Verdict verdict) {
    capture.collect();
    IterationWriter.Entry entry = iterations.begin("control", Json.tree(verdict).asObject());
    iterations.control(entry, verdict.status().name(), verdict.reason());
    context.driver().wire().hurried(LAST_LOOK, () -> keepLastScreen(entry));
  }

  void block(String reason) {
    lifecycle.block(reason);
    tell(listener -> listener.concluded(folder));
  }

  /** Does not wait for a step that is under way. */
  SessionLifecycle.Ending end(Outcome outcome, String reason, boolean keepReservation) {
    boolean first = record().state() != SessionRecord.State.ENDED;
    SessionLifecycle.Ending ending = lifecycle.end(outcome, reason, keepReservation);
    if (first) {
      onEnd.accept(this);
      tell(listener -> listener.concluded(folder));
    }
    return ending;
  }

  /** Whether the driver may have left the deepest elements out of the current screen. */
  boolean sourceMayBeCut() {
    return context.driver().mayBeCut(reader().view().screen());
  }

  IterationCapture capture() {
    return capture;
  }

  LastShownScreen lastShown() {
    return lastShown;
  }

  void note(String text) {
    iterations.note(text);
  }

  /** Shows what a verdict was about. A device that has stopped answering must not delay its end. */
  private void keepLastScreen(IterationWriter.Entry entry) {
    try {
      if (reader().readFailure().isEmpty()) {
        reader().look();
      }
      reader().requireView();
    } catch (Failure | Cancelled e) {
      iterations.note(entry.number(), "left no screen: " + e.getMessage());
      return;
    }
    capture.owe(entry.number());
    capture.collect();
  }

  /** The settings wait for the first use, so that a session taken up only to be ended gets none. */
  private void proceed() {
    lifecycle.proceed();
    if (!configured) {
      context.driver().configure(handle().requested());
      configured = true;
    }
  }

  private IterationWriter.Entry begin(String tool, ObjectNode arguments) {
    proceed();
    capture.collect();
    Cancelled.check();
    int ceiling = record().maxIters();
    if (iterations.last() >= ceiling) {
      end(Outcome.MAX_ITERS, "Reached the ceiling of %d iterations.".formatted(ceiling), false);
      throw new Failure(
          ErrorCode.MAX_ITERS_REACHED,
          "The session reached its ceiling of %d iterations and was ended.".formatted(ceiling),
          "Tell the user how far it got. A new session can have a higher maxIters.");
    }
    return iterations.begin(tool, arguments);
  }

  private void record(IterationWriter.Entry entry, StepResult effect) {
    ObjectNode step =
        effect.typed() == StepResult.Typed.PLAIN ? effect.step().json() : effect.step().withheld();
    if (effect.typed() == StepResult.Typed.PLAIN) {
      iterations.disclose(entry, step);
    } else if (effect.typed() == StepResult.Typed.SECRET && !step.has("secret")) {
      folder.scrub();
    }
    boolean recorded = context.driver().kind().recorded();
    ObjectNode notes = StepNotes.of(effect, reader().space(), recorded);
    String target =
        notes.has("element") && step.has("ref") ? " on " + notes.path("element").path("label") : "";
    finish(
        entry, notes, effect.failure(), Json.compact(dependencies.redactor().apply(step)) + target);
    if (notes.has("unrecorded")) {
      iterations.note(
          entry.number(),
          "is not recorded by Kobiton for a test case: " + StepNotes.unrecorded(effect));
    }
    capture.owe(entry.number());
  }

  private void seen(IterationWriter.Entry entry, String summary, Optional<Failure> failure) {
    ObjectNode notes = Json.object();
    if (reader().readFailure().isEmpty()) {
      notes.put("hash", reader().view().hash());
      View view = reader().view();
      tell(listener -> listener.saw(this, view));
    }
    finish(entry, notes, failure.or(reader()::readFailure), summary);
    capture.owe(entry.number());
  }

  private void finish(
      IterationWriter.Entry entry, ObjectNode notes, Optional<Failure> failure, String summary) {
    iterations.finish(entry, notes.put("nextRef", reader().nextRef()), failure, summary);
  }

  private void watching(Runnable reading) {
    try {
      reading.run();
    } catch (Failure failure) {
      endIfGone(failure);
      throw failure;
    }
  }

  private void endIfGone(Failure failure) {
    if (failure.code() == ErrorCode.SESSION_GONE) {
      end(Outcome.GONE, failure.getMessage(), false);
    }
  }

  private void tell(Consumer<SessionListener> news) {
    for (SessionListener listener : dependencies.listeners()) {
      try {
        news.accept(listener);
      } catch (Failure failure) {
        iterations.note(failure.getMessage());
      }
    }
  }

  private static Failure cancelledStep() {
    return new Failure(
        ErrorCode.OUTCOME_UNKNOWN,
        "The call was cancelled during this step, which may have taken effect.",
        "Look at the screen before you go on.");
  }
}

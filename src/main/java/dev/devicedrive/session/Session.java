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
import dev.devicedrive.device.provider.Ticket;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.Refs;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.execute.Effect;
import dev.devicedrive.session.execute.Focus;
import dev.devicedrive.session.execute.Rig;
import dev.devicedrive.session.execute.Stage;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.session.execute.Unmasked;
import dev.devicedrive.session.read.Eyes;
import dev.devicedrive.session.read.Patience;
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

  private final Kit kit;
  private final Rig rig;
  private final SessionFolder folder;
  private final Journal journal;
  private final Evidence evidence;
  private final Tenure tenure;
  private final Dialogue dialogue;
  private final Consumer<Session> onEnd;
  private boolean configured;

  Session(
      Kit kit, Lease lease, SessionFolder folder, SessionRecord record, Consumer<Session> onEnd) {
    this.kit = kit;
    this.folder = folder;
    this.onEnd = onEnd;
    this.journal = new Journal(folder, kit.time(), kit.redactor());
    Driver driver = new Driver(lease.wire(), Tickets.kind(lease), kit.time());
    Eyes eyes = new Eyes(driver, new Refs(journal.firstFreeRef()), kit.time());
    this.rig =
        new Rig(
            lease.ticket(),
            driver,
            eyes,
            new Focus(),
            new Unmasked(),
            kit.time(),
            kit.redactor(),
            kit.settings().secrets(),
            kit.extensions());
    this.evidence = new Evidence(eyes, driver.wire(), journal);
    this.tenure = new Tenure(lease, folder, record, journal, kit.time());
    this.dialogue = new Dialogue(kit.redactor());
  }

  public SessionRecord record() {
    return tenure.record();
  }

  public Ticket ticket() {
    return rig.ticket();
  }

  public SessionFolder folder() {
    return folder;
  }

  /** The number of the latest iteration. */
  public int iteration() {
    return journal.last();
  }

  /** What it sees; use it only while holding the monitor, or from a listener. */
  public Eyes eyes() {
    return rig.eyes();
  }

  /** Reads something of the device between iterations. Nothing is stored. */
  public synchronized <T> T inspect(Function<Driver, T> reading) {
    if (record().state() == SessionRecord.State.ENDED) {
      throw Tenure.gone(record());
    }
    evidence.collect();
    try {
      return reading.apply(rig.driver());
    } finally {
      rig.driver().wire().takeActions();
    }
  }

  /** Reads the screen, without an iteration; a step that follows at once need not read it again. */
  public synchronized void look() {
    proceed();
    evidence.collect();
    watching(eyes()::look);
  }

  /**
   * Carries out one step as one iteration, on the screen that was last read: call {@link #look}
   * first, unless another step has only just settled it.
   *
   * @throws Failure if the step could not begin; a failure of the step itself is in the effect
   */
  public synchronized Effect perform(Step step, Progress progress) {
    CapabilitySecrets.hideInUrl(step.url(), kit.redactor());
    Journal.Entry entry = begin("act", Json.object().set("step", step.withheld()));
    Effect effect;
    try {
      effect = Stage.run(rig, step, progress);
    } catch (Cancelled cancelled) {
      rig.driver().wire().takeActions();
      finish(entry, Json.object(), Optional.of(cancelledStep()), Json.compact(step.withheld()));
      evidence.owe(entry.number());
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
    Effect told = effect;
    tell(listener -> listener.stepped(this, told));
    effect.failure().ifPresent(this::endIfGone);
    return effect;
  }

  /** Stores what the last iteration still owes. */
  public synchronized void collectEvidence() {
    if (record().state() != SessionRecord.State.ENDED) {
      evidence.collect();
    }
  }

  /** Ends the session as a replay does, with its last screenshot stored. Returns any warning. */
  public synchronized Optional<String> close(Outcome outcome, String reason) {
    Tenure.Ending ending;
    try {
      collectEvidence();
    } finally {
      ending = end(outcome, reason, true);
    }
    return Json.text(ending.fields().path("warning"));
  }

  /** The first iteration: opens the plan's URL, and waits for the first screen. */
  synchronized Optional<Failure> open(Optional<Step> opening, Progress progress) {
    Journal.Entry entry = begin("startSession", Json.object().set("start", record().start()));
    Optional<Failure> failure = Optional.empty();
    if (opening.isPresent()) {
      failure = Stage.run(rig, opening.get(), progress).failure();
      failure.ifPresent(this::endIfGone);
    } else {
      watching(() -> eyes().settle(Patience.FULL));
    }
    seen(entry, "first screen", failure);
    return failure;
  }

  /** An iteration that only reads the screen. */
  synchronized void observe(ObjectNode arguments) {
    Journal.Entry entry = begin("screen", arguments);
    try {
      watching(eyes()::look);
    } catch (Failure gone) {
      finish(entry, Json.object(), Optional.of(gone), "screen");
      throw gone;
    }
    seen(entry, "screen", Optional.empty());
  }

  /** Stores a verdict as an iteration. It is allowed at the ceiling too. */
  synchronized void control(Verdict verdict) {
    evidence.collect();
    Journal.Entry entry = journal.begin("control", Json.tree(verdict).asObject());
    journal.control(entry, verdict.status().name(), verdict.reason());
    rig.driver().wire().hurried(LAST_LOOK, () -> keepLastScreen(entry));
  }

  void block(String reason) {
    tenure.block(reason);
    tell(listener -> listener.concluded(folder));
  }

  /** Does not wait for a step that is under way. */
  Tenure.Ending end(Outcome outcome, String reason, boolean keepReservation) {
    boolean first = record().state() != SessionRecord.State.ENDED;
    Tenure.Ending ending = tenure.end(outcome, reason, keepReservation);
    if (first) {
      onEnd.accept(this);
      tell(listener -> listener.concluded(folder));
    }
    return ending;
  }

  /** Whether the driver may have left the deepest elements out of the current screen. */
  boolean sourceMayBeCut() {
    return rig.driver().mayBeCut(eyes().view().screen());
  }

  Evidence evidence() {
    return evidence;
  }

  Dialogue dialogue() {
    return dialogue;
  }

  void note(String text) {
    journal.note(text);
  }

  /** Shows what a verdict was about. A device that has stopped answering must not delay its end. */
  private void keepLastScreen(Journal.Entry entry) {
    try {
      if (eyes().blindness().isEmpty()) {
        eyes().look();
      }
      eyes().sighted();
    } catch (Failure | Cancelled e) {
      journal.note(entry.number(), "left no screen: " + e.getMessage());
      return;
    }
    evidence.owe(entry.number());
    evidence.collect();
  }

  /** The settings wait for the first use, so that a session taken up only to be ended gets none. */
  private void proceed() {
    tenure.proceed();
    if (!configured) {
      rig.driver().configure(ticket().requested());
      configured = true;
    }
  }

  private Journal.Entry begin(String tool, ObjectNode arguments) {
    proceed();
    evidence.collect();
    Cancelled.check();
    int ceiling = record().maxIters();
    if (journal.last() >= ceiling) {
      end(Outcome.MAX_ITERS, "Reached the ceiling of %d iterations.".formatted(ceiling), false);
      throw new Failure(
          ErrorCode.MAX_ITERS_REACHED,
          "The session reached its ceiling of %d iterations and was ended.".formatted(ceiling),
          "Tell the user how far it got. A new session can have a higher maxIters.");
    }
    return journal.begin(tool, arguments);
  }

  private void record(Journal.Entry entry, Effect effect) {
    ObjectNode step =
        effect.typed() == Effect.Typed.PLAIN ? effect.step().json() : effect.step().withheld();
    if (effect.typed() == Effect.Typed.PLAIN) {
      journal.disclose(entry, step);
    } else if (effect.typed() == Effect.Typed.SECRET && !step.has("secret")) {
      folder.scrub();
    }
    boolean recorded = rig.driver().kind().recorded();
    ObjectNode notes = StepNotes.of(effect, eyes().space(), recorded);
    String target =
        notes.has("element") && step.has("ref") ? " on " + notes.path("element").path("label") : "";
    finish(entry, notes, effect.failure(), Json.compact(kit.redactor().apply(step)) + target);
    if (notes.has("unrecorded")) {
      journal.note(
          entry.number(),
          "is not recorded by Kobiton for a test case: " + StepNotes.unrecorded(effect));
    }
    evidence.owe(entry.number());
  }

  private void seen(Journal.Entry entry, String summary, Optional<Failure> failure) {
    ObjectNode notes = Json.object();
    if (eyes().blindness().isEmpty()) {
      notes.put("hash", eyes().view().hash());
      View view = eyes().view();
      tell(listener -> listener.saw(this, view));
    }
    finish(entry, notes, failure.or(eyes()::blindness), summary);
    evidence.owe(entry.number());
  }

  private void finish(
      Journal.Entry entry, ObjectNode notes, Optional<Failure> failure, String summary) {
    journal.finish(entry, notes.put("nextRef", eyes().nextRef()), failure, summary);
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
    for (SessionListener listener : kit.listeners()) {
      try {
        news.accept(listener);
      } catch (Failure failure) {
        journal.note(failure.getMessage());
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

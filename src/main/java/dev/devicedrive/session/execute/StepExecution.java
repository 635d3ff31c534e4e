package dev.devicedrive.session.execute;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Surface;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.crash.AppWatch;
import dev.devicedrive.session.read.ScreenReader;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.Action;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.WrittenStep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One step while it runs. Every step, live, replayed or a hop of a route, passes through {@link
 * #run}.
 */
public final class StepExecution {
  private final StepContext context;
  private final WrittenStep step;
  private final Progress progress;
  private final Precondition precondition;
  private final List<String> hints = new ArrayList<>();
  private final List<StepResult> hops = new ArrayList<>();
  private final List<String> actions = new ArrayList<>();
  private Located located;
  private StepResult.@Nullable End end;
  private @Nullable JsonNode value;
  private @Nullable String matched;
  private StepResult.Typed typed = StepResult.Typed.UNKNOWN;
  private final Map<Target, Instant> firstAwaited = new HashMap<>();
  private boolean carriedOut;
  private boolean skipped;
  private boolean settled = true;

  /** The step's target, the screen that it was found on, and the point touched in the image. */
  private record Located(View view, @Nullable Element element, @Nullable Point point) {}

  private StepExecution(
      StepContext context, WrittenStep step, Precondition precondition, Progress progress) {
    this.precondition = precondition;
    this.context = context;
    this.step = step;
    this.progress = progress;
    this.located = new Located(context.reader().view(), null, null);
  }

  /**
   * Carries out a step on the screen that was last read. A failure is in the result, not thrown.
   */
  public static StepResult run(
      StepContext context, WrittenStep step, Precondition precondition, Progress progress) {
    StepResult result = new StepExecution(context, step, precondition, progress).run();
    context.focus().after(result);
    context.reader().secrets().stepEnded(context.reader().view());
    return result;
  }

  private StepResult run() {
    Screen first = screen();
    Failure failure = null;

    try {
      reader().confirm();
      located = new Located(reader().view(), null, null);
      first = screen();
      stopIfCrashed();
      checkPrecondition();
      skipped = step.isOptional() && new OptionalStep(step.step(), this).isAbsent();
      if (!skipped) {
        driver()
            .wire()
            .reportingActions(this::noteAction, () -> step.step().accept(new StepDispatcher(this)));
        requireAppForAbsence();
        carriedOut = true;
      }
    } catch (Failure e) {
      failure = e;
    }

    if (failure != null) {
      failure = readScreenAfter(failure, !actions.isEmpty());
    }
    Optional<Failure> crash = crashInPlaceOf(failure);
    context.watch().finished();
    boolean readable = reader().readFailure().isEmpty();
    // What shows after a crash is not where the step leads, so no test or route may expect it.
    Optional<View> after =
        readable && crash.isEmpty() ? Optional.of(reader().view()) : Optional.empty();
    failure = crash.orElse(failure);
    return new StepResult(
        step,
        located.view(),
        after,
        reader().space(),
        Optional.ofNullable(located.element()),
        Optional.ofNullable(located.point()),
        Optional.ofNullable(end),
        carriedOut,
        skipped && failure == null,
        Fingerprints.changed(first, screen()),
        settled && readable,
        typed,
        Optional.ofNullable(value),
        Optional.ofNullable(matched),
        List.copyOf(hints),
        List.copyOf(actions),
        List.copyOf(hops),
        Optional.ofNullable(failure));
  }

  private void noteAction(String path) {
    actions.add(path);
    context.watch().acted(step.step());
  }

  /**
   * A new crash stops any step. One that was told of stops only an {@code expect}, so that other
   * steps can close its dialog and start the app again.
   */
  private void stopIfCrashed() {
    AppWatch watch = context.watch();
    Optional<Failure> crash = watch.newCrash();
    if (crash.isEmpty() && step.step() instanceof ExpectStep) {
      crash = watch.lastingCrash();
    }
    if (crash.isPresent()) {
      throw crash.get();
    }
  }

  /** Everything is absent from an app that does not run, or that a dialog of Android's hides. */
  private void requireAppForAbsence() {
    if (!(step.step() instanceof ExpectStep expect && expect.assertsAbsence())) {
      return;
    }
    if (context.watch().showsErrorDialog()) {
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "Android's dialog for a crashed or a frozen app hides the screen, so nothing can be shown to be gone.",
          "Tap a button of the dialog first.");
    }
    if (!context.watch().canShowAbsence()) {
      throw new Failure(
          ErrorCode.EXPECTATION_FAILED,
          "The app is closed, so the screen cannot show that something is gone from it.",
          "Start it with launchApp first, or expect something of the home screen.");
    }
  }

  /** The crash, if there is one, that is the step's result whatever else came of it. */
  private Optional<Failure> crashInPlaceOf(@Nullable Failure failure) {
    ErrorCode code = failure == null ? null : failure.code();
    if (code == ErrorCode.SESSION_GONE) {
      return Optional.empty();
    }
    boolean needsApp =
        step.step().has(Trait.ONLY_LOOKS)
            || code == ErrorCode.NOT_FOUND
            || code == ErrorCode.STALE_REF
            || reader()
                .readFailure()
                .filter(why -> why.code() == ErrorCode.APP_CRASHED)
                .isPresent();
    AppWatch watch = context.watch();
    return watch.reportCrash().or(() -> watch.lastingCrash().filter(crash -> needsApp));
  }

  /** A failed step still answers with the current screen, which decides what to do next. */
  private Failure readScreenAfter(Failure failure, boolean sentSomething) {
    boolean inDoubt = failure.code() == ErrorCode.OUTCOME_UNKNOWN;
    if (context.watch().newCrash().isPresent()) {
      return failure;
    }
    try {
      if (inDoubt) {
        settle(SettleWait.FULL);
      } else if (failure.code() != ErrorCode.SESSION_GONE
          && (sentSomething
              || failure.code() == ErrorCode.STALE_REF
              || failure instanceof DriverFailure)) {
        reader().look();
      }
    } catch (Failure lost) {
      return inDoubt ? failure : lost;
    }
    return inDoubt
        ? new Failure(
            ErrorCode.OUTCOME_UNKNOWN,
            failure.getMessage(),
            "Judge from the current screen whether it did. Repeat the step only if it clearly did not.",
            failure)
        : failure;
  }

  /** Once the step has sent something, changes are its own doing. */
  void checkPrecondition() {
    if (actions.isEmpty()) {
      precondition.check(this);
    }
  }

  /** Whether the screen that was last read has an alert to answer. */
  public boolean showsAlert() {
    return reader().readFailure().isEmpty() && AlertAnswer.isShown(this);
  }

  public StepContext context() {
    return context;
  }

  Action action() {
    return step.step().action();
  }

  public Driver driver() {
    return context.driver();
  }

  public ScreenReader reader() {
    return context.reader();
  }

  /** The last screen that could be read. */
  public Screen screen() {
    return reader().view().screen();
  }

  public Surface surface() {
    return context.driver().surface();
  }

  public Progress progress() {
    return progress;
  }

  /** Finds this step's targets, and scrolls them into view. */
  public TargetResolver targets() {
    return new TargetResolver(this);
  }

  /** Waits for the screen after a part of the step, such as a scroll toward its target. */
  public void settle(SettleWait settleWait) {
    settled = reader().settle(settleWait);
    stopIfCrashed();
  }

  /** Reads the screen once, where nothing was done to it. */
  void look() {
    reader().look();
    settled = !screen().busy();
    stopIfCrashed();
  }

  /** Says that the step's own action has been accepted, and waits for what it does. */
  public void finish(SettleWait settleWait) {
    carriedOut = true;
    settle(settleWait);
  }

  /**
   * The failure of an action that the driver accepted, and whose result the screen does not show.
   */
  Failure withoutEffect(String message, String next) {
    notYetDone();
    return new Failure(ErrorCode.NOT_INTERACTABLE, message, next);
  }

  /** Takes back {@link #finish}, for an action that turns out to have done nothing. */
  void notYetDone() {
    carriedOut = false;
  }

  /** Carries out another step as a part of this one, and throws its failure. */
  public StepResult hop(WrittenStep hop) {
    StepResult result = run(context, hop, Precondition.NONE, progress);
    hops.add(result);
    settled = result.settled();
    if (result.failure().isPresent()) {
      throw result.failure().get();
    }
    return result;
  }

  /**
   * When this step first waited for the target, so that asking for it twice does not wait twice.
   */
  Instant waitingSince(Target target) {
    return firstAwaited.computeIfAbsent(target, unused -> context.time().now());
  }

  /**
   * The failure of an action that the driver accepted, and whose result the screen leaves in doubt.
   */
  Failure unproven(String message) {
    notYetDone();
    return new Failure(ErrorCode.OUTCOME_UNKNOWN, message, "Judge from the current screen.");
  }

  public void hint(String hint) {
    hints.add(hint);
  }

  /** Sets the reply's {@code value}. */
  public void answer(JsonNode answer) {
    value = answer;
  }

  /** Notes the redacted line that satisfied an {@code expect}. */
  void noteMatched(String line) {
    matched = line;
  }

  /** Notes the step's target on the current screen, and the point touched in the driver's units. */
  public void noteTarget(@Nullable Element target, @Nullable Point touch) {
    located =
        new Located(
            reader().view(), target, touch == null ? null : reader().space().toImage(touch));
  }

  /**
   * Notes the element of the current screen on which a drag ends, and the point in the driver's
   * units.
   */
  void noteEnd(Element element, Point drop) {
    end = new StepResult.End(element, reader().space().toImage(drop));
  }

  /** Runs later parts of the step, whose own targets are not the step's. */
  void keepingTarget(Runnable parts) {
    Located kept = located;
    try {
      parts.run();
    } finally {
      located = kept;
    }
  }

  /** Runs typing, and if it is secret, hides its text here and in Kobiton's record. */
  void typing(@Nullable Element field, String text, boolean secret, Runnable typing) {
    typed = secret ? StepResult.Typed.SECRET : StepResult.Typed.PLAIN;
    reader().secrets().typing(reader().view(), field, text, secret);
    if (!secret || !context.driver().kind().recorded()) {
      typing.run();
      return;
    }
    boolean mayBeOn = true;
    try {
      mayBeOn = context.driver().setPrivateMode(true);
      if (!mayBeOn) {
        hint("The hub has no private mode, so its own record may show the secret.");
      }
      typing.run();
    } finally {
      if (mayBeOn) {
        leavePrivateMode();
      }
    }
  }

  private void leavePrivateMode() {
    if (CleanupRetry.uncancelled(() -> Optional.of(context.driver().setPrivateMode(false)))
        .isEmpty()) {
      hint("Kobiton's private mode could not be turned off, so its record may mask later text.");
    }
  }
}

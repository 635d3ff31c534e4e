package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.RunRecord.Repair;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.crash.Departure;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.record.IterationRequest;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.session.record.StoredStep;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.HideKeyboardStep;
import dev.devicedrive.testcase.file.FileRepair;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testcase.heal.Healer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays one test's steps on one open session. No step is ever sent twice. */
final class StepPlayer {
  /** A driver keeps only so many lines, so a long test cannot leave its log to the end. */
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(10);

  private final TestCase test;
  private final LockedSession session;
  private final Progress progress;
  private final ScreenWaiter waiter;
  private final Map<String, String> secrets;
  private final Redactor redactor;
  private final List<Repair> repairs = new ArrayList<>();
  private final List<FileRepair> fileRepairs = new ArrayList<>();
  private int done;

  /** The last iteration of the step that is being played; null until it is carried out. */
  private @Nullable StepResult performed;

  StepPlayer(
      TestCase test,
      LockedSession session,
      ScreenWaiter waiter,
      Map<String, String> secrets,
      Redactor redactor,
      Progress progress) {
    this.redactor = redactor;
    this.test = test;
    this.session = session;
    this.progress = progress;
    this.waiter = waiter;
    this.secrets = secrets;
  }

  /** Throws the failure of the first step that fails, which is the one after {@link #done}. */
  void play() {
    for (TestStep step : test.steps()) {
      progress.report(
          "step %d of %d, %s"
              .formatted(step.number(), test.steps().size(), step.step().action().word()));
      session.beginTestStep(step.number());
      performed = null;
      try {
        play(step);
      } catch (Failure failure) {
        store(step, failure);
        throw failure;
      }
      done++;
    }
  }

  int done() {
    return done;
  }

  List<Repair> repairs() {
    return List.copyOf(repairs);
  }

  /** The repairs that belong in the file: those made on the platform that it describes. */
  List<FileRepair> fileRepairs() {
    return List.copyOf(fileRepairs);
  }

  /** Gives a failure outside the step's own iteration one too, with the screen as it is now. */
  private void store(TestStep step, Failure failure) {
    if (performed == null) {
      session.storeFailure(
          new IterationRequest.Act(new StoredStep(step.written().maskedJson())), failure);
    } else if (performed.failure().filter(own -> own.code() == failure.code()).isEmpty()) {
      session.storeFailure(new IterationRequest.Look(false, false, null, 0, false, null), failure);
    }
  }

  private void play(TestStep step) {
    playStep(step);
    if (later(step).findFirst().map(next -> Departure.hidesCrash(next.step())).orElse(true)) {
      session.failIfCrashesLate();
    } else {
      session.logs().fetchEvery(LOG_INTERVAL);
      session.failIfCrashed();
    }
  }

  private void playStep(TestStep step) {
    step.screen()
        .ifPresent(step.step() instanceof AlertStep ? waiter::awaitAlert : waiter::awaitScreen);
    checkSize(step);
    ReplayTargetResolver resolver = new ReplayTargetResolver(step, session, waiter, progress);
    ReplayTargetResolver.Resolved resolved = resolver.resolve();
    StepResult result =
        session.perform(
            TestStep.withSecrets(resolved.step(), secrets), resolved.precondition(), progress);
    performed = result;
    if (result.failure().isPresent() && !provenDone(step, result) && !isNeedless(step, result)) {
      throw resolver.withSuggestion(result.failure().get());
    }
    CoordinateSpace space = session.reader().space();
    if (resolved.newTarget().isPresent()) {
      confirm(step, resolved.newTarget().get());
    } else {
      test.outcome(step).ifPresent(name -> waiter.awaitOutcome(List.of(name)));
    }
    if (resolved.healer().isPresent() && result.element().isPresent()) {
      noteChanges(step, resolved, result, space);
    }
  }

  /** Whether a step whose reply was lost must have worked, since it led to the expected screen. */
  private boolean provenDone(TestStep step, StepResult result) {
    return result.failure().filter(f -> f.code() == ErrorCode.OUTCOME_UNKNOWN).isPresent()
        && result.changed()
        && step.then().filter(waiter::hasReached).isPresent()
        && step.screen().filter(waiter::isAt).isEmpty();
  }

  /**
   * Whether a failure to hide the keyboard can be ignored. Later steps scroll clear of the
   * keyboard, unless they use coordinates.
   */
  private boolean isNeedless(TestStep step, StepResult result) {
    return step.step() instanceof HideKeyboardStep
        && result.failure().filter(f -> f.code() == ErrorCode.NOT_INTERACTABLE).isPresent()
        && later(step).noneMatch(next -> next.step().usesPoints());
  }

  /** A repair counts only if it leads where the recording went. */
  private void confirm(TestStep step, String newTarget) {
    Stream<String> next =
        step.then().isPresent()
            ? later(step).limit(1).flatMap(following -> following.screen().stream())
            : Stream.empty();
    try {
      waiter.awaitOutcome(
          Stream.concat(step.then().or(step::screen).stream(), next).distinct().toList());
    } catch (Failure failure) {
      throw failure.at(
          "%s was taken for %s, but led elsewhere"
              .formatted(Json.quote(newTarget), Json.quote(named(step))));
    }
  }

  private void noteChanges(
      TestStep step,
      ReplayTargetResolver.Resolved resolved,
      StepResult result,
      CoordinateSpace space) {
    Healer healer = resolved.healer().orElseThrow();
    // A tap with a state touches the box inside the row that it names.
    Element touched = result.element().orElseThrow();
    List<Element> named = Finder.all(result.before(), resolved.step().step().query().orElseThrow());
    Element element =
        result
            .before()
            .screen()
            .outward(touched)
            .filter(named::contains)
            .findFirst()
            .orElse(touched);
    List<String> changes = healer.changes(element, space, resolved.newTarget().isPresent());
    if (changes.isEmpty()) {
      return;
    }
    repairs.add(
        new Repair(
            step.number(),
            session.session().iteration(),
            redactor.text(named(step)),
            changes.stream().map(redactor::text).toList()));
    if (healer.likeness() != Healer.Likeness.OTHER_PLATFORM) {
      RecordedControl seen = ScreenSummary.control(result.before().screen(), element, space);
      boolean placed = healer.likeness() == Healer.Likeness.SAME_DEVICE;
      RecordedControl now =
          new RecordedControl(
              seen.role(),
              seen.label(),
              seen.id(),
              healer.was().at().flatMap(at -> placed ? seen.at() : Optional.of(at)));
      fileRepairs.add(new FileRepair(step, resolved.newTarget(), healer.was(), now));
    }
  }

  private void checkSize(TestStep step) {
    String recorded = waiter.known(step).map(known -> known.size()).orElse("");
    if (!step.step().usesPoints() || recorded.isEmpty()) {
      return;
    }
    session.storePending();
    String size = ScreenSummary.size(session.reader().space());
    if (!size.equals(recorded)) {
      throw Failure.unsupported(
          "The step names a point of a %s screen, and this one is %s. Nothing was sent."
              .formatted(recorded, size),
          "Give the step a target or a direction, or run it on a device like the recording's.");
    }
  }

  private Stream<TestStep> later(TestStep step) {
    return test.steps().stream().skip(step.number());
  }

  private static String named(TestStep step) {
    return step.step().query().map(Target.Query::text).orElse("");
  }
}

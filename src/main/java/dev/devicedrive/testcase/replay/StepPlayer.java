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
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.FileRepair;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testcase.heal.Healer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays one test's steps on one open session. No step is ever sent twice. */
final class StepPlayer {
  /** A driver keeps only so many lines, so a long test cannot leave its log to the end. */
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(10);

  private final TestCase file;
  private final Variables variables;
  private final Playback playback;
  private final LockedSession session;
  private final Progress progress;
  private final Redactor redactor;

  /** The number of the outermost test's step, where this test's steps are used by it. */
  private final Optional<Integer> usedAt;

  /** The test with the values so far in its screens' names, and the waiter for those. */
  private TestCase test;

  private ScreenWaiter waiter;
  private int done;

  /** The screen that the last step had to lead to, while optional steps put its check off. */
  private Optional<String> unchecked = Optional.empty();

  /** The last iteration of the step that is being played; null until it is carried out. */
  private @Nullable StepResult performed;

  /** The failure of a used step, which its own player has stored. */
  private @Nullable Failure stored;

  StepPlayer(TestCase file, Variables variables, Playback playback, Optional<Integer> usedAt) {
    this.file = file;
    this.variables = variables;
    this.playback = playback;
    this.usedAt = usedAt;
    this.session = playback.session();
    this.progress = playback.progress();
    this.redactor = playback.redactor();
    this.test = file;
    this.waiter = new ScreenWaiter(file, session, playback.time(), redactor);
  }

  /** Throws the failure of the first step that fails, which is the one after {@link #done}. */
  void play() {
    for (TestStep step : file.steps()) {
      progress.report(
          "step %d of %d, %s"
              .formatted(step.number(), file.steps().size(), step.step().action().word()));
      session.beginTestStep(step.number());
      playNext(false);
    }
  }

  /**
   * Plays the steps for a {@code use}. Returns false if that is optional, and so was skipped since
   * the first required step has no target.
   */
  boolean playUsed(boolean optional) {
    for (TestStep step : file.steps()) {
      progress.report(
          "%s, step %d of %d, %s"
              .formatted(
                  file.name(), step.number(), file.steps().size(), step.step().action().word()));
      boolean decides = optional && file.decidesOptionalUse(step);
      try {
        if (!playNext(decides) && decides) {
          return false;
        }
      } catch (Failure failure) {
        throw failure.at(
            "In %s, step %d (line %d)".formatted(file.name(), step.number(), step.line()));
      }
    }
    return true;
  }

  int done() {
    return done;
  }

  /** Returns false if the step was skipped. */
  private boolean playNext(boolean asOptional) {
    test = file.withNames(variables);
    waiter = new ScreenWaiter(test, session, playback.time(), redactor);
    performed = null;
    TestStep step = test.steps().get(done);
    boolean played;
    try {
      WrittenStep filled = step.template().fill(variables, playback.secrets());
      step = step.as(asOptional ? filled.asOptional() : filled);
      played = play(step);
    } catch (Failure failure) {
      store(step, failure);
      throw failure;
    }
    if (!played && !asOptional) {
      playback
          .skipped()
          .add(
              "Step %d%s: %s"
                  .formatted(
                      usedAt.orElse(step.number()),
                      place(step).map(inner -> ", " + inner).orElse(""),
                      step.step() instanceof UseStep use
                          ? "use " + Json.quote(use.test())
                          : (step.step().action().word() + " " + quoted(step)).strip()));
    }
    done++;
    return played;
  }

  /** Which step of which test it is, where another test uses it. */
  private Optional<String> place(TestStep step) {
    return usedAt.map(outer -> "step %d of %s".formatted(step.number(), file.name()));
  }

  private static String quoted(TestStep step) {
    return named(step).isEmpty() ? "" : Json.quote(named(step));
  }

  /** Gives a failure outside the step's own iteration one too, with the screen as it is now. */
  private void store(TestStep step, Failure failure) {
    if (failure.equals(stored)) {
      return;
    }
    if (performed == null) {
      WrittenStep shown =
          step.template().secretNames().isEmpty() && step.used().isEmpty()
              ? step.written()
              : step.template().outline();
      session.storeFailure(new IterationRequest.Act(new StoredStep(shown.maskedJson())), failure);
    } else if (performed.failure().filter(own -> own.code() == failure.code()).isEmpty()) {
      session.storeFailure(new IterationRequest.Look(false, false, null, 0, false, null), failure);
    }
  }

  private boolean play(TestStep step) {
    boolean played = step.used().isPresent() ? playUse(step, step.used().get()) : playStep(step);
    checkPutOff(step, played);

    if (later(step)
        .findFirst()
        .map(next -> Departure.hidesCrash(next.first().step()))
        .orElse(true)) {
      session.crashes().failIfCrashesLate();
      if (played
          && step.then().isEmpty()
          && Departure.of(step.step()) == Departure.NONE
          && session.crashes().appHasClosed()) {
        // Android may restart a crashed app's process for a service, so it counts as running.
        step.screen().ifPresent(waiter::awaitScreen);
      }
    } else {
      session.logs().fetchEvery(LOG_INTERVAL);
      session.crashes().failIfCrashed();
    }
    return played;
  }

  /**
   * A step before optional ones may lead to their dialog, so its outcome waits for them. Skipping
   * them must end where the recording did: after their dialog if it saw one, or else after that
   * step.
   */
  private void checkPutOff(TestStep step, boolean played) {
    boolean optionalNext = later(step).limit(1).anyMatch(TestStep::startsOptional);
    if (played) {
      unchecked = step.then().filter(name -> optionalNext);
    } else if (step.first().screen().isPresent()) {
      unchecked = step.then();
    }
    if (!optionalNext && later(step).limit(1).noneMatch(TestStep::checksScreen)) {
      unchecked.ifPresent(name -> waiter.awaitOutcome(List.of(name)));
    }
  }

  private boolean playUse(TestStep step, TestCase used) {
    boolean optional = step.written().isOptional();
    step.screen().filter(name -> !optional).ifPresent(waiter::awaitScreen);
    Variables inner = variables.with(((UseStep) step.step()).with());
    boolean played;
    try {
      played =
          new StepPlayer(used, inner, playback, usedAt.or(() -> Optional.of(step.number())))
              .playUsed(optional);
    } catch (Failure failure) {
      stored = failure;
      throw failure;
    }
    if (played) {
      test.outcome(step).ifPresent(name -> waiter.awaitOutcome(List.of(name)));
    }
    return played;
  }

  private boolean playStep(TestStep step) {
    ReplayTargetResolver resolver = new ReplayTargetResolver(step, session, waiter, progress);
    Optional<ReplayTargetResolver.Resolved> absent = resolver.ifOptionalAndAbsent();
    if (absent.isEmpty()) {
      step.screen()
          .ifPresent(step.step() instanceof AlertStep ? waiter::awaitAlert : waiter::awaitScreen);
      checkSize(step);
    }

    ReplayTargetResolver.Resolved resolved = absent.orElseGet(resolver::resolve);
    StepResult result = session.perform(resolved.step(), resolved.precondition(), progress);
    performed = result;
    playback.results().add(result);
    if (result.failure().isPresent() && !provenDone(step, result) && !isNeedless(step, result)) {
      throw resolver.withSuggestion(result.failure().get());
    }
    if (result.skipped()) {
      return false;
    }
    if (step.step() instanceof ReadStep read) {
      variables.set(read.name(), result.value().orElseThrow().asString());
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
    return true;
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
    playback
        .repairs()
        .add(
            new Repair(
                usedAt.orElse(step.number()),
                session.session().iteration(),
                redactor.text(named(step)),
                changes.stream()
                    .map(change -> change + place(step).map(inner -> " (" + inner + ")").orElse(""))
                    .map(redactor::text)
                    .toList()));
    if (healer.likeness() != Healer.Likeness.OTHER_PLATFORM) {
      RecordedControl seen = ScreenSummary.control(result.before().screen(), element, space);
      boolean placed = healer.likeness() == Healer.Likeness.SAME_DEVICE;
      RecordedControl now =
          new RecordedControl(
              seen.role(),
              seen.label(),
              seen.id(),
              healer.was().at().flatMap(at -> placed ? seen.at() : Optional.of(at)));
      playback
          .fileRepairs()
          .add(
              new FileRepair(
                  file, file.steps().get(done), resolved.newTarget(), healer.was(), now));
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

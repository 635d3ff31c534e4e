package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.RunRecord.Repair;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Space;
import dev.devicedrive.session.Landmarks;
import dev.devicedrive.session.Session;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Effect;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.testcase.file.Amendment;
import dev.devicedrive.testcase.file.KnownControl;
import dev.devicedrive.testcase.file.Secrets;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import dev.devicedrive.testcase.heal.Healer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plays one test's steps on one open session. No step is ever sent twice. */
final class Player {
  private final TestCase test;
  private final Session session;
  private final Progress progress;
  private final Watch watch;
  private final Map<String, String> secrets;
  private final List<Repair> repairs = new ArrayList<>();
  private final List<Amendment> amendments = new ArrayList<>();
  private int done;

  Player(
      TestCase test, Session session, Watch watch, Map<String, String> secrets, Progress progress) {
    this.test = test;
    this.session = session;
    this.progress = progress;
    this.watch = watch;
    this.secrets = secrets;
  }

  /** Throws the failure of the first step that fails, which is the one after {@link #done}. */
  void play() {
    for (TestStep step : test.steps()) {
      progress.report(
          "step %d of %d, %s"
              .formatted(step.number(), test.steps().size(), step.step().action().word()));
      play(step);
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
  List<Amendment> amendments() {
    return List.copyOf(amendments);
  }

  private void play(TestStep step) {
    step.screen()
        .ifPresent(step.step().action() == Action.ALERT ? watch::awaitAlert : watch::awaitScreen);
    checkSize(step);
    Aiming.Aim aim = new Aiming(step, session, watch, progress).aim();
    Step aimed =
        step.mayHoldPlaceholders()
            ? Step.parse(Secrets.fill(aim.step().json(), secrets))
            : aim.step();
    Effect effect = session.perform(aimed, progress);
    if (effect.failure().isPresent() && !provenDone(step, effect) && !isNeedless(step, effect)) {
      throw effect.failure().get();
    }
    Space space = session.eyes().space();
    if (aim.newTarget().isPresent()) {
      confirm(step, aim.newTarget().get());
    } else {
      test.outcome(step).ifPresent(name -> watch.awaitOutcome(List.of(name)));
    }
    if (aim.healer().isPresent() && effect.element().isPresent()) {
      noteChanges(step, aim, effect, space);
    }
  }

  /** A lost answer leaves no doubt where the step has led to the screen that it should. */
  private boolean provenDone(TestStep step, Effect effect) {
    return effect.failure().filter(f -> f.code() == ErrorCode.OUTCOME_UNKNOWN).isPresent()
        && effect.changed()
        && step.then().filter(watch::hasReached).isPresent()
        && step.screen().filter(watch::isAt).isEmpty();
  }

  /**
   * A keyboard that stays is no fault of the app's: later steps scroll clear of it, but for points.
   */
  private boolean isNeedless(TestStep step, Effect effect) {
    return step.step().action() == Action.HIDE_KEYBOARD
        && effect.failure().filter(f -> f.code() == ErrorCode.NOT_INTERACTABLE).isPresent()
        && later(step).noneMatch(TestStep::usesPoints);
  }

  /** A repair counts only if it leads where the recording went. */
  private void confirm(TestStep step, String newTarget) {
    Stream<String> next =
        step.then().isPresent()
            ? later(step).limit(1).flatMap(following -> following.screen().stream())
            : Stream.empty();
    try {
      watch.awaitOutcome(
          Stream.concat(step.then().or(step::screen).stream(), next).distinct().toList());
    } catch (Failure failure) {
      throw failure.at(
          "%s was taken for %s, but led elsewhere"
              .formatted(Json.quote(newTarget), Json.quote(named(step))));
    }
  }

  private void noteChanges(TestStep step, Aiming.Aim aim, Effect effect, Space space) {
    Healer healer = aim.healer().orElseThrow();
    Element element = effect.element().orElseThrow();
    List<String> changes = healer.changes(element, space, aim.newTarget().isPresent());
    if (changes.isEmpty()) {
      return;
    }
    repairs.add(new Repair(step.number(), session.iteration(), named(step), changes));
    if (healer.likeness() != Healer.Likeness.OTHER_PLATFORM) {
      KnownControl seen =
          KnownControl.parse(Landmarks.control(effect.before().screen(), element, space));
      boolean placed = healer.likeness() == Healer.Likeness.SAME_DEVICE;
      KnownControl now =
          new KnownControl(
              seen.role(),
              seen.label(),
              seen.id(),
              healer.was().at().flatMap(at -> placed ? seen.at() : Optional.of(at)));
      amendments.add(new Amendment(step, aim.newTarget(), healer.was(), now));
    }
  }

  private void checkSize(TestStep step) {
    String recorded = watch.known(step).map(known -> known.size()).orElse("");
    if (!step.usesPoints() || recorded.isEmpty()) {
      return;
    }
    session.collectEvidence();
    String size = Landmarks.size(session.eyes().space());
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
    return step.step().json().path("target").asString("");
  }
}

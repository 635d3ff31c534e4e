package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Time;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Subject;
import dev.devicedrive.screen.match.Subjects;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.session.read.SettleWait;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.ScrollToStep;
import dev.devicedrive.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Decides, before anything is sent, whether an optional step is skipped. It is skipped only where a
 * whole reading of a running app lacks its target. In any doubt it runs, and fails as any step
 * does.
 */
public record OptionalStep(Step step, StepExecution execution) {
  /** Gives the target the time that any step gives it. */
  boolean isAbsent() {
    if (!canBeSkipped(step)) {
      return false;
    }

    Time time = execution.context().time();
    Instant since = step.targetIfAny().map(execution::waitingSince).orElseGet(time::now);
    Duration wait =
        step instanceof ExpectStep expect
            ? expect.givenTimeout().orElse(TargetResolver.WAIT)
            : TargetResolver.WAIT;
    Deadline deadline = new Deadline(time, since.plus(wait));
    Deadline whileBusy =
        new Deadline(
            time, since.plus(Collections.max(List.of(wait, TargetResolver.WAIT_WHILE_BUSY))));
    boolean waited = false;
    while (!mayBeThere()) {
      if ((execution.screen().busy() ? whileBusy : deadline).passed()) {
        return isWholeReading();
      }
      time.sleep(TargetResolver.POLL);
      execution.look();
      waited = true;
    }
    if (waited) {
      // It may still be sliding into its place.
      execution.settle(SettleWait.NONE);
      execution.checkPrecondition();
    }
    return false;
  }

  /** A ref goes stale though its element is still there, and scrollTo looks beyond the screen. */
  public static boolean canBeSkipped(Step step) {
    if (step instanceof ScrollToStep
        || (step instanceof ExpectStep expect && expect.assertsAbsence())) {
      return false;
    }
    return step.query().isPresent()
        || step instanceof AlertStep
        || (step instanceof ReadStep && step.targetIfAny().isEmpty());
  }

  private boolean mayBeThere() {
    if (execution.reader().readFailure().isPresent()) {
      return true;
    }
    if (step instanceof AlertStep) {
      return AlertAnswer.isShown(execution);
    }
    if (step instanceof ReadStep read && read.target().isEmpty()) {
      return new TextReading(read, execution).hasValue();
    }
    return isIn(execution.reader().view());
  }

  private boolean isIn(View view) {
    return step.query().stream()
        .flatMap(
            query ->
                new Subjects(view, execution.context().redactor()::apply).named(query).stream())
        .anyMatch(subject -> !(subject.placement() instanceof Subject.Placement.Collapsed));
  }

  private boolean isWholeReading() {
    Screen screen = execution.screen();
    return !screen.busy()
        && !screen.elements().isEmpty()
        && !BrowserScreens.isFailedLoad(screen)
        && !execution.driver().mayBeCut(screen)
        && screen.source().incomplete().isEmpty()
        && execution.context().watch().lastingCrash().isEmpty()
        && execution.context().watch().canShowAbsence()
        && execution.surface().readOtherFrames(screen).stream()
            .noneMatch(frame -> isIn(new Refs(1).see(frame)));
  }
}

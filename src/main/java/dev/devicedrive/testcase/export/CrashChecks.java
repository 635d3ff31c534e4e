package dev.devicedrive.testcase.export;

import dev.devicedrive.session.crash.Departure;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.LaunchAppStep;
import dev.devicedrive.step.Step;
import java.util.List;
import java.util.Optional;

/**
 * Where exported code checks that the app has not crashed. A crashed app stays so until a step
 * starts it again, so a few checks are enough.
 */
record CrashChecks(boolean web, List<Step> steps) {
  Optional<Expression.Call> atStart() {
    return web ? Optional.empty() : Optional.of(Expression.call("watchApp"));
  }

  /** The check that follows the step with this number, which counts from 1. */
  Optional<Expression.Call> after(int number) {
    boolean last = number == steps.size();
    if (web) {
      return last ? Optional.of(Expression.call("checkTab")) : Optional.empty();
    }
    boolean left = mayHaveLeft(number);
    if (steps.get(number - 1) instanceof ExpectStep expect && expect.assertsAbsence()) {
      return Optional.of(Expression.call("checkAppIsOpen", left));
    }
    if (last) {
      return Optional.of(Expression.call("checkAppAtEnd", left));
    }
    return Departure.hidesCrash(steps.get(number))
        ? Optional.of(Expression.call("checkApp", left))
        : Optional.empty();
  }

  /** Whether a step since the last launch may have left the app on purpose. */
  private boolean mayHaveLeft(int number) {
    boolean left = false;
    for (Step step : steps.subList(0, number)) {
      left = !(step instanceof LaunchAppStep) && (left || Departure.of(step) != Departure.NONE);
    }
    return left;
  }
}

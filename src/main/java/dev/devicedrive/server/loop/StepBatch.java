package dev.devicedrive.server.loop;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Progress;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.WrittenStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One {@code act} call: its steps up to the first failure, and the reply that sums them up. */
final class StepBatch {

  private final LockedSession session;
  private final LastShownScreen lastShown;
  private final List<StepResult> results = new ArrayList<>();
  private Optional<Failure> failure = Optional.empty();
  private Optional<String> loopHint = Optional.empty();

  StepBatch(LockedSession session, LastShownScreen lastShown) {
    this.lastShown = lastShown;
    this.session = session;
  }

  ScreenReply run(List<WrittenStep> steps, boolean screenshot, Progress progress) {
    try {
      session.lookFor(steps.stream().map(WrittenStep::step).toList());
      StaleTargets stale = new StaleTargets(lastShown, session.reader());
      for (WrittenStep step : steps) {
        if (steps.size() > 1) {
          progress.report(
              "Step %d of %d: %s"
                  .formatted(results.size() + 1, steps.size(), step.step().action().word()));
        }
        StepResult result = session.perform(step, stale.before(step.step()), progress);
        stale.after(result);
        results.add(result);
        noteTurn(result);
        if (result.failure().isPresent()) {
          throw steps.size() > 1
              ? result.failure().get().at("Step " + results.size())
              : result.failure().get();
        }
      }
    } catch (Failure stopped) {
      failure = Optional.of(stopped);
    }
    failure = session.crashAfterCall().or(() -> failure);
    return reply(screenshot);
  }

  private void noteTurn(StepResult result) {
    if (result.step().has(Trait.OFTEN_REPEATED) && result.changed()) {
      loopHint = Optional.empty();
      return;
    }
    String screen = result.after().map(View::hash).orElse("");
    loopHint = lastShown.repetition().after(result.step(), screen);
  }

  private ScreenReply reply(boolean screenshot) {
    ScreenReplyBuilder reply =
        new ScreenReplyBuilder(
            session, lastShown, failure.map(Failure::toJson).orElseGet(Json::object));
    reply.json().put("done", results.stream().filter(StepResult::carriedOut).count());
    reply.hash().json().put("changed", results.stream().anyMatch(StepResult::changed));
    if (!results.isEmpty()) {
      reply.json().put("settled", results.get(results.size() - 1).settled());
    }
    results.stream()
        .filter(result -> result.step() instanceof ExpectStep)
        .reduce((earlier, later) -> later)
        .flatMap(StepResult::matched)
        .ifPresent(line -> reply.json().put("matched", line));
    reply.changesOrList(failure.isEmpty());
    for (StepResult result : results) {
      result.value().ifPresent(value -> reply.json().set("value", value));
      result.hints().forEach(reply::hint);
    }
    loopHint.ifPresent(reply::hint);
    // iOS gives no source while the app is dead.
    boolean crashed =
        failure.filter(f -> f.code() == ErrorCode.APP_CRASHED).isPresent()
            && reply.view().isEmpty();
    if (!results.isEmpty() && (screenshot || crashed || pageMayHideSomething())) {
      reply.image();
    }
    return reply.done(failure.isPresent());
  }

  /** A system dialog over a page is not in its DOM, so only the image can show it. */
  private boolean pageMayHideSomething() {
    boolean withoutEffect =
        results.stream().anyMatch(result -> !result.actions().isEmpty())
            && results.stream().noneMatch(StepResult::changed);
    return session.reader().view().screen().platform() == Platform.WEB
        && (failure.isPresent() || withoutEffect);
  }
}

package dev.devicedrive.session;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Progress;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.execute.Action;
import dev.devicedrive.session.execute.Step;
import dev.devicedrive.session.execute.StepResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One {@code act} call: its steps up to the first failure, and the reply that sums them up. */
final class StepBatch {
  /** Steps that are meant to move the view, so that an equal list proves no repetition. */
  private static final Set<Action> MOVES =
      Set.of(Action.SCROLL, Action.SWIPE, Action.DRAG, Action.GESTURE);

  private final Session session;
  private final List<StepResult> effects = new ArrayList<>();
  private Optional<Failure> failure = Optional.empty();
  private Optional<String> circling = Optional.empty();

  StepBatch(Session session) {
    this.session = session;
  }

  ScreenReply run(List<Step> steps, boolean screenshot, Progress progress) {
    try {
      session.look();
      for (Step step : steps) {
        if (steps.size() > 1) {
          progress.report(
              "Step %d of %d: %s"
                  .formatted(effects.size() + 1, steps.size(), step.action().word()));
        }
        StepResult effect = session.perform(step, progress);
        effects.add(effect);
        noteTurn(effect);
        if (effect.failure().isPresent()) {
          throw steps.size() > 1
              ? effect.failure().get().at("Step " + effects.size())
              : effect.failure().get();
        }
      }
    } catch (Failure stopped) {
      failure = Optional.of(stopped);
    }
    return reply(screenshot);
  }

  private void noteTurn(StepResult effect) {
    if (MOVES.contains(effect.step().action()) && effect.changed()) {
      circling = Optional.empty();
      return;
    }
    String screen = effect.after().map(View::hash).orElse("");
    circling = session.lastShown().repetition().after(Json.compact(effect.step().json()), screen);
  }

  private ScreenReply reply(boolean screenshot) {
    ScreenReplyBuilder reply =
        new ScreenReplyBuilder(session, failure.map(Failure::toJson).orElseGet(Json::object));
    reply.json().put("done", effects.stream().filter(StepResult::carriedOut).count());
    reply.hash().json().put("changed", effects.stream().anyMatch(StepResult::changed));
    if (!effects.isEmpty()) {
      reply.json().put("settled", effects.get(effects.size() - 1).settled());
    }
    reply.changesOrList(failure.isEmpty());
    for (StepResult effect : effects) {
      effect.value().ifPresent(value -> reply.json().set("value", value));
      effect.hints().forEach(reply::hint);
    }
    circling.ifPresent(reply::hint);
    // iOS gives no source while the app is dead.
    boolean crashed = failure.filter(f -> f.code() == ErrorCode.APP_CRASHED).isPresent();
    if (!effects.isEmpty() && (screenshot || crashed || pageMayHideSomething())) {
      reply.image();
    }
    return reply.done(failure.isPresent());
  }

  /** A system dialog over a page is not in its DOM, so only the image can show it. */
  private boolean pageMayHideSomething() {
    boolean inVain =
        effects.stream().anyMatch(effect -> !effect.actions().isEmpty())
            && effects.stream().noneMatch(StepResult::changed);
    return session.reader().view().screen().platform() == Platform.WEB
        && (failure.isPresent() || inVain);
  }
}

package dev.devicedrive.server.loop;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.session.record.StepOrigin;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.replay.SharedSteps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** One {@code act} call: its steps up to the first failure, and the reply that sums them up. */
final class StepBatch {

  private final LockedSession session;
  private final LastShownScreen lastShown;
  private final Variables variables;
  private final SharedSteps shared;

  /** Also those of the tests that it uses. */
  private final List<StepResult> results = new ArrayList<>();

  private final List<Integer> skipped = new ArrayList<>();
  private final List<String> hints = new ArrayList<>();
  private int done;
  private Optional<Failure> failure = Optional.empty();
  private Optional<String> loopHint = Optional.empty();

  StepBatch(
      LockedSession session, LastShownScreen lastShown, Variables variables, SharedSteps shared) {
    this.lastShown = lastShown;
    this.session = session;
    this.variables = variables;
    this.shared = shared;
  }

  ScreenReply run(List<StepTemplate> steps, boolean screenshot, Progress progress) {
    Map<Integer, TestCase> used = shared.check(steps, variables);
    try {
      // What a step with variables needs of the screen is not known yet.
      if (steps.stream().anyMatch(step -> Json.compact(step.json()).contains("${"))) {
        session.look();
      } else {
        session.lookFor(steps.stream().map(step -> step.outline().step()).toList());
      }
      StaleTargets stale = new StaleTargets(lastShown, session.reader());
      for (int number = 1; number <= steps.size(); number++) {
        StepTemplate step = steps.get(number - 1);
        if (steps.size() > 1) {
          progress.report(
              "Step %d of %d: %s"
                  .formatted(number, steps.size(), step.outline().step().action().word()));
        }

        TestCase test = used.get(number - 1);
        Optional<Failure> stopped =
            test == null
                ? perform(step, number, stale, progress)
                : use(step, test, number, stale, progress);
        if (stopped.isPresent()) {
          throw steps.size() > 1 ? stopped.get().at("Step " + number) : stopped.get();
        }
      }
    } catch (Failure stopped) {
      failure = Optional.of(stopped);
    } finally {
      session.setOrigin(StepOrigin.none());
    }
    failure = session.crashes().afterCall().or(() -> failure);

    return reply(screenshot);
  }

  private Optional<Failure> perform(
      StepTemplate template, int number, StaleTargets stale, Progress progress) {
    WrittenStep step;
    try {
      step = template.fill(variables, shared.secrets());
    } catch (Failure unfit) {
      return Optional.of(unfit);
    }
    session.setOrigin(StepOrigin.of(template.inFormat2(variables)));
    StepResult result = session.perform(step, stale.before(step.step()), progress);

    stale.after(result);
    results.add(result);
    noteTurn(result);
    if (result.skipped()) {
      skipped.add(number);
    }
    done += result.carriedOut() || result.skipped() ? 1 : 0;
    if (step.step() instanceof ReadStep read && result.failure().isEmpty()) {
      result.value().ifPresent(value -> variables.set(read.name(), value.asString()));
    }
    return result.failure();
  }

  /**
   * Plays the test's steps, and if they pass, stores the {@code use} that a saved test will have.
   */
  private Optional<Failure> use(
      StepTemplate template, TestCase test, int number, StaleTargets stale, Progress progress) {
    WrittenStep use = template.fill(variables, shared.secrets());
    ObjectNode written = template.inFormat2(variables).put("text", test.name());
    session.setOrigin(
        new StepOrigin(Json.object(), Optional.of(session.session().iteration() + 1)));
    stale.beforeSharedSteps();
    SharedSteps.Played played = shared.play(test, use, number, variables, session, progress);

    played.results().forEach(stale::after);
    results.addAll(played.results());
    hints.addAll(played.hints());
    hideSecrets(written, ((UseStep) use.step()).with(), played.results());
    if (played.failure().isPresent()) {
      return played.failure();
    }
    if (played.skipped()) {
      skipped.add(number);
    }
    done++;
    return session.perform(StepJson.parse(written), progress).failure();
  }

  /**
   * Masks each spelt-out value of {@code with} that went into a secret field, or is named as one.
   */
  private static void hideSecrets(
      ObjectNode written, Map<String, String> with, List<StepResult> played) {
    with.forEach(
        (name, value) -> {
          boolean typed =
              played.stream()
                  .anyMatch(
                      result ->
                          result.typed() == StepResult.Typed.SECRET
                              && result.step() instanceof TypeStep type
                              && type.text().contains(value));
          if ((typed || CredentialNames.isPassword(name))
              && !value.isEmpty()
              && !VariableSyntax.isOnlyVariables(written.path("with").path(name).asString(""))) {
            written.withObjectProperty("with").put(name, Redactor.MASK);
          }
        });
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
    reply.json().put("done", done);
    if (!skipped.isEmpty()) {
      reply.json().set("skipped", Json.tree(skipped));
    }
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
      if (result.step() instanceof ReadStep read) {
        result
            .value()
            .ifPresent(
                value ->
                    reply
                        .json()
                        .withObjectProperty("variables")
                        .put(read.name(), lastShown.redact(value.asString()).text()));
      }
    }
    hints.forEach(reply::hint);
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

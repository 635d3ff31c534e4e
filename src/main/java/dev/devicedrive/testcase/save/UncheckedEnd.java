package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.screen.web.HtmlReader;
import dev.devicedrive.session.record.OutcomeChecks;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.step.Trait;
import dev.devicedrive.step.UseStep;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * A last action that no {@code expect} follows, so that the test would pass whatever came of it.
 *
 * @param step the action's number in the test
 * @param check a step that holds at the session's end and did not before the action
 */
record UncheckedEnd(int step, Optional<ObjectNode> check) {
  private static final Pattern PAGE = Pattern.compile("(?i)\\s*<(!doctype html|html)");

  /**
   * Empty where the test's last action is checked, or it has none.
   *
   * @param lastOf gives the last step of the test that a {@code use} names
   */
  static Optional<UncheckedEnd> of(
      List<TestStepBuilder.Kept> steps, SessionFolder folder, Function<UseStep, Step> lastOf) {
    int last = steps.size() - 1;
    while (last >= 0 && isPassive(steps.get(last).step())) {
      last--;
    }
    if (last < 0
        || steps.get(last).step() instanceof ExpectStep
        || (steps.get(last).step() instanceof UseStep use
            && lastOf.apply(use) instanceof ExpectStep)) {
      return Optional.empty();
    }
    SavedTexts texts = new SavedTexts(steps.get(last).recorded().variables());
    Optional<ObjectNode> check =
        proposal(steps.subList(last, steps.size()), folder)
            .map(json -> StepTemplate.mapTexts(json, (field, text) -> texts.text(text)));
    boolean checksItself = steps.get(last).step() instanceof TapStep tap && tap.state().isPresent();
    return checksItself && check.isEmpty()
        ? Optional.empty()
        : Optional.of(new UncheckedEnd(last + 1, check));
  }

  String warning() {
    return "No expect follows the last action, step %d, so the test may pass even if the app answers it with an error. "
            .formatted(step)
        + check
            .map(
                json ->
                    "Add %s: save again with addCheck and overwrite.".formatted(Json.compact(json)))
            .orElse("Nothing new was seen after it; add an expect that shows its result.");
  }

  private static boolean isPassive(Step step) {
    return (ExpectStep.isNoProblems(step)
            || !(step instanceof ExpectStep || step instanceof UseStep))
        && (step.has(Trait.ONLY_LOOKS) || step.has(Trait.MOVES_VIEW));
  }

  /**
   * {@code steps} are the action and the waits and scrolls after it. What they saw may have given
   * way to the real result between two calls, so the session's last source is consulted too.
   */
  private static Optional<ObjectNode> proposal(
      List<TestStepBuilder.Kept> steps, SessionFolder folder) {
    Optional<View> end = stored(folder, folder.lastIteration());
    List<ObjectNode> checks = new ArrayList<>();
    for (TestStepBuilder.Kept one : steps) {
      Optional<View> after = stored(folder, one.recorded().iteration());
      checks.addAll(
          0,
          one.recorded().notes().stream()
              .flatMap(notes -> notes.checks().stream())
              .filter(
                  check -> after.isEmpty() || end.isEmpty() || lasts(check, after.get(), end.get()))
              .toList());
    }
    Optional<View> before = stored(folder, steps.get(0).recorded().iteration() - 1);
    if (before.isPresent()
        && end.isPresent()
        && steps.stream().noneMatch(one -> one.step().has(Trait.MOVES_VIEW))) {
      checks.addAll(OutcomeChecks.between(before.get(), end.get()));
    }
    // What appeared says more than what went, and stored files have a mask for each secret.
    return checks.stream()
        .map(check -> before.map(view -> OutcomeChecks.withoutNumbers(check, view)).orElse(check))
        .filter(check -> !Json.compact(check).contains(Redactor.MASK))
        .min(Comparator.comparing(check -> check.has("state")));
  }

  /** A toast never lasts, but a replay looks for it at once. */
  private static boolean lasts(ObjectNode check, View after, View end) {
    String words = check.path("text").asString(check.path("target").asString(""));
    Predicate<View> shows =
        view ->
            view.screen().elements().stream()
                .anyMatch(e -> e.role() != Role.TOAST && e.label().contains(words));
    return shows.test(after) == shows.test(end);
  }

  /** The screen that an iteration ended on; empty where its source is missing or damaged. */
  static Optional<View> stored(SessionFolder folder, int iteration) {
    try {
      String source = Files.readString(folder.file(iteration, IterationFile.SOURCE));
      Screen screen =
          PAGE.matcher(source).lookingAt()
              ? HtmlReader.read(source, "", Rect.NONE)
              : AppReader.read(source);
      return Optional.of(new Refs(1).see(screen));
    } catch (IOException | Failure unreadable) {
      return Optional.empty();
    }
  }
}

package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.StableWords;
import dev.devicedrive.session.execute.OptionalStep;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.DoubleTapStep;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.LongPressStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.testcase.export.Expression.Call;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestStep;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The calls that exported code makes around a step: whether it runs, on what, and where it leads.
 */
final class StepGuards {
  private StepGuards() {}

  /** Waits for the longest part of a screen's title that is neither a number nor a secret. */
  static Optional<Call> waitForScreen(String screen) {
    return Stream.of(
            RuntimeValues.without(RecordedScreen.title(screen), "0")
                .split("\\d+|" + Redactor.MASK, -1))
        .map(String::strip)
        .filter(words -> !StableWords.of(words).isEmpty() && !ScreenName.isStandIn(words))
        .max(Comparator.comparingInt(String::length))
        .map(words -> call("expectScreen", words));
  }

  /** Checks that a button which its id can find still says what it said in the recording. */
  static Optional<Call> labelCheck(TestStep step, Optional<RecordedScreen> screen, boolean web) {
    Target.Query query = step.step().query().orElse(null);
    boolean presses =
        (step.step() instanceof TapStep tap && tap.state().isEmpty())
            || step.step() instanceof DoubleTapStep
            || step.step() instanceof LongPressStep;
    if (query == null || !presses) {
      return Optional.empty();
    }
    List<String> recorded =
        screen.stream()
            .flatMap(known -> known.namedBy(query).stream())
            .filter(control -> List.of(Role.BUTTON, Role.LINK, Role.TAB).contains(control.role()))
            .filter(
                control -> control.isIdIn(query) || TextMatch.same(control.id(), control.label()))
            .map(RecordedControl::label)
            .distinct()
            .toList();
    return step.label()
        .or(() -> recorded.size() == 1 ? Optional.of(recorded.get(0)) : Optional.empty())
        .filter(label -> Labels.hasLetters(label) && !label.contains(Redactor.MASK))
        .map(label -> call("expectLabel", new Locators(web).of(query), label));
  }

  /** What an empty value means as a target's text: that the target is empty, or else a mistake. */
  static Optional<Call> emptyValueCheck(Step step, boolean web) {
    if (!(step instanceof ExpectStep expect) || expect.target().isEmpty()) {
      return Optional.empty();
    }
    return expect
        .text()
        .map(ExpectedText::text)
        .filter(RuntimeValues::mayBeEmpty)
        .map(
            text ->
                expect.isOnlyAboutContent()
                    ? call(
                        "expectEmptyIfBlank",
                        Locators.expecting(
                            new Locators(web).of(expect.target().get()).parts(),
                            Optional.empty(),
                            expect),
                        text)
                    : call("filled", text));
  }

  /** The call that tells whether an optional step runs. Empty for one that is never skipped. */
  static Optional<Call> presence(Step step, boolean web) {
    Locators locators = new Locators(web);
    if (!OptionalStep.canBeSkipped(step)) {
      return Optional.empty();
    }
    if (step instanceof AlertStep) {
      return Optional.of(call("alertAppears"));
    }
    return Optional.of(
        call(
            "appears",
            step.query().map(locators::of).orElseGet(() -> locators.of((ReadStep) step))));
  }
}

package dev.devicedrive.testcase.file;

import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.WaitStep;
import dev.devicedrive.step.WrittenStep;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One step of a test. Its target is never a ref.
 *
 * @param number its place in the test, from 1
 * @param line its line in the file
 * @param screen the name of the screen on which it is taken
 * @param then the name of the screen that follows, where that is another
 * @param label what its control must say, where its target is an id and the recorded screens cannot
 *     tell
 */
public record TestStep(
    int number,
    int line,
    WrittenStep written,
    Optional<String> screen,
    Optional<String> then,
    Optional<String> label) {

  public Step step() {
    return written.step();
  }

  /**
   * Whether the step fails on a wrong screen before it acts. Expecting an element to be gone does
   * not, since it passes on a wrong screen too.
   */
  boolean checksScreen() {
    if (step() instanceof ExpectStep expect) {
      return !expect.assertsAbsence() && !ExpectStep.isNoProblems(expect);
    }
    return step() instanceof WaitStep ? then.isPresent() : screen.isPresent();
  }

  /** The names of the secrets that it needs, without their prefix. */
  List<String> secrets() {
    return step() instanceof OpenUrlStep open
        ? SecretPlaceholders.namedIn(open.url())
        : step().secret().map(TypeStep.Secret::nameWithoutPrefix).stream().toList();
  }

  /**
   * The step to send. Only in a URL does a placeholder stand for a secret; elsewhere it is text.
   */
  public static WrittenStep withSecrets(WrittenStep step, Map<String, String> secrets) {
    return step.step() instanceof OpenUrlStep open
        ? StepJson.write(new OpenUrlStep(SecretPlaceholders.fill(open.url(), secrets)))
        : step;
  }
}

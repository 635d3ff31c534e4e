package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Settings;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.TypeStep;
import dev.devicedrive.step.WaitStep;
import dev.devicedrive.step.WrittenStep;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One step of a test. Its target is never a ref.
 *
 * @param number its place in the test, from 1
 * @param line its line in the file
 * @param written the template's outline, or in a step that is ready to play, the step with its
 *     values
 * @param screen the name of the screen on which it is taken
 * @param then the name of the screen that follows, where that is another
 * @param label what its control must say, where its target is an id and the recorded screens cannot
 *     tell
 * @param used for a {@code use}, the test that it names
 */
public record TestStep(
    int number,
    int line,
    StepTemplate template,
    WrittenStep written,
    Optional<String> screen,
    Optional<String> then,
    Optional<String> label,
    Optional<TestCase> used) {

  public Step step() {
    return written.step();
  }

  /** The same step, carried out as this. */
  public TestStep as(WrittenStep filled) {
    return new TestStep(number, line, template, filled, screen, then, label, used);
  }

  TestStep using(TestCase test) {
    return new TestStep(number, line, template, written, screen, then, label, Optional.of(test));
  }

  TestStep withNames(UnaryOperator<String> fill) {
    return new TestStep(
        number, line, template, written, screen.map(fill), then.map(fill), label.map(fill), used);
  }

  /** The step that comes first when it is played: itself, or the first that it uses. */
  public TestStep first() {
    return used.map(test -> test.steps().get(0).first()).orElse(this);
  }

  /** Whether it may be skipped, or begins with a step that may be. */
  public boolean startsOptional() {
    return written.isOptional()
        || used.filter(test -> test.steps().get(0).startsOptional()).isPresent();
  }

  /**
   * Whether the step fails on a wrong screen before it acts. Expecting an element to be gone does
   * not, since it passes on a wrong screen too.
   */
  public boolean checksScreen() {
    if (step() instanceof ExpectStep expect) {
      return !expect.assertsAbsence() && !ExpectStep.isNoProblems(expect);
    }
    return step() instanceof WaitStep ? then.isPresent() : screen.isPresent();
  }

  /** The names of the secrets that it needs, without their prefix. */
  public List<String> secrets() {
    return Stream.of(
            template.secretNames().stream()
                .map(name -> name.substring(Settings.SECRET_PREFIX.length())),
            step().secret().map(TypeStep.Secret::nameWithoutPrefix).stream(),
            used.stream()
                .flatMap(test -> test.steps().stream())
                .flatMap(step -> step.secrets().stream()))
        .flatMap(names -> names)
        .toList();
  }
}

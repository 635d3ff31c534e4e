package dev.devicedrive.testcase.replay;

import dev.devicedrive.screen.Role;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.TapStep;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the steps that flip a switch or a checkbox from whatever state it has, with no check next.
 * Format 1 stored no states, so the one that was meant cannot be worked out.
 */
final class UncheckedFlips {
  private UncheckedFlips() {}

  static Stream<String> warnings(TestCase test) {
    List<TestStep> steps = test.steps();
    return IntStream.range(0, steps.size())
        .filter(i -> i + 1 == steps.size() || !(steps.get(i + 1).step() instanceof ExpectStep))
        .mapToObj(steps::get)
        .filter(step -> flips(step, test))
        .map(
            step ->
                "%s, step %d, flips a switch or box whatever its state is. Give the step a state: checked or unchecked."
                    .formatted(test.name(), step.number()));
  }

  private static boolean flips(TestStep step, TestCase test) {
    return step.step() instanceof TapStep tap
        && tap.state().isEmpty()
        && step.screen().map(test.screens()::get).stream()
            .flatMap(screen -> tap.query().map(screen::namedBy).orElse(List.of()).stream())
            .anyMatch(control -> control.role() == Role.SWITCH || control.role() == Role.CHECKBOX);
  }
}

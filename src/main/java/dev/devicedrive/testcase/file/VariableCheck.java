package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Step;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Goes through steps without a device, to find a variable that nothing defines or a value that its
 * step cannot take.
 */
public final class VariableCheck {
  /** Stands for a value that is known only later. No text has it, as it is not a character. */
  private static final String UNKNOWN = "\uFDD0";

  private VariableCheck() {}

  /** Checks a run with these values. A failure names the file and the line. */
  public static void check(TestCase test, Map<String, String> values) {
    Variables variables = Variables.withUnique("", values);
    try {
      test.start(variables, name -> UNKNOWN);
    } catch (Failure failure) {
      throw TestFiles.atStart(test, failure);
    }
    checkSteps(test, variables);
  }

  /** Checks one step, and sets the variables that it would set. */
  public static void check(StepTemplate template, Optional<TestCase> used, Variables variables) {
    Set<String> names = template.names(variables);
    names.forEach(name -> require(name, variables));
    boolean known =
        template.secretNames().isEmpty()
            && names.stream()
                .noneMatch(name -> variables.get(name).orElseThrow().contains(UNKNOWN));
    Step step =
        (known || used.isPresent() ? template.fill(variables, name -> UNKNOWN) : template.outline())
            .step();

    if (step instanceof ReadStep read) {
      variables.set(read.name(), UNKNOWN);
    } else if (step instanceof UseStep use) {
      checkSteps(used.orElseThrow(), variables.with(use.with()));
    }
  }

  private static void checkSteps(TestCase test, Variables variables) {
    for (TestStep step : test.steps()) {
      try {
        Stream.of(step.screen(), step.then(), step.label())
            .flatMap(Optional::stream)
            .flatMap(
                text ->
                    VariableSyntax.namesIn(test.source().toFormat2(text, variables, false))
                        .stream())
            .forEach(name -> require(name, variables));
        check(step.template(), step.used(), variables);
      } catch (Failure failure) {
        throw test.at(step, failure);
      }
    }
  }

  private static void require(String name, Variables variables) {
    if (!variables.has(name)) {
      throw variables.undefined(name);
    }
  }
}

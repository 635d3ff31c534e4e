package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.step.StepTemplate;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WaitStep;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * A saved test, checked in full.
 *
 * @param name its file's path under {@code tests/}, without {@code .json}
 * @param intent what it is for; may be empty
 * @param start arguments of {@code startSession}: udid, platformName, app, reset (always there),
 *     browserName, url and capabilities. Their texts may name variables and secrets
 * @param screens what the recording saw, by the names that steps use; a name may be missing
 * @param source its format, which decides what an undefined variable means
 * @param rows its data: the variables of each run. Empty for a test that runs once
 */
public record TestCase(
    String name,
    Path file,
    String intent,
    ObjectNode start,
    List<TestStep> steps,
    Map<String, RecordedScreen> screens,
    StepTemplate.Source source,
    List<Map<String, String>> rows) {

  /** The names of the secrets that it needs, without their prefix. */
  public Set<String> secrets() {
    Set<String> names = new TreeSet<>();
    mapStart(
        new Variables(Map.of()),
        template -> {
          VariableSyntax.namesIn(template).stream()
              .filter(Variables::isSecret)
              .forEach(secret -> names.add(secret.substring(Settings.SECRET_PREFIX.length())));
          return template;
        });
    steps.forEach(step -> names.addAll(step.secrets()));
    return names;
  }

  /** The start with its values. */
  public ObjectNode start(Variables variables, StepTemplate.Values values) {
    return mapStart(
        variables,
        template ->
            StepTemplate.requireFilled(
                "\"start\"",
                template,
                VariableSyntax.fill(
                    template,
                    variable ->
                        Variables.isSecret(variable)
                            ? values.secret(variable)
                            : variables
                                .get(variable)
                                .orElseThrow(() -> variables.undefined(variable)))));
  }

  private ObjectNode mapStart(Variables variables, UnaryOperator<String> replace) {
    return Json.mapStrings(start, text -> replace.apply(source.toFormat2(text, variables, true)))
        .asObject();
  }

  /** A copy with the values so far in the names of its screens and controls. */
  public TestCase withNames(Variables variables) {
    UnaryOperator<String> fill =
        text ->
            VariableSyntax.fill(
                source.toFormat2(text, variables, false),
                variable ->
                    variables.get(variable).orElseGet(() -> VariableSyntax.placeholder(variable)));
    Map<String, RecordedScreen> filled = new LinkedHashMap<>();
    screens.forEach((title, screen) -> filled.put(fill.apply(title), screen.withLabels(fill)));
    return new TestCase(
        name,
        file,
        intent,
        start,
        steps.stream().map(step -> step.withNames(fill)).toList(),
        filled,
        source,
        rows);
  }

  TestCase with(List<TestStep> linked, List<Map<String, String>> data) {
    return new TestCase(name, file, intent, start, linked, screens, source, data);
  }

  /** The steps that are carried out, in order: its own, and those of the tests that it uses. */
  public Stream<TestStep> allSteps() {
    return steps.stream()
        .flatMap(step -> step.used().map(TestCase::allSteps).orElseGet(() -> Stream.of(step)));
  }

  /** Whether an optional use of it depends on this step: the first that is not optional itself. */
  public boolean decidesOptionalUse(TestStep step) {
    return steps.stream()
        .filter(own -> !own.written().isOptional())
        .limit(1)
        .anyMatch(own -> own.number() == step.number());
  }

  /** The tests that it uses, directly or through others. */
  public Stream<TestCase> usedTests() {
    return steps.stream()
        .flatMap(step -> step.used().stream())
        .flatMap(used -> Stream.concat(Stream.of(used), used.usedTests()));
  }

  /** The failure, naming this file and the step's line. */
  public Failure at(TestStep step, Failure failure) {
    return JsonText.placed(failure, file, step.line());
  }

  /** The name of each screen that the test mentions. */
  public Set<String> screenNames() {
    Set<String> names = new TreeSet<>(screens.keySet());
    for (TestStep step : steps) {
      step.screen().ifPresent(names::add);
      step.then().ifPresent(names::add);
    }
    return names;
  }

  /**
   * The screen to wait for after a step. None where the next step checks the screen itself, since
   * what the recording saw in between may have been transient, such as a loading screen. None
   * either before an optional step, whose dialog may or may not be in the way.
   */
  public Optional<String> outcome(TestStep step) {
    boolean checkedNext =
        steps.stream()
            .skip(step.number())
            .filter(next -> !(next.step() instanceof WaitStep) || next.then().isPresent())
            .limit(1)
            .anyMatch(next -> next.checksScreen() || next.startsOptional());
    return checkedNext ? Optional.empty() : step.then();
  }
}

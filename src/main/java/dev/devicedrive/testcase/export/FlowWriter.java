package dev.devicedrive.testcase.export;

import static dev.devicedrive.testcase.export.Expression.call;

import dev.devicedrive.core.Failure;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.step.OpenUrlStep;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.UseStep;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import dev.devicedrive.step.WrittenStep;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a test's steps as statements, with those of the tests that it uses in their places. */
final class FlowWriter {
  /** The helpers that put a finger on a point. */
  private static final Set<String> TOUCHES =
      Set.of("tapAt", "doubleTap", "longPress", "swipe", "swipeRow", "drag", "dragTo", "touch");

  private final Syntax syntax;
  private final SessionSetup setup;
  private final CrashChecks checks;
  private final List<String> lines = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final RuntimeValues values = new RuntimeValues();
  private int written;
  private int depth;

  private FlowWriter(TestCase test, Syntax syntax, SessionSetup setup) {
    this.syntax = syntax;
    this.setup = setup;
    this.checks = new CrashChecks(setup.web(), test.allSteps().map(TestStep::step).toList());
  }

  /**
   * {@code UNSUPPORTED}, naming every such step, where any step cannot be exported.
   *
   * @param variables each has its own mark as its value
   */
  static List<String> lines(TestCase test, Variables variables, Syntax syntax, SessionSetup setup) {
    FlowWriter writer = new FlowWriter(test, syntax, setup);
    writer.checks.atStart().ifPresent(writer::add);
    writer.write(test, variables, "", false);
    if (!writer.refusals.isEmpty()) {
      throw Failure.unsupported(
          "%s cannot be exported: %s.".formatted(test.file(), String.join("; ", writer.refusals)),
          "Change or remove those steps in a copy of the test, or keep running it with device-drive run.");
    }
    return writer.lines;
  }

  /** With {@code optional}, the first required step decides whether it and the rest run. */
  private void write(TestCase file, Variables variables, String place, boolean optional) {
    int outer = depth;
    for (int index = 0; index < file.steps().size(); index++) {
      TestCase test = file.withNames(variables);
      TestStep step = test.steps().get(index);
      try {
        write(test, step, variables, optional && test.decidesOptionalUse(step));
      } catch (Failure refusal) {
        refusals.add(
            "step %s%s (line %s), %s: %s"
                .formatted(
                    step.number(),
                    place,
                    step.line(),
                    step.step().action().word(),
                    refusal.getMessage()));
      }
    }
    closeTo(outer);
  }

  /** A step that {@code decides} leaves its block open, for the steps that depend on it. */
  private void write(TestCase test, TestStep given, Variables variables, boolean decides) {
    int outer = depth;
    TestStep step = given.as(filled(given, variables));
    boolean optional = decides || step.written().isOptional();
    if (step.step() instanceof UseStep use) {
      TestCase used = step.used().orElseThrow();
      Map<String, String> with = new LinkedHashMap<>();
      use.with()
          .forEach(
              (name, value) -> {
                add(call("define", used.name() + ":" + name, value));
                with.put(name, RuntimeValues.mark(used.name() + ":" + name));
              });
      if (decides) {
        throw StepTranslator.refusal(
            "an optional use is exported only where its first required step is not another use");
      }
      write(used, variables.with(with), " of " + used.name(), optional);
      test.outcome(step)
          .filter(name -> !optional)
          .flatMap(StepGuards::waitForScreen)
          .ifPresent(this::add);
      return;
    }

    written++;
    List<Expression.Call> calls = calls(test, step);
    StepGuards.presence(step.step(), setup.web())
        .filter(presence -> optional)
        .ifPresent(
            presence -> {
              lines.add("  ".repeat(depth++) + syntax.ifTrue(presence));
            });
    calls.forEach(this::add);
    if (step.step() instanceof ReadStep read) {
      variables.set(read.name(), RuntimeValues.mark(read.name()));
    }
    if (!decides) {
      closeTo(outer);
    }
    checks.after(written).ifPresent(this::add);
    outcomeAfterOptional(test, step).flatMap(StepGuards::waitForScreen).ifPresent(this::add);
  }

  /**
   * Where the step before some optional ones must have led. If that was their dialog, the last of
   * them says what follows it.
   */
  private static Optional<String> outcomeAfterOptional(TestCase test, TestStep last) {
    List<TestStep> steps = test.steps();
    if (!last.written().isOptional() || last.number() < steps.size()) {
      return Optional.empty();
    }
    int index = last.number() - 1;
    while (index >= 0 && steps.get(index).startsOptional() && steps.get(index).screen().isEmpty()) {
      index--;
    }
    return index < 0 ? Optional.empty() : steps.get(index).then();
  }

  private WrittenStep filled(TestStep step, Variables variables) {
    // Its scheme may come from a variable, which only the running code can check.
    if (step.step() instanceof OpenUrlStep) {
      String url =
          VariableSyntax.fill(
              step.template().inFormat2(variables).path("text").asString().strip(),
              name ->
                  Variables.isSecret(name)
                      ? values.secret(name)
                      : variables.get(name).orElseThrow());
      return new WrittenStep(step.step(), step.written().json().deepCopy().put("text", url));
    }
    try {
      return step.template().fill(variables, values);
    } catch (Failure needsItsValue) {
      throw StepTranslator.refusal(
          "its text decides what code is written, so it cannot be a variable");
    }
  }

  private List<Expression.Call> calls(TestCase test, TestStep step) {
    Optional<RecordedScreen> screen = step.screen().map(test.screens()::get);
    if (screen.filter(known -> known.platform().equals("web") && !setup.web()).isPresent()) {
      throw StepTranslator.refusal("it acts on a web page inside an app");
    }

    List<Expression.Call> calls = new ArrayList<>();
    // Until a late dialog opens, the step would act on the page.
    if (screen.filter(FlowWriter::isDialog).isPresent() && !(step.step() instanceof AlertStep)) {
      calls.add(call("alertShown"));
    }
    StepGuards.labelCheck(step, screen, setup.web()).ifPresent(calls::add);
    StepGuards.emptyValueCheck(step.step(), setup.web()).ifPresent(calls::add);
    calls.addAll(
        step.step() instanceof OpenUrlStep
            ? List.of(call("openUrl", step.written().json().path("text")))
            : StepTranslator.calls(
                step.step(), screen.map(RecordedScreen::size).orElse(""), setup.web()));
    if (setup.isIosPage()
        && calls.stream().map(Expression.Call::helper).anyMatch(TOUCHES::contains)) {
      throw StepTranslator.refusal(
          "on iOS a touch on a page would miss by the height of the browser's bars");
    }

    test.outcome(step).flatMap(StepGuards::waitForScreen).ifPresent(calls::add);
    return calls;
  }

  private static boolean isDialog(RecordedScreen screen) {
    return screen.controls().stream()
        .anyMatch(control -> BrowserScreens.PROMPT_FIELD.equals(control.label()));
  }

  private void add(Expression.Call call) {
    lines.add("  ".repeat(depth) + syntax.statement(call));
  }

  private void closeTo(int outer) {
    while (depth > outer) {
      lines.add("  ".repeat(--depth) + "}");
    }
  }
}

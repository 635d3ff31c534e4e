package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Subject;
import dev.devicedrive.step.ExpectStep;
import dev.devicedrive.step.TargetJson;
import java.util.List;
import java.util.Optional;

/** What an {@code expect} says of its matches, and of why it failed. */
final class ExpectationText {
  private static final int TEXT_CHARS = 240;

  private final ExpectStep step;
  private final StepExecution execution;

  ExpectationText(ExpectStep step, StepExecution execution) {
    this.step = step;
    this.execution = execution;
  }

  Failure failure(String mismatch) {
    return new Failure(
        ErrorCode.EXPECTATION_FAILED,
        "Expected %s, but after %d ms %s.".formatted(wanted(), step.timeout().toMillis(), mismatch),
        "Look at the screen: the app may have gone another way, or need a longer timeoutMs.");
  }

  /** The subject's line of the list, or one like it for a node that has none. */
  String line(Subject subject) {
    return subject
        .element()
        .map(execution.targets()::line)
        .orElseGet(
            () ->
                "id="
                    + subject.id()
                    + " "
                    + quote(subject.texts().get(subject.texts().size() - 1)));
  }

  /** What is in another origin's frame has no ref. */
  String lineInFrame(Subject subject) {
    return quote(String.join(" ", subject.texts()).strip()) + " in a frame";
  }

  /**
   * @param named what the step's target names; with no target, everything
   * @param matches those of them that have the step's text
   */
  String whyNotShown(List<Subject> named, List<Subject> matches) {
    if (!matches.isEmpty()) {
      Subject match = matches.get(0);
      String why =
          match.placement() instanceof Subject.Placement.Offscreen
              ? "it is off the screen, and scrolling did not bring it in: "
              : match.element().isPresent() ? "it is " : "it does not show: ";
      return why + line(match);
    }
    Optional<String> nearMiss =
        step.text().flatMap(text -> asPiece(text, named).or(() -> inField(text)));
    return nearMiss.orElseGet(
        () ->
            named.isEmpty() || step.target().isEmpty()
                ? "no such element is listed"
                : "it is " + line(named.get(0)));
  }

  private Optional<String> asPiece(ExpectedText text, List<Subject> named) {
    return named.stream()
        .filter(subject -> text.match() == ExpectedText.Match.WORDS && subject.has(text.asPiece()))
        .findFirst()
        .map(
            subject ->
                "it is only a piece of a word or a number in %s. If that is what you mean, add match: \"contains\""
                    .formatted(line(subject)));
  }

  private Optional<String> inField(ExpectedText text) {
    return execution.screen().elements().stream()
        .filter(element -> step.target().isEmpty() && element.role().takesText())
        .filter(field -> text.isIn(field.value()) || text.isIn(field.label()))
        .findFirst()
        .map(
            field ->
                "only a field has it: %s. To check a field, name it as the target"
                    .formatted(execution.targets().line(field)));
  }

  private String wanted() {
    String address = step.url().map(ExpectationText::described).orElse("");
    if (step.isOnlyAboutUrl()) {
      return (step.assertsAbsence() ? "an address without " : "an address with ") + address;
    }
    Target target = step.target().orElse(null);
    String what =
        target instanceof Target.Query query
            ? Json.compact(TargetJson.toJson(query))
            : target instanceof Target.Ref ref ? ref.ref() : "an element";
    return "%s%s to be %s%s%s"
        .formatted(
            what,
            step.text().map(text -> " with the text " + described(text)).orElse(""),
            Spelling.camel(step.condition()),
            step.count().map(count -> count == 1 ? " once" : " " + count + " times").orElse(""),
            address.isEmpty() ? "" : " at an address with " + address);
  }

  private static String described(ExpectedText text) {
    return Json.quote(text.text())
        + (text.match() == ExpectedText.Match.WORDS
            ? ""
            : " (" + Spelling.snake(text.match()) + ")");
  }

  private String quote(String text) {
    return Json.quote(Texts.shorten(execution.context().redactor().apply(text), TEXT_CHARS));
  }
}

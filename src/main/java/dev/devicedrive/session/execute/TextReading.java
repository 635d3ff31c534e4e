package dev.devicedrive.session.execute;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder.Purpose;
import dev.devicedrive.screen.match.Subject;
import dev.devicedrive.screen.match.Subjects;
import dev.devicedrive.step.ReadStep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries out {@code read}: reads the screen until it has one value for the step. */
final class TextReading {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final int MOST_SHOWN = 5;

  private final ReadStep step;
  private final StepExecution execution;

  /** A value, and what it was read from. */
  private record Found(String value, Subject subject, boolean secret) {}

  TextReading(ReadStep step, StepExecution execution) {
    this.step = step;
    this.execution = execution;
  }

  void perform() {
    Deadline deadline = Deadline.after(execution.context().time(), step.timeout());
    while (execution.reader().readFailure().isPresent() || found().isEmpty()) {
      if (deadline.passed()) {
        throw nothingToRead();
      }
      deadline.pause(POLL);
      execution.look();
    }

    List<Found> found = found();
    List<String> values = found.stream().map(Found::value).distinct().toList();
    if (values.size() > 1) {
      throw new Failure(
              ErrorCode.AMBIGUOUS,
              "%d different values fit, so none was read.".formatted(values.size()),
              "Add near or role, or more of the text to the pattern.")
          .with(
              "candidates",
              values.stream().limit(MOST_SHOWN).map(value -> Texts.shorten(value, 80)).toList());
    }
    if (found.stream().anyMatch(Found::secret)) {
      throw Failure.unsupported(
          "That text holds a secret, and a variable is shown and stored. Nothing was read.",
          "Type a secret with the step's secret field, or give a pattern for another part of the text.");
    }

    found.get(0).subject().element().ifPresent(element -> execution.noteTarget(element, null));
    execution.answer(Json.tree(values.get(0)));
  }

  /** Whether the current screen has a value for the step. */
  boolean hasValue() {
    return !found().isEmpty();
  }

  private List<Found> found() {
    return subjects().stream()
        .flatMap(
            subject -> texts(subject).flatMap(text -> valueIn(text, subject).stream()).limit(1))
        .toList();
  }

  /** The pattern sees the text masked, so that it cannot take a secret piece by piece. */
  private Optional<Found> valueIn(String text, Subject subject) {
    boolean secretField =
        subject.lines().stream()
            .anyMatch(
                line -> line.role() == Role.PASSWORD || !line.shownValue().equals(line.value()));
    if (secretField && step.target().isPresent() && subject.element().isPresent()) {
      return Optional.of(new Found(Redactor.MASK, subject, true));
    }
    String masked = masked(text);
    return step.pattern()
        .map(pattern -> pattern.groupIn(masked))
        .orElseGet(
            () -> Optional.of(masked.strip()).filter(whole -> !whole.isEmpty() || isField(subject)))
        .map(
            value ->
                new Found(
                    value,
                    subject,
                    !masked.equals(text) && value.indexOf(Redactor.MASK.charAt(0)) >= 0));
  }

  /** Best first: a value before a label, and all of a container before its lines. */
  private Stream<String> texts(Subject subject) {
    List<String> texts = new ArrayList<>(subject.texts());
    Collections.reverse(texts);
    return texts.stream();
  }

  private List<Subject> subjects() {
    Subjects subjects =
        new Subjects(execution.reader().requireView(), execution.context().redactor()::apply);
    Target target = step.target().orElse(null);
    if (target != null && !(target instanceof Target.Query)) {
      return List.of(subjects.of(execution.targets().find(target, Purpose.READ)));
    }
    List<Subject> reachable =
        (target instanceof Target.Query query ? subjects.named(query) : subjects.everything())
            .stream().filter(Subject::isReachable).toList();
    // A field's caption has the field's name.
    List<Subject> fields = reachable.stream().filter(TextReading::isField).toList();
    return target == null || fields.isEmpty() ? reachable : fields;
  }

  private static boolean isField(Subject subject) {
    return subject
        .element()
        .filter(e -> e.role().takesText() || e.role() == Role.SELECT)
        .isPresent();
  }

  private Failure nothingToRead() {
    List<Subject> subjects = subjects();
    String pattern = Json.quote(step.pattern().map(ExpectedText::text).orElse(""));
    if (step.target().isEmpty()) {
      return new Failure(
          ErrorCode.NOT_FOUND,
          "No text on the screen matches the pattern %s.".formatted(pattern),
          "Correct the pattern, or bring the text onto the screen first.");
    }
    if (subjects.isEmpty()) {
      return execution
          .targets()
          .covered(execution.targets().find(step.target().get(), Purpose.READ));
    }
    String shown =
        subjects.stream()
            .flatMap(this::texts)
            .filter(text -> !text.isBlank())
            .limit(MOST_SHOWN)
            .map(text -> Json.quote(Texts.shorten(masked(text), 120)))
            .collect(Collectors.joining(", "));
    return new Failure(
        ErrorCode.EXPECTATION_FAILED,
        shown.isEmpty()
            ? "The target has no text to read."
            : "The pattern %s finds nothing in %s.".formatted(pattern, shown),
        "Correct the target or the pattern, or give a longer timeoutMs.");
  }

  private String masked(String text) {
    return execution.screen().withSecretFields(execution.context().redactor()::apply).apply(text);
  }
}

package dev.devicedrive.testcase.save;

import dev.devicedrive.screen.ExpectedText;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.session.record.StepNotes;
import dev.devicedrive.step.StepJson;
import dev.devicedrive.step.WrittenStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the target of a {@code read} without the value that it had, which the next run will lack.
 */
final class ReadTarget {
  private static final Pattern WORD_WITH_DIGIT = Pattern.compile("(?<!\\S)\\S*\\d\\S*");

  private ReadTarget() {}

  /**
   * The step by its element's id, else by the fixed words of its label, else by its row.
   *
   * @param screen the one that it read
   */
  static WrittenStep of(WrittenStep read, RecordedStep recorded, Supplier<Optional<View>> screen) {
    StepNotes notes = recorded.notes().orElse(null);
    StepNotes.TargetElement element = notes == null ? null : notes.element().orElse(null);
    if (notes == null || element == null) {
      return read;
    }
    String value = notes.value().map(found -> found.asString("")).orElse("");
    boolean byRef = recorded.stored().json().has("ref");
    if (value.isEmpty()
        || !TextMatch.contains(element.label(), value)
        || !(byRef || namesValue(read, recorded))) {
      return read;
    }

    Optional<Target.Query> lasting =
        notes
            .query()
            .filter(
                query ->
                    query.text() == null
                        || (!TextMatch.contains(query.text(), value)
                            && MadeUpValues.in(query.text()).isEmpty()));
    Optional<WrittenStep> byWords = lasting.map(query -> read.withTarget(Optional.of(query)));
    if (lasting.filter(query -> query.text() != null).isPresent()) {
      return byWords.orElseThrow();
    }
    return Labels.parts(element.label()).stream()
        .flatMap(part -> pattern(part, value).stream())
        .filter(pattern -> screen.get().filter(view -> findsOnly(value, pattern, view)).isPresent())
        .findFirst()
        .map(
            pattern ->
                StepJson.parse(
                    read.json()
                        .deepCopy()
                        .without(List.of("target", "near", "role"))
                        .put("role", element.role())
                        .put("pattern", pattern)))
        .or(() -> byWords)
        .orElse(read);
  }

  /** Whether the step's target spells out the value that it read. */
  static boolean namesValue(WrittenStep read, RecordedStep recorded) {
    String value =
        recorded.notes().flatMap(StepNotes::value).map(found -> found.asString("")).orElse("");
    return !recorded.origin().templates().has("target")
        && read.step()
            .query()
            .map(Target.Query::text)
            .filter(text -> TextMatch.contains(text, value))
            .isPresent();
  }

  /** Empty where the label has no fixed words by which to know it. */
  private static Optional<String> pattern(String label, String value) {
    int at = label.indexOf(value);
    if (at < 0) {
      return Optional.empty();
    }
    String before = label.substring(0, at);
    String after = label.substring(at + value.length());
    boolean numbered = WORD_WITH_DIGIT.matcher(value).find();
    String fixed =
        WORD_WITH_DIGIT
            .matcher(before + " " + (numbered ? value : "") + " " + after)
            .replaceAll("");
    return Labels.hasLetters(fixed)
        ? Optional.of(
            "^%s(%s)%s$".formatted(shape(before), numbered ? shape(value) : ".+", shape(after)))
        : Optional.empty();
  }

  /** A pattern for the text, in which any word with a digit may be another. */
  private static String shape(String text) {
    return Stream.of(text.split(" ", -1))
        .map(
            word -> {
              if (word.matches("\\d+")) {
                return "\\d+";
              }
              return word.matches(".*\\d.*")
                  ? "\\S*\\d\\S*"
                  : word.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0");
            })
        .collect(Collectors.joining(" "));
  }

  private static boolean findsOnly(String value, String pattern, View view) {
    ExpectedText sought = new ExpectedText(pattern, ExpectedText.Match.PATTERN);
    return view.screen().elements().stream()
        .flatMap(element -> sought.groupIn(element.label()).stream())
        .distinct()
        .toList()
        .equals(List.of(value));
  }
}

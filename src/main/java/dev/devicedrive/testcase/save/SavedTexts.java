package dev.devicedrive.testcase.save;

import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.session.record.ScreenSummary;
import dev.devicedrive.step.VariableSyntax;
import dev.devicedrive.step.Variables;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a recording's texts as a test has them: with a variable wherever the value will differ in
 * the next run, and with anything else that looks like a variable escaped.
 *
 * @param variables the session's, at the time of the text
 */
record SavedTexts(Variables variables) {
  /** Any text, where only {@code unique} is known for what it is. */
  String text(String text) {
    return template(text, value -> false);
  }

  /** A text that names or enters something, in which a value that was read stands for itself. */
  String withValuesRead(String text) {
    return template(text, value -> !MadeUpValues.in(value).isEmpty());
  }

  /** A replay ignores the numbers in a title, so it needs variables only for other values. */
  ScreenSummary screen(ScreenSummary seen) {
    return new ScreenSummary(
        template(
            seen.name(), value -> MadeUpValues.in(value).stream().anyMatch(Labels::hasLetters)),
        seen.platform(),
        seen.size(),
        seen.controls().stream()
            .map(
                entry ->
                    new ScreenSummary.Entry(
                        entry.control().withTexts(this::withValuesRead), entry.inRow()))
            .toList(),
        seen.signature());
  }

  private String template(String text, Predicate<String> replacesValueRead) {
    Map<String, String> namesByValue =
        new TreeMap<>(
            Comparator.comparingInt(String::length)
                .reversed()
                .thenComparing(Comparator.naturalOrder()));
    for (String name : variables.names()) {
      variables
          .get(name)
          .filter(value -> name.equals(Variables.UNIQUE) || replacesValueRead.test(value))
          .ifPresent(value -> namesByValue.putIfAbsent(value, name));
    }

    // A value that was read counts only as a whole word or number.
    String edge = "(?!" + TextMatch.INSIDE_WORD.pattern() + ")";
    Matcher value =
        Pattern.compile(
                namesByValue.entrySet().stream()
                    .map(
                        known ->
                            known.getValue().equals(Variables.UNIQUE)
                                ? Pattern.quote(known.getKey())
                                : edge + Pattern.quote(known.getKey()) + edge)
                    .collect(Collectors.joining("|")))
            .matcher(text);
    StringBuilder template = new StringBuilder();
    int from = 0;
    while (value.find()) {
      template.append(
          VariableSyntax.textThenVariable(
              text.substring(from, value.start()),
              Objects.requireNonNull(namesByValue.get(value.group()))));
      from = value.end();
    }
    return template + VariableSyntax.escape(text.substring(from));
  }
}

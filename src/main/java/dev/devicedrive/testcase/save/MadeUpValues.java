package dev.devicedrive.testcase.save;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what an app may have made up, such as an order's number, a code, a date or a time. */
final class MadeUpValues {
  private static final String MONTH =
      "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";

  private static final Pattern MOMENT =
      Pattern.compile(
          "\\b(?:\\d{1,2}:\\d{2}(?::\\d{2})?|\\d{1,4}([-/.])\\d{1,2}\\1\\d{2,4}"
              + "|\\d+ ?\\p{L}+ ago|"
              + MONTH
              + "\\.? \\d{1,2}|\\d{1,2}\\.? "
              + MONTH
              + ")\\b|#\\d+\\b");

  /** A word, with any signs that would make it an amount. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?:\\p{Sc} ?)?[A-Za-z0-9]++(?:(?:[-_]|[.,](?=\\d))[A-Za-z0-9]++)*+(?: ?[\\p{Sc}%])?");

  private MadeUpValues() {}

  static List<String> in(String text) {
    return Stream.concat(
            MOMENT.matcher(text).results().map(MatchResult::group),
            WORD.matcher(MOMENT.matcher(text).replaceAll(" "))
                .results()
                .map(MatchResult::group)
                .filter(MadeUpValues::isCode))
        .toList();
  }

  /** Three digits, or a longer mix of letters and digits, and no amount. */
  private static boolean isCode(String word) {
    return word.matches("[\\w-]+")
        && (word.chars().filter(Character::isDigit).count() >= 3
            || (word.length() >= 6 && word.matches(".*\\d[A-Za-z]+\\d.*")));
  }
}

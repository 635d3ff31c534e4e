package dev.devicedrive.screen;

import dev.devicedrive.core.Failure;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** A text that {@code expect} looks for, and how it is compared. */
public record ExpectedText(String text, Match match) {
  /** The values of {@code match}. */
  public enum Match {
    /** Whole words and numbers, in any case. */
    WORDS,
    /** All of a text, or of one part of a row's label, in the same case. */
    EXACT,
    /** Any piece, in any case. */
    CONTAINS,
    /** A regular expression that finds something in the text. */
    PATTERN
  }

  /** How many characters a pattern may read of one text. Some patterns would never finish. */
  private static final int MOST_READS = 5_000_000;

  public ExpectedText {
    if (match == Match.PATTERN) {
      try {
        Pattern.compile(text);
      } catch (PatternSyntaxException e) {
        throw Failure.badInput(
            "The pattern is not a regular expression: " + e.getDescription() + ".",
            "Correct it, or leave out match to look for the words as they are.");
      }
    }
  }

  public boolean isIn(String shown) {
    return switch (match) {
      case WORDS -> TextMatch.hasWords(shown, text);
      case CONTAINS -> TextMatch.contains(shown, text);
      case EXACT -> withParts(shown).anyMatch(plain(text)::equals);
      case PATTERN -> withParts(shown).anyMatch(part -> firstMatch(part).isPresent());
    };
  }

  /**
   * A pattern that matches this text. The text stays whole in it, so a secret can still be masked.
   */
  public static String literal(String text) {
    return "(?:" + Pattern.quote(plain(text)) + ")";
  }

  /**
   * What a pattern's first group finds in a text or in one of its parts; with no group, its match.
   */
  public Optional<String> groupIn(String shown) {
    return withParts(shown)
        .flatMap(part -> firstMatch(part).stream())
        .findFirst()
        .map(found -> found.group(Math.min(1, found.groupCount())));
  }

  /** Whether, as a {@code url}, it names a path and no query. */
  public boolean isPath() {
    return match == Match.WORDS && text.contains("/") && !text.matches("(?s).*[?=].*");
  }

  /**
   * As {@link #isIn}, for a page's address. A path is not looked for in the query, where a sign-in
   * page keeps the page that was asked for.
   */
  public boolean isInAddress(String url) {
    return isIn(isPath() ? url.replaceAll("\\?[^#]*", "") : url);
  }

  /** The same text as any piece of another. */
  public ExpectedText asPiece() {
    return new ExpectedText(text, Match.CONTAINS);
  }

  private static Stream<String> withParts(String label) {
    return Stream.concat(Stream.of(label), Labels.parts(label).stream())
        .map(ExpectedText::plain)
        .distinct();
  }

  private static String plain(String text) {
    return TextMatch.plainTypography(text).strip();
  }

  private Optional<MatchResult> firstMatch(String shown) {
    try {
      return Pattern.compile(text).matcher(new CountedText(shown)).results().findFirst();
    } catch (StackOverflowError e) {
      throw tooCostly();
    }
  }

  private static Failure tooCostly() {
    return Failure.badInput(
        "The pattern takes too long on a text of this screen.",
        "Write it without a repeated group, such as (a+)+ or (a|b)*.");
  }

  /** A text that fails once it has been read too often. */
  private static final class CountedText implements CharSequence {
    private final String text;
    private int reads;

    CountedText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++reads > MOST_READS) {
        throw tooCostly();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}

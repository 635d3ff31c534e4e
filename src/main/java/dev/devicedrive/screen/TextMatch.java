package dev.devicedrive.screen;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Compares an app's text with a user's or a recording's. Exported tests get their tables and
 * patterns from here, so those patterns must mean the same in Java and in JavaScript.
 */
public final class TextMatch {
  /** What may stand between a minus sign and its digits, as in "-$5", "-US$ 5" and "-CHF 5". */
  private static final String CURRENCY = "(?:[a-z]{0,3}\\p{Sc} ?|[a-z]{3} )?";

  private static final String MINUS = "(?<![\\p{L}\\p{Nd}])-";

  /** A dash that starts a text or follows a label. Before an amount of money it is a minus sign. */
  private static final String SPACED_MINUS = "(?:^|[:|·] )- ";

  /**
   * Matches at a position inside a number of a normalized text, such as after the "10" of "10.99",
   * "10:30" and "10 000", or after the sign of "-$10".
   */
  private static final String INSIDE_NUMBER =
      String.join(
          "|",
          "(?<=\\p{Nd})[.,:']?\\p{Nd}|(?<=\\p{Nd}[.,:'])\\p{Nd}",
          "(?<=(?<![\\p{L}.])\\.)\\p{Nd}",
          "(?<=(?<![\\p{L}\\p{Nd}.,:])\\p{Nd}{1,3}) \\p{Nd}{3}(?!\\p{Nd})",
          "(?<=(?<![\\p{L}\\p{Nd}.,:])\\p{Nd}{1,3} )\\p{Nd}{3}(?!\\p{Nd})",
          "(?<=" + MINUS + "[a-z]{0,3})\\p{Sc} ?\\p{Nd}",
          "(?<=" + SPACED_MINUS + ")(?:\\p{Sc} ?\\p{Nd}|\\p{Nd}[\\p{Nd},.]*[.,]\\p{Nd})",
          "(?<=" + SPACED_MINUS + "\\p{Sc} ?)\\p{Nd}",
          "(?<=" + MINUS + ")" + CURRENCY + "\\p{Nd}",
          "(?<=" + MINUS + CURRENCY + ")\\p{Nd}");

  /** The scripts that put no spaces between words. */
  private static final List<String> UNSPACED_SCRIPTS =
      List.of("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan");

  /** Matches a digit, or a letter or accent of a script that puts spaces between words. */
  private static final String WORD_CHARACTER =
      UNSPACED_SCRIPTS.stream()
          .map(script -> "\\p{sc=" + script + "}")
          .collect(Collectors.joining("", "\\p{Nd}|(?![", "])[\\p{L}\\p{Mn}\\p{Mc}]"));

  /** Matches at a position inside a word or a number. "Can't" is one word, and "Ann's" is two. */
  public static final Pattern INSIDE_WORD =
      Pattern.compile(
          "(?<=%s)(?:%1$s)|(?<=\\p{L}n)'t(?!\\p{L})|%s".formatted(WORD_CHARACTER, INSIDE_NUMBER));

  private static final char EMOJI_STYLE = 0xfe0f;
  private static final int FIRST_THAI = 0x0e00;
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\p{M}\\p{N}\\p{S}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private TextMatch() {}

  /** Whether the texts differ at most in case, typography and the spaces around them. */
  public static boolean same(String one, String other) {
    return normalize(one).equals(normalize(other));
  }

  /**
   * Whether the text has these whole words and numbers, whatever their case and typography: "ann"
   * is in "Ann Lee", but not in "Joanna", and "5" is in neither "5.99" nor "-5". In a script
   * without spaces, any piece counts.
   */
  public static boolean hasWords(String text, String words) {
    return occurs(normalize(text), normalize(words), TextMatch::isInsideWord);
  }

  /** Whether the text has this piece anywhere, whatever its case and typography. */
  public static boolean contains(String text, String piece) {
    return occurs(normalize(text), normalize(piece), (whole, at) -> false);
  }

  /**
   * Whether the text has exactly this phrase, and not inside a longer word or number. From Thai on
   * in Unicode's order, Korean included, any piece counts. Labels are merged by this, so a change
   * would alter stored hashes.
   */
  public static boolean hasExactPhrase(String text, String phrase) {
    return occurs(text, phrase, between(c -> c < FIRST_THAI && Character.isLetterOrDigit(c)));
  }

  /** The form in which texts are compared: plain typography, lower case, no outer spaces. */
  public static String normalize(String text) {
    return plainTypography(text).strip().toLowerCase(Locale.ROOT);
  }

  /** What a person would type for this character; empty for an invisible one. */
  public static String typedAs(char c) {
    if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
      return " ";
    }
    return switch (c) {
      case '‐', '‑', '‒', '–', '—', '−' -> "-";
      case '‘', '’' -> "'";
      case '“', '”' -> "\"";
      case '…' -> "...";
      default ->
          Character.getType(c) == Character.FORMAT || c == EMOJI_STYLE ? "" : String.valueOf(c);
    };
  }

  /** The words in lower case, also those of a camelCase id. An apostrophe does not end a word. */
  public static List<String> words(String text) {
    return WORD_BREAK
        .splitAsStream(text.replaceAll("['’]", ""))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /**
   * The letters in lower case, with one space wherever anything else stood between them. Stored
   * signatures hash this, so its result must never change.
   */
  public static String letters(String text) {
    StringBuilder words = new StringBuilder(text.length());
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isLetter(c)) {
        if (gap && !words.isEmpty()) {
          words.append(' ');
        }
        words.append(Character.toLowerCase(c));
      }
      gap = !Character.isLetter(c);
    }
    return words.toString();
  }

  /** As {@link #letters}, without accents: "Löschen!" becomes "loschen". */
  public static String unaccentedLetters(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return letters(Normalizer.normalize(bare, Normalizer.Form.NFC));
  }

  /** Every character as it is typed, with single spaces and composed accents. */
  static String plainTypography(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > ' ' && c <= '~') {
        plain.append(c);
        continue;
      }
      String typed = typedAs(c);
      if (!typed.equals(" ") || plain.isEmpty() || plain.charAt(plain.length() - 1) != ' ') {
        plain.append(typed);
      }
    }
    return Normalizer.normalize(plain, Normalizer.Form.NFC);
  }

  /** Says at which positions of a text a match may neither start nor end. */
  private interface Unbreakable {
    boolean at(String text, int position);
  }

  private static boolean occurs(String text, String piece, Unbreakable unbreakable) {
    if (piece.isEmpty()) {
      return false;
    }
    for (int at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
      if (!unbreakable.at(text, at) && !unbreakable.at(text, at + piece.length())) {
        return true;
      }
    }
    return false;
  }

  private static Unbreakable between(IntPredicate wordCharacter) {
    return (text, at) ->
        at > 0
            && at < text.length()
            && wordCharacter.test(text.codePointBefore(at))
            && wordCharacter.test(text.codePointAt(at));
  }

  private static boolean isInsideWord(String text, int at) {
    return INSIDE_WORD
        .matcher(text)
        .region(at, text.length())
        .useTransparentBounds(true)
        .lookingAt();
  }
}

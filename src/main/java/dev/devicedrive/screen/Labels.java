package dev.devicedrive.screen;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** How labels are put together and compared. */
public final class Labels {
  /** Stands between the texts that make up a row's label. */
  public static final String JOINT = " · ";

  private static final Pattern JOINTS = Pattern.compile(JOINT + "|\\R");

  private static final Set<UnicodeScript> UNSPACED =
      Set.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR,
          UnicodeScript.TIBETAN);

  private Labels() {}

  /** The text without the white space around it. */
  public static String tidy(String text) {
    return text.strip();
  }

  /** The texts that a label is made of. Flutter and others join them with line breaks. */
  public static List<String> parts(String label) {
    return label.contains(JOINT) || label.indexOf('\n') >= 0
        ? List.of(JOINTS.split(label, -1))
        : List.of(label);
  }

  /** Whether the phrase is in the text, and not as a piece of a longer word or number. */
  public static boolean hasPhrase(String text, String phrase) {
    return has(text, phrase, Labels::isSpelt);
  }

  /** As {@link #hasPhrase}, but sure of the words of every script, as naming a row must be. */
  public static boolean hasWords(String text, String words) {
    return has(text, words, Labels::isOfSpacedWord);
  }

  private static boolean has(String text, String phrase, IntPredicate inWord) {
    if (phrase.isEmpty()) {
      return false;
    }
    for (int at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      if (!joins(text, at, inWord) && !joins(text, at + phrase.length(), inWord)) {
        return true;
      }
    }
    return false;
  }

  private static boolean joins(String text, int at, IntPredicate inWord) {
    return at > 0
        && at < text.length()
        && inWord.test(text.codePointBefore(at))
        && inWord.test(text.codePointAt(at));
  }

  /** Scripts from Thai on, Chinese among them, put no spaces between words. */
  private static boolean isSpelt(int c) {
    return c < 0x0e00 && Character.isLetterOrDigit(c);
  }

  private static boolean isOfSpacedWord(int c) {
    int type = Character.getType(c);
    boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    return Character.isDigit(c)
        || ((mark || Character.isLetter(c)) && !UNSPACED.contains(UnicodeScript.of(c)));
  }

  /** The text as someone would type it: one case, plain spaces, hyphens and quotes. */
  public static String loose(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    boolean ascii = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      ascii &= c < 0x80;
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        if (!plain.isEmpty() && plain.charAt(plain.length() - 1) != ' ') {
          plain.append(' ');
        }
      } else if (c < 0x80) {
        plain.append(c);
      } else if (Character.getType(c) != Character.FORMAT && c != 0xfe0f) {
        plain.append(typed(c));
      }
    }
    String result = ascii ? plain.toString() : Normalizer.normalize(plain, Normalizer.Form.NFC);
    return result.strip().toLowerCase(Locale.ROOT);
  }

  private static String typed(char c) {
    return switch (c) {
      case '‐', '‑', '‒', '–', '—', '−' -> "-";
      case '‘', '’' -> "'";
      case '“', '”' -> "\"";
      case '…' -> "...";
      default -> String.valueOf(c);
    };
  }

  public static boolean hasLetters(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetter(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}

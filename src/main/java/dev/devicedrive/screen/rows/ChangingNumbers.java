package dev.devicedrive.screen.rows;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Separates numbers that change by themselves (clocks, counts, amounts) from numbers that identify
 * something, such as an order number.
 */
public final class ChangingNumbers {
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?<![\\d:])\\d{1,2}(?::\\d\\d){1,2}(?:[.,]\\d{1,3})?(?!\\d)"
              + "|(?<![\\d.])\\d{1,3}(?:\\.\\d)?(?= ?(?:s|secs?|seconds?)\\b| ?秒)");

  /**
   * The largest change, in a clock's smallest whole unit, that counts as time passing. A larger one
   * means that the time was set.
   */
  private static final int LONGEST_TICK = 5;

  /** From this many digits on, a number after a word is taken for a serial number. */
  private static final int SERIAL_DIGITS = 3;

  private static final Pattern TALLY = Pattern.compile("(?<=: |\\()\\d{1,2}(?=\\)?$)");

  private static final Pattern SUM_IN_A_SENTENCE =
      Pattern.compile("(\\p{Sc} ?\\d[\\d.,]*+|\\d ?\\p{Sc}) \\p{L}");

  /** A number that begins a word, with the signs and spaces before it. */
  private static final Pattern AMOUNT = Pattern.compile("[\\s\\p{P}\\p{S}]{0,9}(?<!\\w)\\d");

  private ChangingNumbers() {}

  /** The text without a trailing count, as in "Quantity: 2" or "Cart (2)". */
  public static String withoutTally(String text) {
    return text.contains(": ") || text.endsWith(")") ? TALLY.matcher(text).replaceAll("") : text;
  }

  /**
   * Replaces countdowns in seconds with 0. A time of day is kept, since it may identify an item.
   */
  public static String withoutTicks(String text) {
    return text.indexOf(':') < 0 ? withoutClocks(text) : text;
  }

  public static String withoutClocks(String text) {
    return text.indexOf(':') < 0 && text.indexOf('s') < 0 && text.indexOf('秒') < 0
        ? text
        : CLOCK.matcher(text).replaceAll("0");
  }

  /** Whether the texts differ only in clocks that moved by at most {@link #LONGEST_TICK}. */
  public static boolean ticked(String before, String after) {
    if (!withoutClocks(before).equals(withoutClocks(after))) {
      return false;
    }
    Matcher was = CLOCK.matcher(before);
    Matcher now = CLOCK.matcher(after);
    while (was.find() && now.find()) {
      if (Math.abs(units(was.group()) - units(now.group())) > LONGEST_TICK) {
        return false;
      }
    }
    return true;
  }

  private static int units(String clock) {
    int total = 0;
    for (String field : clock.split("[.,]", -1)[0].split(":", -1)) {
      total = total * 60 + Integer.parseInt(field);
    }
    return total;
  }

  /** The text with amounts and clocks blanked. "Order 1001" and "#7" keep their numbers. */
  public static String withoutCounts(String text) {
    return blank(text, SERIAL_DIGITS);
  }

  /** As {@link #withoutCounts}, for a title: "Step 2 of 3" is another page, "Cart (2)" is not. */
  public static String titleWithoutCounts(String text) {
    return blank(text, 1);
  }

  /**
   * The part of a title before any amount: "Total" for "Total: $5", but all of "Order 7" or
   * "ann42".
   */
  static String beforeAmounts(String text) {
    Matcher amount = AMOUNT.matcher(text);
    return titleWithoutCounts(text).equals(text) || !amount.find()
        ? text
        : text.substring(0, amount.start());
  }

  /**
   * Whether the text is a question or has a price inside a sentence, as in "Pay $5 now". Its
   * numbers then say what the user agrees to, and must not be ignored.
   */
  public static boolean isProposal(String text) {
    return text.endsWith("?") || text.endsWith("？") || SUM_IN_A_SENTENCE.matcher(text).find();
  }

  private static String blank(String text, int serialDigits) {
    StringBuilder result = null;
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      if (!Character.isDigit(text.charAt(at))) {
        continue;
      }
      int end = endOfNumber(text, at);
      if (!isSerial(text, at, end, serialDigits)) {
        result = result == null ? new StringBuilder() : result;
        result.append(text, copied, at).append('0');
        copied = end;
      }
      at = end;
    }
    return result == null ? text : singular(result.append(text, copied, text.length()).toString());
  }

  /** Drops plural endings, so that "1 item" and "2 items" compare equal. */
  private static String singular(String counted) {
    return (counted + " ").replace("s ", " ");
  }

  private static int endOfNumber(String text, int start) {
    int end = start;
    while (end < text.length()
        && (Character.isDigit(text.charAt(end))
            || (".,:".indexOf(text.charAt(end)) >= 0
                && end + 1 < text.length()
                && Character.isDigit(text.charAt(end + 1))))) {
      end++;
    }
    return end;
  }

  private static boolean isSerial(String text, int start, int end, int serialDigits) {
    if (start > 0 && text.charAt(start - 1) == '#') {
      return true;
    }
    int before = start > 0 && " -".indexOf(text.charAt(start - 1)) >= 0 ? start - 2 : start - 1;
    boolean afterWord = before >= 0 && Character.isLetter(text.charAt(before));
    boolean beforeUnit =
        end + 1 < text.length()
            && Character.isLetter(text.charAt(end + 1))
            && !text.startsWith(" of ", end);
    boolean bare = end - start == text.length() && end > SERIAL_DIGITS;
    return (bare || (afterWord && !beforeUnit && end - start >= serialDigits))
        && text.substring(start, end).chars().allMatch(Character::isDigit);
  }
}

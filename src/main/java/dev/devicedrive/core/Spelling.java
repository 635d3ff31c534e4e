package dev.devicedrive.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** How names are written in JSON, and how near one name is to another. */
public final class Spelling {
  private static final Pattern WORD_START = Pattern.compile("_(.)");

  private static final double NEAR = 0.7;

  private Spelling() {}

  /** {@code DOUBLE_TAP} as {@code doubleTap}. */
  public static String camel(Enum<?> constant) {
    return WORD_START
        .matcher(snake(constant))
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  /** {@code IN_USE} as {@code in_use}. */
  public static String snake(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The constant that the text names, whatever its case and separators. */
  public static <E extends Enum<E>> Optional<E> constant(Class<E> type, String text) {
    String wanted = text.replaceAll("[\\s_-]", "");
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> constant.name().replace("_", "").equalsIgnoreCase(wanted))
        .findFirst();
  }

  /** The known name most like this one; empty text if none is known. */
  public static String nearest(String name, Collection<String> known) {
    return known.stream()
        .max(Comparator.comparingDouble(candidate -> similarity(name, candidate)))
        .orElse("");
  }

  /** A question that offers the nearest known name, after a space; empty text if none is near. */
  public static String didYouMean(
      String name, Collection<String> known, UnaryOperator<String> quote) {
    List<String> near = known.stream().filter(candidate -> isNear(name, candidate)).toList();
    return near.isEmpty() ? "" : " Did you mean %s?".formatted(quote.apply(nearest(name, near)));
  }

  /** A short name scores low after one slip, so one wrong letter or swapped ones count too. */
  private static boolean isNear(String name, String known) {
    String a = comparable(name);
    String b = comparable(known);
    return similarity(a, b) >= NEAR
        || (Math.min(a.length(), b.length()) > 2 && distance(a, b) == 1)
        || Arrays.equals(a.chars().sorted().toArray(), b.chars().sorted().toArray());
  }

  /** From 0 to 1, by edit distance ignoring case; a text inside the other scores at least half. */
  public static double similarity(String first, String second) {
    String a = comparable(first);
    String b = comparable(second);
    int longest = Math.max(a.length(), b.length());
    if (longest == 0) {
      return 1;
    }
    double score = 1 - (double) distance(a, b) / longest;
    boolean inside = Math.min(a.length(), b.length()) > 2 && (a.contains(b) || b.contains(a));
    return inside ? 0.5 + score / 2 : score;
  }

  private static String comparable(String text) {
    return text.substring(0, Math.min(text.length(), 200)).toLowerCase(Locale.ROOT);
  }

  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}

package dev.devicedrive.testcase.heal;

import dev.devicedrive.screen.TextMatch;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Whether two labels or ids say the same. Only spacing, case, punctuation and a few words that say
 * nothing may differ: code cannot tell which other change is harmless.
 */
public final class Wording {
  private static final Set<String> FILLERS =
      Set.of("now", "please", "here", "the", "a", "an", "my", "your");

  /** What an id says about the kind of its element. */
  private static final Set<String> KINDS =
      Set.of("btn", "button", "field", "input", "ic", "icon", "img", "view");

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\p{P}\\d+)*");

  /**
   * A number with its sign and separators, a word, or a sign that means something, as in "Zoom -",
   * "50%" and "C#". A dash with a word on both sides is only punctuation.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:(?<!\\p{L})[-.])?\\p{N}+(?:\\p{P}\\p{N}+)*|[\\p{L}\\p{M}]+|[\\p{S}\\p{Co}%#@&*‹«]|^-|-(?!\\s*\\p{L})");

  private Wording() {}

  /** True of "Checkout" and "Check out", and of "Sign in" and "Sign in now". */
  public static boolean same(String one, String other) {
    if (TextMatch.same(one, other)) {
      return true;
    }
    List<String> first = tokens(one);
    List<String> second = tokens(other);
    return spellTheSame(first, second)
        || spellTheSame(withoutFillers(first), withoutFillers(second));
  }

  /** True of "checkoutButton" and "btn_checkout". */
  static boolean sameId(String one, String other) {
    return (!one.isEmpty() && one.equals(other)) || spellTheSame(idWords(one), idWords(other));
  }

  static boolean sameButForNumbers(String one, String other) {
    return same(NUMBER.matcher(one).replaceAll(""), NUMBER.matcher(other).replaceAll(""));
  }

  /** Whether one has all the words of the other, as "Accept none" has those of "Accept". */
  public static boolean overlap(String one, String other) {
    return TextMatch.hasWords(one, other) || TextMatch.hasWords(other, one);
  }

  private static boolean spellTheSame(List<String> one, List<String> other) {
    return !one.isEmpty() && joined(one).equalsIgnoreCase(joined(other));
  }

  /** Without spaces, except those that keep two numbers apart. */
  private static String joined(List<String> tokens) {
    return String.join(" ", tokens).replaceAll("(?<!\\p{N}) | (?!\\p{N})", "");
  }

  private static List<String> tokens(String text) {
    String typed =
        text.chars().mapToObj(c -> TextMatch.typedAs((char) c)).collect(Collectors.joining());
    return TOKEN
        .matcher(Normalizer.normalize(typed, Normalizer.Form.NFC).replace("'", "").strip())
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** The A of "Plan A" and of "Vitamin A tablets" is a name. */
  private static List<String> withoutFillers(List<String> tokens) {
    return IntStream.range(0, tokens.size())
        .filter(
            i ->
                tokens.get(i).equals("A")
                    || (i == tokens.size() - 1 && tokens.get(i).equals("a"))
                    || !FILLERS.contains(tokens.get(i).toLowerCase(Locale.ROOT)))
        .mapToObj(tokens::get)
        .toList();
  }

  private static List<String> idWords(String id) {
    return TextMatch.words(id).stream().filter(word -> !KINDS.contains(word)).toList();
  }
}

package dev.devicedrive.testcase.heal;

import dev.devicedrive.core.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far a label or id has moved from what it was. Edit distance cannot tell: "Sign in" is nearer
 * to "Sign up" than to "Sign in now". So words are compared, and one put in the place of another is
 * never a small change, in any language.
 */
public enum WordingChange {
  /** Spacing, case, punctuation or words that say nothing: "Check out", "Sign in now". */
  SAME,
  /**
   * A word or two more or fewer, a letter, or a count, which may or may not be the same thing:
   * "Save changes", "Favorites", "Inbox (4)".
   */
  EXTENDED,
  /** Other words or other numbers. */
  OTHER,
  /** A word that turns or widens the meaning has come or gone: "Sign out", "Delete all". */
  OPPOSED;

  private static final int MOST_EXTRA_WORDS = 2;
  private static final int STEM = 4;
  private static final double LEAST_SPELLING_LIKENESS = 0.8;
  private static final Pattern BREAK =
      Pattern.compile("[^\\p{L}\\p{M}\\p{N}\\p{S}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern REVERSING_PREFIX = Pattern.compile("^(un|dis|de|non)");
  private static final Set<String> FILLERS =
      Set.of("now", "please", "here", "the", "a", "an", "my", "your", "btn", "button", "field");
  private static final Set<String> TURNING =
      set(
          "no not dont never without undo skip later back previous up down in out on off + all"
              + " every everything everywhere other others with as and permanently forever",
          "nicht kein keine ohne alle alles ne pas non sans tout tous sin todo todos não sem tudo"
              + " senza tutto tutti niet geen ikke inte nie nu ei не нет без все всё không tidak 안");

  /** What cannot be taken back, so that any word added to it matters: "Delete account". */
  private static final Set<String> GRAVE =
      set(
          "delete remove erase clear discard reset cancel stop deny decline reject block report"
              + " disable close leave pay buy purchase subscribe logout signout signup",
          "löschen entfernen supprimer eliminar borrar excluir elimina verwijderen удалить");

  private static final Map<String, String> SYNONYMS =
      Map.of("login", "signin", "logon", "signin", "logout", "signout");

  private static final Map<String, String> WORD_SYNONYMS = Map.of("bag", "cart", "basket", "cart");
  private static final Pattern COUNT = Pattern.compile("\\s*\\(\\d+\\+?\\)$");

  public boolean isLittle() {
    return this == SAME || this == EXTENDED;
  }

  public static WordingChange between(String was, String now) {
    WordingChange whole = betweenWords(was, now);
    boolean onlyTheCount =
        whole == OTHER
            && words(was).stream().noneMatch(GRAVE::contains)
            && betweenWords(uncounted(was), uncounted(now)) == SAME;
    return onlyTheCount ? EXTENDED : whole;
  }

  static boolean areSameButForNumbers(String one, String other) {
    return between(one.replaceAll("\\d+", ""), other.replaceAll("\\d+", "")) == SAME;
  }

  private static String uncounted(String text) {
    return COUNT.matcher(text).replaceFirst("");
  }

  private static WordingChange betweenWords(String was, String now) {
    List<String> before = words(was);
    List<String> after = words(now);
    if (before.isEmpty() || after.isEmpty()) {
      return was.strip().equals(now.strip()) ? SAME : OTHER;
    }
    if (letters(before).equals(letters(after))) {
      return SAME;
    }
    List<String> gone = new ArrayList<>(before);
    List<String> come = new ArrayList<>();
    for (String word : after) {
      gone.stream()
          .filter(old -> isSpellingOf(old, word))
          .findFirst()
          .ifPresentOrElse(gone::remove, () -> come.add(word));
    }
    return judged(gone, come, before, after);
  }

  private static WordingChange judged(
      List<String> gone, List<String> come, List<String> before, List<String> after) {
    List<String> differing = Stream.concat(gone.stream(), come.stream()).toList();
    boolean grave = Stream.concat(before.stream(), after.stream()).anyMatch(GRAVE::contains);
    if (differing.stream().anyMatch(word -> TURNING.contains(word) || (grave && !hasDigit(word)))
        || reverses(gone, come)
        || reverses(come, gone)) {
      return OPPOSED;
    }
    if (differing.isEmpty()) {
      // The same words may be in another order: "Euro to dollar", "Dollar to euro".
      return IntStream.range(0, before.size())
              .allMatch(i -> isSpellingOf(before.get(i), after.get(i)))
          ? EXTENDED
          : OTHER;
    }
    boolean little =
        (gone.isEmpty() || come.isEmpty())
            && differing.size() <= MOST_EXTRA_WORDS
            && differing.stream().noneMatch(WordingChange::hasDigit);
    return little ? EXTENDED : OTHER;
  }

  private static boolean reverses(List<String> prefixed, List<String> plain) {
    return prefixed.stream()
        .anyMatch(word -> plain.contains(REVERSING_PREFIX.matcher(word).replaceFirst("")));
  }

  /**
   * Opposites often differ at the start of a word, and spellings near its end. "Liked" is what
   * "Like" turns into, and undoes it.
   */
  private static boolean isSpellingOf(String one, String other) {
    return one.equals(other)
        || (one.regionMatches(0, other, 0, STEM)
            && !hasDigit(one + other)
            && !one.equals(other + "d")
            && !other.equals(one + "d")
            && Math.abs(one.length() - other.length()) == 1
            && Spelling.similarity(one, other) >= LEAST_SPELLING_LIKENESS);
  }

  private static Set<String> set(String english, String otherLanguages) {
    return Set.of((english + " " + otherLanguages).split(" ", -1));
  }

  private static boolean hasDigit(String word) {
    return word.chars().anyMatch(Character::isDigit);
  }

  private static String letters(List<String> words) {
    boolean numbers = words.stream().anyMatch(WordingChange::hasDigit);
    String letters = String.join(numbers ? " " : "", words);
    return SYNONYMS.getOrDefault(letters, letters);
  }

  private static List<String> words(String text) {
    List<String> words =
        Arrays.stream(BREAK.split(text.replaceAll("['’]", ""), -1))
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .map(word -> WORD_SYNONYMS.getOrDefault(word, word))
            .toList();
    List<String> telling = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      // A last "a" is a name, as in "Plan A".
      boolean name = words.get(i).length() == 1 && i == words.size() - 1;
      if (name || !FILLERS.contains(words.get(i))) {
        telling.add(words.get(i));
      }
    }
    return telling.isEmpty() ? words : telling;
  }
}

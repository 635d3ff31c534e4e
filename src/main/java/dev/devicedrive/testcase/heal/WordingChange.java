package dev.devicedrive.testcase.heal;

import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.TextMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much a label or id has changed. Edit distance cannot tell: "Sign in" is nearer to "Sign up"
 * than to "Sign in now". So words are compared, and replacing one word with another is never a
 * small change, in any language.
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
  /** A word that reverses or widens the meaning was added or removed: "Sign out", "Delete all". */
  OPPOSED;

  private static final int MOST_EXTRA_WORDS = 2;
  private static final int STEM = 4;
  private static final double LEAST_SPELLING_SIMILARITY = 0.8;

  private static final Pattern REVERSING_PREFIX = Pattern.compile("^(un|dis|de|non)");
  private static final Set<String> FILLERS =
      Set.of("now", "please", "here", "the", "a", "an", "my", "your", "btn", "button", "field");
  private static final Set<String> MEANING_CHANGERS =
      set(
          "no not dont never without undo skip later back previous up down in out on off + all"
              + " every everything everywhere other others with as and permanently forever",
          "nicht kein keine ohne alle alles ne pas non sans tout tous sin todo todos não sem tudo"
              + " senza tutto tutti niet geen ikke inte nie nu ei не нет без все всё không tidak 안");

  /** Actions that cannot be undone, so that any word added to them matters: "Delete account". */
  private static final Set<String> IRREVERSIBLE =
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
            && words(was).stream().noneMatch(IRREVERSIBLE::contains)
            && betweenWords(withoutCount(was), withoutCount(now)) == SAME;
    return onlyTheCount ? EXTENDED : whole;
  }

  static boolean areSameButForNumbers(String one, String other) {
    return between(one.replaceAll("\\d+", ""), other.replaceAll("\\d+", "")) == SAME;
  }

  private static String withoutCount(String text) {
    return COUNT.matcher(text).replaceFirst("");
  }

  private static WordingChange betweenWords(String was, String now) {
    if (TextMatch.same(was, now)) {
      return SAME;
    }
    List<String> before = words(was);
    List<String> after = words(now);
    if (before.isEmpty() || after.isEmpty()) {
      return OTHER;
    }
    if (letters(before).equals(letters(after))) {
      return SAME;
    }
    List<String> removed = new ArrayList<>(before);
    List<String> added = new ArrayList<>();
    for (String word : after) {
      removed.stream()
          .filter(old -> isSpellingOf(old, word))
          .findFirst()
          .ifPresentOrElse(removed::remove, () -> added.add(word));
    }
    return classify(removed, added, before, after);
  }

  private static WordingChange classify(
      List<String> removed, List<String> added, List<String> before, List<String> after) {
    List<String> differing = Stream.concat(removed.stream(), added.stream()).toList();
    boolean irreversible =
        Stream.concat(before.stream(), after.stream()).anyMatch(IRREVERSIBLE::contains);
    if (differing.stream()
            .anyMatch(word -> MEANING_CHANGERS.contains(word) || (irreversible && !hasDigit(word)))
        || reverses(removed, added)
        || reverses(added, removed)) {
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
        (removed.isEmpty() || added.isEmpty())
            && differing.size() <= MOST_EXTRA_WORDS
            && differing.stream().noneMatch(WordingChange::hasDigit);
    return little ? EXTENDED : OTHER;
  }

  private static boolean reverses(List<String> prefixed, List<String> plain) {
    return prefixed.stream()
        .anyMatch(word -> plain.contains(REVERSING_PREFIX.matcher(word).replaceFirst("")));
  }

  /**
   * Whether two words are spellings of one. They must start alike, since opposites often differ at
   * the start. A final "d" is no spelling: a tap on "Liked" undoes "Like".
   */
  private static boolean isSpellingOf(String one, String other) {
    return one.equals(other)
        || (one.regionMatches(0, other, 0, STEM)
            && !hasDigit(one + other)
            && !one.equals(other + "d")
            && !other.equals(one + "d")
            && Math.abs(one.length() - other.length()) == 1
            && Spelling.similarity(one, other) >= LEAST_SPELLING_SIMILARITY);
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
        TextMatch.words(text).stream().map(word -> WORD_SYNONYMS.getOrDefault(word, word)).toList();
    List<String> meaningful = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      // A last "a" is a name, as in "Plan A".
      boolean name = words.get(i).length() == 1 && i == words.size() - 1;
      if (name || !FILLERS.contains(words.get(i))) {
        meaningful.add(words.get(i));
      }
    }
    return meaningful.isEmpty() ? words : meaningful;
  }
}

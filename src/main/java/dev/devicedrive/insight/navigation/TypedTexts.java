package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Redactor;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What this process has typed, kept in memory only, so that an app's echo of it is not stored. */
final class TypedTexts {
  private static final int MOST_TEXTS = 2_000;
  private static final int LONGEST = 2_000;

  /** An app may echo one word of a short input, such as the first name of a full one. */
  private static final int SHORT_INPUT_WORDS = 3;

  private static final int LEAST_PART = 3;

  /** A label of at least this length that occurs inside a typed text counts as an excerpt of it. */
  private static final int LEAST_EXCERPT = 12;

  private static final Pattern GAPS = Pattern.compile("[^\\p{L}\\p{N}\\p{M}]+");
  private static final String ANY_GAP = "(?:%20|[^\\p{L}\\p{N}\\p{M}]){0,8}";
  private static final String WORD_CHARACTER = "[\\p{N}\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}]";
  private static final Pattern ELLIPSIS = Pattern.compile("(…|\\.{3})\\W*$");

  /** {@code letters} is the text in lower case without spaces and punctuation. */
  private record Echo(String letters, Lazy<Pattern> pattern) {}

  private final Redactor redactor;
  private final Map<String, Echo> echoes;

  TypedTexts(Redactor redactor) {
    this(redactor, new LinkedHashMap<>());
  }

  private TypedTexts(Redactor redactor, Map<String, Echo> echoes) {
    this.redactor = redactor;
    this.echoes = echoes;
  }

  /** The same texts, with one session's secrets. */
  TypedTexts withSecretsOf(Redactor session) {
    return new TypedTexts(session, echoes);
  }

  void add(String typed) {
    String text = typed.substring(0, Math.min(typed.length(), LONGEST)).strip();
    if (text.isEmpty() || text.equals(Redactor.MASK)) {
      return;
    }
    remember(text);
    List<String> words = words(text.split("@", 2)[0]);
    if (words.size() <= SHORT_INPUT_WORDS) {
      words.stream().filter(word -> word.length() >= LEAST_PART).forEach(this::remember);
    }
  }

  /** The text with secrets masked, and typed texts too, in any case and with any punctuation. */
  String scrub(String text) {
    String safe = redactor.apply(text);
    String letters = letters(safe);
    List<Echo> all;
    synchronized (echoes) {
      all = List.copyOf(echoes.values());
    }
    List<Echo> found =
        all.stream()
            .filter(echo -> letters.contains(echo.letters()))
            .sorted(Comparator.comparingInt(echo -> -echo.letters().length()))
            .toList();
    if (isExcerpt(safe, letters, all)) {
      return Redactor.MASK;
    }
    for (Echo echo : found) {
      safe = echo.pattern().get().matcher(safe).replaceAll(Redactor.MASK);
    }
    return safe;
  }

  /** Whether the text is a piece of a longer input, or ends in the start of one. */
  private static boolean isExcerpt(String text, String letters, List<Echo> all) {
    boolean cut = ELLIPSIS.matcher(text).find();
    return all.stream()
        .map(Echo::letters)
        .anyMatch(
            typed ->
                (letters.length() >= LEAST_EXCERPT && typed.contains(letters))
                    || (cut && letters.length() >= LEAST_PART && typed.startsWith(letters))
                    || (typed.length() > LEAST_EXCERPT
                        && !letters.contains(typed)
                        && letters.contains(typed.substring(0, LEAST_EXCERPT))));
  }

  private void remember(String text) {
    synchronized (echoes) {
      echoes.remove(text);
      echoes.put(text, new Echo(letters(text), new Lazy<>(() -> pattern(text))));
      if (echoes.size() > MOST_TEXTS) {
        echoes.remove(echoes.keySet().iterator().next());
      }
    }
  }

  /**
   * Matches the text with any separators between its words. Apps regroup numbers, so there a
   * separator may come between any two digits.
   */
  private static Pattern pattern(String text) {
    List<String> words = words(text);
    String letters = letters(text);
    if (letters.matches("\\d{4,40}")) {
      words = letters.chars().mapToObj(Character::toString).toList();
    }
    String regex =
        words.isEmpty()
            ? Pattern.quote(text)
            : words.stream().map(Pattern::quote).collect(Collectors.joining(ANY_GAP));
    boolean wholeWord = letters.length() < LEAST_EXCERPT && letters.matches(WORD_CHARACTER + "+");
    return Pattern.compile(
        wholeWord ? "(?<!" + WORD_CHARACTER + ")" + regex + "(?!" + WORD_CHARACTER + ")" : regex,
        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private static List<String> words(String text) {
    return GAPS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }

  private static String letters(String text) {
    return GAPS.matcher(text.replace("%20", " ")).replaceAll("").toLowerCase(Locale.ROOT);
  }
}

package dev.devicedrive.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Words that apps show all the time, and that testers also use as passwords. A mask in "Something
 * went wrong" would garble the screen, and tell every reader what the password is.
 */
final class CommonWords {
  /** More words than this in a row are a passphrase, however common each of them is. */
  private static final int MOST_WORDS = 3;

  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final List<String> ENDINGS = List.of("", "s", "d", "ed", "ing");
  private static final Set<String> WORDS = read();

  private CommonWords() {}

  /** Whether the text is a few common words, in any case and with any separators. */
  static boolean makeUp(String text) {
    List<String> words =
        SEPARATORS
            .splitAsStream(text.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .toList();
    return !words.isEmpty()
        && words.size() <= MOST_WORDS
        && words.stream().allMatch(CommonWords::has);
  }

  private static boolean has(String word) {
    return ENDINGS.stream()
        .filter(word::endsWith)
        .anyMatch(ending -> WORDS.contains(word.substring(0, word.length() - ending.length())));
  }

  private static Set<String> read() {
    try (InputStream in =
        Objects.requireNonNull(CommonWords.class.getResourceAsStream("common-words.txt"))) {
      return SEPARATORS
          .splitAsStream(new String(in.readAllBytes(), UTF_8))
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

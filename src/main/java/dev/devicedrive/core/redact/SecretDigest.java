package dev.devicedrive.core.redact;

import dev.devicedrive.core.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * What lets a later server recognise a typed password that is not stored.
 *
 * @param length that of the password as {@link FoldedText} has it
 * @param checksum one byte, which spares hashing at nearly every place in a text
 */
public record SecretDigest(int length, int checksum, String salt, String sha256) {
  /** One for the password with its separators, and one without unless it is short. */
  public static List<SecretDigest> of(String password) {
    FoldedText folded = new FoldedText(password);
    return Stream.of(folded.plain(), folded.letters())
        .filter(form -> form.equals(folded.plain()) || form.length() >= KnownSecret.SHORT)
        .distinct()
        .map(
            form -> {
              String salt = UUID.randomUUID().toString().replace("-", "");
              return new SecretDigest(
                  form.length(), form.chars().sum() & 0xff, salt, Texts.sha256(salt + form));
            })
        .toList();
  }

  /** The password, in lower case and with the text's separators, wherever the text holds it. */
  public List<String> foundIn(FoldedText text) {
    List<String> found = new ArrayList<>();
    String plain = text.plain();
    search(plain, at -> found.add(plain.substring(at, at + length)));
    if (length >= KnownSecret.SHORT) {
      search(
          text.letters(),
          at ->
              found.add(
                  plain.substring(text.plainIndex(at), text.plainIndex(at + length - 1) + 1)));
    }
    return found;
  }

  private void search(String text, IntConsumer foundAt) {
    int sum = 0;
    for (int end = 1; end <= text.length(); end++) {
      int start = end - length;
      sum += text.charAt(end - 1) - (start > 0 ? text.charAt(start - 1) : 0);
      if (start >= 0
          && (sum & 0xff) == checksum
          && Texts.sha256(salt + text.substring(start, end)).equals(sha256)) {
        foundAt.accept(start);
      }
    }
  }

  /** Rejects a damaged digest as it is read. */
  public SecretDigest {
    if (length < 1) {
      throw new IllegalArgumentException("length must be positive");
    }
  }
}

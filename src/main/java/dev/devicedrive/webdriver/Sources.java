package dev.devicedrive.webdriver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Utf8;
import dev.devicedrive.http.Answer;
import java.util.Arrays;
import java.util.Optional;

/** Takes the page source out of a reply. */
final class Sources {
  private static final byte[] OPENING = "{\"value\":\"".getBytes(US_ASCII);

  private Sources() {}

  static Utf8 of(Answer answer) {
    return plain(answer)
        .orElseGet(() -> Utf8.of(Json.text(Replies.body(answer, false).path("value")).orElse("")));
  }

  /**
   * Appium's replies are one long string with the simplest escapes. Jackson copies such a string
   * three times, and reads all other replies; a test holds the two equal.
   */
  static Optional<Utf8> plain(Answer answer) {
    byte[] body = answer.body();
    int end = body.length - 2;
    if (!answer.ok()
        || end < OPENING.length
        || !Arrays.equals(body, 0, OPENING.length, OPENING, 0, OPENING.length)
        || body[end] != '"'
        || body[end + 1] != '}') {
      return Optional.empty();
    }
    byte[] text = new byte[end - OPENING.length];
    int length = 0;
    boolean ascii = true;
    for (int at = OPENING.length; at < end; at++) {
      byte next = body[at];
      if (next > '"' && next != '\\') {
        text[length++] = next;
        continue;
      }
      if (next == '\\') {
        next = body[++at] == '"' ? body[at] : unescaped(body[at]);
        if (next == 0 || at == end) {
          return Optional.empty();
        }
      } else if (next < 0) {
        ascii = false;
      } else if (next < ' ' || next == '"') {
        return Optional.empty();
      }
      text[length++] = next;
    }
    byte[] bytes = Arrays.copyOf(text, length);
    return ascii ? Optional.of(Utf8.ofAscii(bytes)) : Utf8.decode(bytes);
  }

  /** Zero for an escape that is left to Jackson. */
  private static byte unescaped(byte letter) {
    return switch (letter) {
      case '\\', '/' -> letter;
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> 0;
    };
  }
}

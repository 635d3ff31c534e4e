package dev.devicedrive.webdriver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.http.Answer;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Takes the image out of a reply: WebDriver's {@code value}, or the {@code data} in Chrome's. */
final class Screenshots {
  private static final int EDGE = 32;
  private static final Pattern OPENING = Pattern.compile("\\{\"value\": ?(\\{\"data\":)?\"");
  private static final Pattern CLOSING = Pattern.compile("\"}+\\s*$");

  private Screenshots() {}

  static byte[] of(Answer answer) {
    return plain(answer).orElseGet(() -> parsed(Replies.body(answer, false).path("value")));
  }

  /** Most replies are the Base64 and its brackets, and megabytes need not pass through a string. */
  private static Optional<byte[]> plain(Answer answer) {
    byte[] body = answer.body();
    int tail = body.length - EDGE;
    if (!answer.ok() || tail <= EDGE) {
      return Optional.empty();
    }
    Matcher opening = OPENING.matcher(new String(body, 0, EDGE, ISO_8859_1));
    Matcher closing = CLOSING.matcher(new String(body, tail, EDGE, ISO_8859_1));
    if (!opening.lookingAt() || !closing.find()) {
      return Optional.empty();
    }
    try {
      int length = tail + closing.start() - opening.end();
      ByteBuffer image = Base64.getDecoder().decode(ByteBuffer.wrap(body, opening.end(), length));
      return Optional.of(image).filter(all -> all.limit() == all.capacity()).map(ByteBuffer::array);
    } catch (IllegalArgumentException escapesOrMoreFields) {
      return Optional.empty();
    }
  }

  private static byte[] parsed(JsonNode value) {
    String encoded = Json.text(value.isObject() ? value.path("data") : value).orElse("");
    try {
      byte[] image =
          (encoded.indexOf('\n') < 0 ? Base64.getDecoder() : Base64.getMimeDecoder())
              .decode(encoded);
      if (image.length > 0) {
        return image;
      }
      throw new IllegalArgumentException("it is empty");
    } catch (IllegalArgumentException e) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The server's screenshot is not an image: " + e.getMessage() + ".",
          "Use the element list; screen with xmlOnly skips the image.",
          e);
    }
  }
}

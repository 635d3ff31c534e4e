package dev.devicedrive.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import okhttp3.ResponseBody;

/** Decoding, shortening and hashing text. */
public final class Texts {
  private Texts() {}

  /**
   * The text of a user's file: UTF-8, or the encoding that its byte-order mark names. Empty if the
   * bytes are not text in that encoding.
   */
  public static Optional<String> decodeFile(byte[] bytes) throws IOException {
    String text = ResponseBody.create(bytes, null).string();
    // OkHttp puts U+FFFD for bytes that it cannot decode, but valid UTF-8 may hold that character.
    boolean replaced = text.contains("\uFFFD") && utf8(bytes).isEmpty();
    return replaced || text.contains("\0") ? Optional.empty() : Optional.of(text);
  }

  /** The failure for a file that {@link #decodeFile} finds no text in. */
  public static Failure notUtf8(ErrorCode code, Path file) {
    return new Failure(
        code,
        file
            + " is not UTF-8 text. It may have been saved in another encoding, such as Windows-1252 (ANSI).",
        "Save it as UTF-8 in an editor, then try again.");
  }

  /** The bytes as text, if they are valid UTF-8. */
  public static Optional<String> utf8(byte[] bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  /** At most {@code most} characters and an ellipsis, never half of a surrogate pair. */
  public static String shorten(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most) + "…";
  }

  public static String sha256(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has SHA-256", e);
    }
  }
}

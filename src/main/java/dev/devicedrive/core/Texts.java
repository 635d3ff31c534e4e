package dev.devicedrive.core;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** Decoding, shortening and hashing text. */
public final class Texts {
  private Texts() {}

  /**
   * Decodes a file as editors save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252.
   */
  public static String decodeFile(byte[] bytes) {
    if (bytes.length >= 2) {
      int start = (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
      if (start == 0xfffe || start == 0xfeff) {
        return new String(bytes, UTF_16);
      }
      if (bytes[0] == 0 || bytes[1] == 0) {
        return new String(bytes, bytes[0] == 0 ? UTF_16BE : UTF_16LE);
      }
    }
    String text = utf8(bytes).orElseGet(() -> new String(bytes, Charset.forName("windows-1252")));
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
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

package dev.devicedrive.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A large text that keeps the UTF-8 that it came in, to be read and stored without converting. */
public final class Utf8 {
  private final String text;
  private final byte @Nullable [] bytes;

  private Utf8(String text, byte @Nullable [] bytes) {
    this.text = text;
    this.bytes = bytes;
  }

  public static Utf8 of(String text) {
    return new Utf8(text, null);
  }

  /** Empty if the bytes are not UTF-8, or hold the character that stands for such bytes. */
  public static Optional<Utf8> decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf('\ufffd') < 0 ? Optional.of(new Utf8(text, bytes)) : Optional.empty();
  }

  /** For bytes that the caller has found to be ASCII. */
  public static Utf8 ofAscii(byte[] bytes) {
    return new Utf8(new String(bytes, ISO_8859_1), bytes);
  }

  public String text() {
    return text;
  }

  /** Not to be changed. Half a surrogate pair has no UTF-8, and turns into a question mark. */
  public byte[] bytes() {
    return bytes == null ? text.getBytes(UTF_8) : bytes;
  }

  /** As {@link #bytes}, but empty if they would not spell the text. */
  public Optional<byte[]> exactBytes() {
    return Optional.of(bytes()).filter(all -> bytes != null || new String(all, UTF_8).equals(text));
  }
}

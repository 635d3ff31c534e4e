package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files and texts that a test makes up. */
public final class Fixtures {
  private Fixtures() {}

  /** Text with no secret in it, as the type that replies and stored files take. */
  public static RedactedText redacted(String text) {
    return new Redactor().text(text);
  }

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  /** Makes the folder if need be. */
  public static void write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

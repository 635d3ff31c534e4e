package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads what the product stored. */
public final class StoredText {
  private StoredText() {}

  public static String of(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JsonNode json(Path file) {
    return Json.MAPPER.readTree(of(file));
  }

  /** The files below a folder that hold this text. A server may still be replacing some of them. */
  public static List<Path> holding(Path folder, String text) {
    while (true) {
      try (Stream<Path> files = Files.walk(folder)) {
        return files.filter(Files::isRegularFile).filter(file -> of(file).contains(text)).toList();
      } catch (UncheckedIOException e) {
        if (!(e.getCause() instanceof NoSuchFileException)) {
          throw e;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

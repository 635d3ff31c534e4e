package dev.devicedrive.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The repository's files, as tests of its texts read them. */
final class Pages {
  private Pages() {}

  /** Everything that a user or a model reads. */
  static List<Path> all() {
    return under("skills", "agents", "docs", "hooks", "AGENTS.md", "README.md", "SECURITY.md")
        .stream()
        .filter(file -> file.toString().endsWith(".md"))
        .toList();
  }

  static List<Path> under(String... places) {
    List<Path> files = new ArrayList<>();
    for (Path place : Stream.of(places).map(Path::of).filter(Files::exists).toList()) {
      try (Stream<Path> walk = Files.walk(place)) {
        walk.filter(Files::isRegularFile).sorted().forEach(files::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

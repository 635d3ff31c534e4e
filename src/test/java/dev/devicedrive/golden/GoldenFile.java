package dev.devicedrive.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file that holds an expected text. With {@code -Dgolden.write=true} it is rewritten. */
record GoldenFile(String name) {
  List<String> lines() throws IOException {
    return Files.readAllLines(path());
  }

  /** Fails with the lines that differ, and leaves the whole text in {@code target/golden}. */
  void check(String actual) throws IOException {
    if (Boolean.getBoolean("golden.write")) {
      Files.writeString(path(), actual);
    }
    Path copy = Files.createDirectories(Path.of("target/golden")).resolve(name);
    Files.writeString(copy, actual);
    assertThat(copy)
        .as("%s; if the change is meant, run with -Dgolden.write=true", name)
        .usingCharset(StandardCharsets.UTF_8)
        .hasSameTextualContentAs(path(), StandardCharsets.UTF_8);
  }

  private Path path() {
    return Path.of("src/test/resources/golden", name);
  }
}

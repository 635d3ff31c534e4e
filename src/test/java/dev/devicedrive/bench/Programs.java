package dev.devicedrive.bench;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How to start what is measured. Each launch has a home and a workspace of its own. */
final class Programs implements AutoCloseable {
  private final Path scratch = Files.createTempDirectory("benchmark");
  private int launches;

  Programs() throws IOException {}

  /** The real launcher, with the jar and the class-data archive that {@code build} has made. */
  Launch ours() {
    return launch()
        .program(Path.of("scripts/device-drive").toAbsolutePath().toString())
        .env("JAVA_HOME", System.getProperty("java.home"))
        .env("XDG_CACHE_HOME", Settings.ofProcess().get("XDG_CACHE_HOME").orElseThrow());
  }

  /** Playwright MCP, straight from Node and not through npx, on the same Chromium. */
  Launch playwright() throws IOException {
    Path config = scratch.resolve("playwright.json");
    List<String> flags = Backends.chromiumFlags();
    Files.writeString(
        config, Json.compact(Map.of("browser", Map.of("launchOptions", Map.of("args", flags)))));
    return launch()
        .env("DO_NOT_TRACK", "1")
        .program(
            Backends.node().toString(),
            Backends.playwrightMcp().toString(),
            "--headless",
            "--isolated",
            "--device=Pixel 7",
            "--executable-path=" + Backends.chromium(),
            "--config=" + config);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }

  Path folder() throws IOException {
    return Files.createTempDirectory(scratch, "files");
  }

  private Launch launch() {
    return ServerProcess.in(scratch.resolve(String.valueOf(++launches)))
        .env(DefaultSandbox.FULL_SCREENSHOTS);
  }
}

package dev.devicedrive.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/**
 * Pins what users see: the tool list, replies, stored files and exports. To pin another call, add
 * its line to a {@link Transcript} and run with {@code -Dgolden.write=true}.
 */
class GoldenTest {
  @TempDir Path scratch;

  @Test
  void theHandshakeAndTheListsAreUnchanged() throws IOException {
    ObjectNode results = Json.object();
    try (InProcessServer server = launch().startInProcess()) {
      results.set("initialize", server.messages().get(0).get("result"));
      for (String method : List.of("tools/list", "resources/list", "resources/templates/list")) {
        results.set(method, server.request(method, "{}").required("result"));
      }
    }
    new GoldenFile("protocol.json").check(Json.pretty(results));
  }

  @ParameterizedTest
  @ValueSource(strings = {"android", "ios", "replay"})
  void repliesAndStoredFilesAreUnchanged(String tour) throws IOException {
    Placeholders placeholders = new Placeholders(scratch);
    SampleApps.write(launch().workspace().resolve("shop.apk"), SampleApps.Build.ONE);
    play(tour, placeholders);
    String stored =
        new StoredFiles(placeholders).describe(launch().workspace().resolve(".kobiton"));
    new GoldenFile(tour + ".stored.txt").check(stored);
  }

  @Test
  void repliesAboutDevicesAndAppsAreUnchanged() throws IOException {
    SampleApps.write(launch().workspace().resolve("shop.apk"), SampleApps.Build.ONE);
    play("cloud", new Placeholders(scratch));
  }

  @Test
  void refusalsOfMalformedCallsAreUnchanged() throws IOException {
    play("malformed", new Placeholders(scratch));
  }

  @ParameterizedTest
  @ValueSource(strings = {"android.txt", "malformed.txt"})
  void everyActionOfTheSchemaIsPinned(String transcript) throws IOException {
    List<String> calls =
        new GoldenFile(transcript)
            .lines().stream().filter(line -> line.startsWith("> act ")).toList();
    try (InProcessServer server = launch().startInProcess()) {
      assertThat(server.tools().findValue("action").path("enum").values())
          .isNotEmpty()
          .allSatisfy(
              action -> assertThat(calls).anyMatch(call -> call.contains("\"action\":" + action)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "webdriverio"})
  void exportsAreUnchanged(String format) throws IOException {
    Files.copy(
        Path.of("src/test/resources/dev/devicedrive/testcase/export/tour.json"),
        Files.createDirectories(launch().workspace().resolve(".kobiton/tests"))
            .resolve("tour.json"));
    Finished export = launch().runInProcess("export", "tour", "--format", format);

    assertThat(export.exitCode()).as(export.stderr()).isZero();
    new GoldenFile("export." + format + ".txt").check(export.stdout());
  }

  private void play(String tour, Placeholders placeholders) throws IOException {
    GoldenFile transcript = new GoldenFile(tour + ".txt");
    try (InProcessServer server = launch().startInProcess()) {
      transcript.check(Transcript.play(transcript.lines(), server, placeholders));
    }
  }

  private Launch launch() {
    return InProcessServer.in(scratch)
        .env(DefaultSandbox.FULL_SCREENSHOTS)
        .env("DEVICE_DRIVE_SECRET_PASSWORD", "named-s3cret");
  }
}

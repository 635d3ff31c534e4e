package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** MCP's official TypeScript clients against the real server and its sandbox. */
@Tag("backends")
class TypeScriptClientTest {
  @ParameterizedTest
  @CsvSource({"v1, legacy", "default, legacy", "auto, modern", "2026-07-28, modern"})
  void listsCallsReadsAndHearsOfAnUpdate(String mode, String era, @TempDir Path scratch)
      throws IOException {
    Files.createSymbolicLink(
        scratch.resolve("node_modules"), Backends.installed("clients").resolve("node_modules"));
    Path script =
        Files.copy(Path.of("src/test/resources/mcp/client.mjs"), scratch.resolve("client.mjs"));
    Launch launch = ServerProcess.in(scratch);
    String server = Json.compact(launch.command().command());

    Finished run = launch.program(Backends.node().toString(), script.toString()).run(mode, server);

    assertThat(run.exitCode()).as(run.stderr()).isZero();
    JsonNode seen = Json.MAPPER.readTree(run.stdout());
    assertThat(seen.path("era").asString()).isEqualTo(era);
    assertThat(seen.path("tools"))
        .map(tool -> tool.path("name").asString())
        .contains("startSession", "act");
    assertThat(seen.path("resources").findValuesAsString("uri"))
        .contains("automobile:devices/booted");
    assertThat(seen.path("resourceTemplates")).isNotEmpty();
    assertThat(seen.at("/started/content/1/text").asString()).contains("Sign in");
    assertThat(seen.path("updated").asString()).isEqualTo("automobile:devices/booted");
    assertThat(seen.at("/read/contents/0/text").asString()).contains("sandbox-android");
    assertThat(seen.path("errors")).isEmpty();
  }
}

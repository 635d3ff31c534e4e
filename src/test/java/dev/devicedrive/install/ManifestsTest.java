package dev.devicedrive.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ManifestsTest {
  private static final Pattern SETTING =
      Pattern.compile(
          "\"((?:KOBITON|DEVICE_DRIVE|ANDROID|APPIUM)_[A-Z_]*[A-Z]|MAX_ITERS|(?:HTTPS|NO)_PROXY)\"");

  /** The code builds these names from a prefix, so they are taken from the table in the docs. */
  private static final Pattern SANDBOX_SETTING = Pattern.compile("(?m)^\\| `([A-Z_]+)` \\|");

  @ParameterizedTest
  @CsvSource({
    ".claude-plugin/plugin.json, ${CLAUDE_PLUGIN_ROOT}",
    ".codex-plugin/plugin.json, .",
    "gemini-extension.json, ${extensionPath}"
  })
  void eachHostStartsTheOneLauncherAtThePomsVersion(String file, String root) throws IOException {
    String version =
        Jsoup.parse(Files.readString(Path.of("pom.xml")), Parser.xmlParser())
            .expectFirst("project > version")
            .text();
    assertThat(read(file).path("name").asString()).isEqualTo("device-drive");
    assertThat(read(file).path("version").asString()).isEqualTo(version);
    assertThat(server(file).path("command").asString()).isEqualTo(root + "/scripts/device-drive");
  }

  @Test
  void hostsThatDropVariablesForwardEverySettingThatTheServerReads() throws IOException {
    Set<String> settings = new TreeSet<>(Set.of("JAVA_HOME", "XDG_CACHE_HOME"));
    for (Path file : Machine.tree(Path.of("src/main/java"))) {
      if (Files.isRegularFile(file)) {
        SETTING.matcher(Files.readString(file)).results().forEach(m -> settings.add(m.group(1)));
      }
    }
    SANDBOX_SETTING
        .matcher(Files.readString(Path.of("docs/sandbox.md")))
        .results()
        .forEach(row -> settings.add("DEVICE_DRIVE_SANDBOX_" + row.group(1)));
    assertThat(settings).contains("DEVICE_DRIVE_SANDBOX_LATENCY_MS");
    settings.remove("DEVICE_DRIVE_PLUGIN");
    JsonNode codex = server(".codex-plugin/plugin.json").path("env_vars");
    assertThat(codex.valueStream().map(JsonNode::asString)).containsAll(settings);
    JsonNode gemini = server("gemini-extension.json").path("env");
    assertThat(settings)
        .allSatisfy(name -> assertThat(gemini.path(name).asString("")).isEqualTo("$" + name));
  }

  @Test
  void codexTellsTheServerThatItStartsInThePluginsFolder() throws IOException {
    assertThat(server(".codex-plugin/plugin.json").at("/env/DEVICE_DRIVE_PLUGIN").asString())
        .isEqualTo("1");
  }

  private static JsonNode server(String file) throws IOException {
    return read(file).path("mcpServers").path("device-drive");
  }

  private static JsonNode read(String file) throws IOException {
    return Json.MAPPER.readTree(Files.readString(Path.of(file)));
  }
}

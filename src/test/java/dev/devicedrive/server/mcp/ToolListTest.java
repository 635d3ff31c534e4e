package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.Tokens;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The product's own list of tools, which every conversation pays for. */
class ToolListTest {
  private static JsonNode tools;

  @BeforeAll
  static void list(@TempDir Path scratch) {
    try (MockKobiton kobiton = new MockKobiton();
        InProcessServer server =
            InProcessServer.in(scratch)
                .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
                .env(kobiton.environment())
                .startInProcess()) {
      tools = server.tools();
    }
  }

  @Test
  void takesUnder3500TokensWithKobitonsTools() {
    assertThat(Tokens.of(tools.toString())).isLessThan(3500);
  }

  @Test
  void everyToolIsDescribedAndHasASchemaThatEveryHostReads() {
    assertThat(tools)
        .isNotEmpty()
        .allSatisfy(
            tool -> {
              assertThat(tool.path("description").asString("")).isNotBlank();
              assertThat(tool.at("/inputSchema/type").asString()).isEqualTo("object");
              assertPlain(tool.path("inputSchema"));
            });
  }

  private static void assertPlain(JsonNode schema) {
    assertThat(schema.propertyNames())
        .isSubsetOf("type", "description", "enum", "properties", "required", "items");
    assertThat(schema.path("type").isString()).as("one type in %s", schema).isTrue();
    schema.path("properties").forEach(ToolListTest::assertPlain);
    if (schema.path("type").asString().equals("array")) {
      assertPlain(schema.path("items"));
    }
  }
}

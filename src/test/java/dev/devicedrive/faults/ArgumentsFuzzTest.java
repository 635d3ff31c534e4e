package dev.devicedrive.faults;

import static dev.devicedrive.testing.MockKobiton.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every tool that the server lists gets damaged arguments, made from its own schema. */
class ArgumentsFuzzTest {
  private static final int CALLS_A_TOOL = 40;

  private final Mutations mutations = new Mutations();

  @Test
  void noArgumentsCauseAnInternalError(@TempDir Path scratch) {
    FakeTime time = new FakeTime();
    try (Sandbox sandbox = Sandbox.start(DefaultSandbox.options(), time);
        InProcessServer server =
            InProcessServer.in(scratch)
                .against(sandbox)
                .env("MAX_ITERS", "1000")
                .startInProcess(time)) {
      String session =
          server.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      List<String> crashes = new ArrayList<>();
      for (JsonNode tool : server.tools()) {
        for (int left = CALLS_A_TOOL; left > 0; left--) {
          JsonNode arguments = mutations.of(sound(tool.path("inputSchema"), session));
          ToolResult reply =
              arguments.isObject() ? server.call(tool.path("name").asString(), arguments) : null;
          if (reply != null && reply.json().path("error").asString("").equals("INTERNAL_ERROR")) {
            crashes.add(tool.path("name") + " " + arguments);
          }
        }
      }

      assertThat(crashes).isEmpty();
      server.close();
      assertThat(sandbox.openSessions()).isSubsetOf(WholeStore.in(server.workspace()).open());
    }
  }

  /** The required arguments and some others, each of its declared type. */
  private JsonNode sound(JsonNode schema, String session) {
    ObjectNode arguments = Json.object();
    schema
        .path("properties")
        .forEachEntry(
            (name, property) -> {
              boolean required =
                  schema
                      .path("required")
                      .valueStream()
                      .anyMatch(one -> one.asString().equals(name));
              if (!name.equals("liveView")
                  && (required || mutations.pick(List.of(true, false, false)))) {
                arguments.set(
                    name, name.equals("sessionId") ? Json.tree(session) : value(name, property));
              }
            });
    return arguments;
  }

  private JsonNode value(String name, JsonNode property) {
    if (property.has("enum")) {
      return mutations.pick(property.get("enum").valueStream().toList());
    }
    return tree(
        switch (name.equals("steps") || name.equals("udid")
            ? name
            : property.path("type").asString("")) {
          case "steps" -> "[" + mutations.pick(ReadersFuzzTest.STEPS) + "]";
          case "udid" -> "'sandbox-android'";
          case "integer", "number" -> "1";
          case "boolean" -> "false";
          case "object" -> "{'platformName':'Android','appium:newCommandTimeout':60}";
          case "array" -> "['a']";
          default -> "'a'";
        });
  }
}

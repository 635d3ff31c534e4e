package dev.devicedrive.insight.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.ServerClient;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Short ways to look at what a resource answered. */
final class Reads {
  private Reads() {}

  /** One field of each item, as text. */
  static List<String> each(JsonNode items, String field) {
    return items.valueStream().map(item -> item.path(field).asString()).toList();
  }

  /** The JSON-RPC error that reading gives. */
  static JsonNode refusal(ServerClient server, String uri) {
    JsonNode response = server.request("resources/read", Json.object().put("uri", uri));
    assertThat(response.has("error")).as("an error in %s", response).isTrue();
    return response.get("error");
  }

  /** Checks the fields that {@code expected} has, which is JSON with single quotes. */
  static void assertHas(JsonNode actual, String expected) {
    Json.MAPPER
        .readTree(expected.replace('\'', '"'))
        .forEachEntry(
            (name, value) ->
                assertThat(actual.get(name)).as("%s in %s", name, actual).isEqualTo(value));
  }
}

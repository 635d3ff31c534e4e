package dev.devicedrive.sandbox.cloud;

import static dev.devicedrive.sandbox.cloud.RestApi.passes;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.cloud.SimulatedSession.Command;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import dev.devicedrive.sandbox.log.Event.Ending;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The bodies of the v1 session routes. */
record SessionRoutes(SessionRegistry sessions, StorageHost storage) {
  private static final int PAGE = 20;

  JsonNode list(Request request) {
    List<SimulatedSession> found =
        sessions.newestFirst().stream()
            .filter(r -> passes(request, "state", sessions.shownState(r)::equalsIgnoreCase))
            .filter(r -> passes(request, "platform", r.device().platformName()::equalsIgnoreCase))
            .filter(r -> passes(request, "keyword", word -> mentions(r, word)))
            .toList();
    return page(request, found.size(), index -> toJson(found.get(index)));
  }

  JsonNode get(long id) {
    return toJson(sessions.byId(id));
  }

  JsonNode update(long id, JsonNode body) {
    SimulatedSession record = sessions.byId(id);
    Optional<String> state = Json.text(body.path("state"));
    if (state.isPresent() && !Set.of("PASSED", "FAILED", "COMPLETE").contains(state.get())) {
      throw new RejectedRequest(400, "state must be PASSED, FAILED or COMPLETE");
    }
    if (state.isPresent() && record.isOpen()) {
      throw new RejectedRequest(400, "The state of a running session cannot be changed");
    }
    state.ifPresent(record::mark);
    Json.text(body.path("name")).ifPresent(record::rename);
    return toJson(record);
  }

  JsonNode commands(Request request) {
    long id = request.id();
    List<Command> all = sessions.byId(id).commands();
    return page(request, all.size(), index -> toJson(all.get(index), index + 1, id));
  }

  JsonNode terminate(long id) {
    if (!sessions.end(sessions.byId(id), Ending.TERMINATED)) {
      throw new RejectedRequest(400, "The session has already ended");
    }
    return Json.object();
  }

  private static boolean mentions(SimulatedSession record, String word) {
    String text = record.id() + " " + record.name() + " " + record.device().name();
    return text.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT));
  }

  private static JsonNode page(Request request, int size, IntFunction<JsonNode> row) {
    long page = Math.max(1, request.queryNumber("page").orElse(1L));
    ObjectNode json =
        Json.object()
            .put("currentPage", page)
            .put("totalPages", Math.max(1, (size + PAGE - 1) / PAGE));
    ArrayNode data = json.putArray("data");
    for (int index = 0; index < size; index++) {
      if (index / PAGE + 1 == page) {
        data.add(row.apply(index));
      }
    }
    return json;
  }

  private JsonNode toJson(SimulatedSession record) {
    SimulatedDevice device = record.device();
    String state = sessions.shownState(record);
    ObjectNode json =
        Json.object()
            .put("id", record.id())
            .put("userId", 1)
            .put("deviceId", device.id())
            .put("state", state)
            .put("type", "AUTOMATION")
            .put("name", record.name())
            .put(
                "description",
                record.startRequest().desired().path("kobiton:sessionDescription").asString(""))
            .put("username", record.startRequest().user())
            .put("createdAt", record.created().toString())
            .put("simulated", true);
    if (!state.equals("START")) {
      record.end().ifPresent(end -> json.put("endedAt", end.at().toString()));
    }
    ObjectNode execution = json.putObject("executionData");
    execution.set("desired", record.startRequest().desired());
    execution
        .putObject("actual")
        .put("udid", device.udid())
        .put("deviceName", device.name())
        .put("platformName", device.platformName())
        .put("platformVersion", device.version());
    if (sessions.hasArtifacts(record)) {
      json.putObject("log").put("downloadUrl", storage.artifactUrl(record, "logs.zip"));
      json.putObject("video").put("path", storage.artifactUrl(record, "video.mp4"));
    }
    return json;
  }

  private static JsonNode toJson(Command command, int id, long sessionId) {
    String at = command.at().toString();
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("sessionId", sessionId)
            .put("createdAt", at)
            .put("endedAt", at);
    ObjectNode data =
        json.putObject("data")
            .put("method", command.method())
            .put("path", command.path())
            .put("body", command.body());
    if (!command.error().isEmpty()) {
      data.put("error", command.error()).put("message", command.message());
    }
    return json;
  }
}

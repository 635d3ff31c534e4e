package dev.devicedrive.sandbox.cloud;

import static dev.devicedrive.sandbox.cloud.AppRoutes.required;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Kobiton's hosted MCP endpoint: stateless Streamable HTTP with JSON replies. */
public final class HostedMcp {
  private static final List<String> TOOLS =
      List.of("reserveDevice", "terminateReservation", "saveTestCase", "updateTestCase");
  private static final long MOST_MINUTES = 525_600;

  private final CloudState cloud;
  private final Map<String, String> testCaseNames = new ConcurrentHashMap<>();

  public HostedMcp(CloudState cloud) {
    this.cloud = cloud;
  }

  public HttpReply answer(Request request) {
    if (!request.route().equals("POST /mcp")) {
      throw new RejectedRequest(405, "The MCP endpoint takes only POST /mcp");
    }
    JsonNode message = request.json();
    if (!message.has("id")) {
      return HttpReply.empty(202);
    }
    ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", message.get("id"));
    switch (Json.text(message.path("method")).orElse("")) {
      case "initialize" -> reply.set("result", greeting());
      case "ping" -> reply.putObject("result");
      case "tools/list" -> reply.putObject("result").set("tools", tools());
      case "tools/call" -> reply.set("result", call(message.path("params"), request.user()));
      default -> reply.putObject("error").put("code", -32601).put("message", "Method not found");
    }
    return HttpReply.json(200, reply);
  }

  private static JsonNode greeting() {
    ObjectNode json = Json.object().put("protocolVersion", "2025-03-26");
    json.putObject("capabilities").putObject("tools");
    json.putObject("serverInfo").put("name", "kobiton").put("version", "simulated");
    return json;
  }

  private static JsonNode tools() {
    ArrayNode tools = Json.array();
    for (String name : TOOLS) {
      ObjectNode schema = tools.addObject().put("name", name).putObject("inputSchema");
      schema.put("type", "object").putArray("required").add("userIntent");
      schema.putObject("properties").putObject("userIntent").put("type", "string");
    }
    return tools;
  }

  private JsonNode call(JsonNode params, String user) {
    JsonNode arguments = params.path("arguments");
    try {
      required(arguments, "userIntent");
      ObjectNode payload =
          switch (required(params, "name")) {
            case "reserveDevice" -> reserve(arguments, user);
            case "terminateReservation" -> release(number(arguments, "reservationId"));
            case "saveTestCase" -> save(cloud.sessions().byId(number(arguments, "sessionId")));
            case "updateTestCase" -> update(arguments);
            default -> throw new RejectedRequest(404, "Unknown tool; the sandbox has " + TOOLS);
          };
      return result(payload.put("simulated", true), false);
    } catch (RejectedRequest refusal) {
      return result(refusal.toJson(), true);
    }
  }

  private ObjectNode reserve(JsonNode arguments, String user) {
    long minutes = Json.number(arguments.path("durationMinutes")).orElse(30L);
    if (minutes < 1 || minutes > MOST_MINUTES) {
      throw new RejectedRequest(400, "durationMinutes must be from 1 to " + MOST_MINUTES);
    }
    DevicePool.Reservation made =
        cloud.devicePool().reserve(required(arguments, "udid"), user, Duration.ofMinutes(minutes));
    return Json.object()
        .put("reservation_id", made.id())
        .put("status", "RESERVED")
        .put("udid", made.device().udid())
        .put("device_id", made.device().id())
        .put("expires_at", made.expires().toString());
  }

  private ObjectNode release(long id) {
    cloud.devicePool().release(id);
    return Json.object().put("reservation_id", id).put("status", "TERMINATED");
  }

  private ObjectNode save(SimulatedSession record) {
    String state = cloud.sessions().shownState(record);
    if (!state.equals("COMPLETE")) {
      throw new RejectedRequest(
          400, "Only a COMPLETE session can become a test case; this one is " + state);
    }
    if (record.startRequest().desired().path("kobiton:runtime").asString("").equals("appium")) {
      throw new RejectedRequest(400, "A Basic Appium session cannot become a test case");
    }
    String id = UUID.randomUUID().toString();
    testCaseNames.put(id, record.name());
    return testCase(id);
  }

  private ObjectNode update(JsonNode arguments) {
    String id = required(arguments, "testCaseId");
    if (!testCaseNames.containsKey(id)) {
      throw new RejectedRequest(404, "Test case not found");
    }
    if (arguments.path("modifications").isEmpty()) {
      throw new RejectedRequest(400, "modifications is required");
    }
    for (JsonNode change : arguments.path("modifications")) {
      if (!required(change, "action").equals("update_info")) {
        throw new RejectedRequest(400, "The sandbox knows only the action update_info");
      }
      Json.text(change.path("name")).ifPresent(name -> testCaseNames.put(id, name));
    }
    return testCase(id);
  }

  private ObjectNode testCase(String id) {
    return Json.object().put("id", id).put("name", testCaseNames.get(id)).put("version", 1);
  }

  private static long number(JsonNode arguments, String name) {
    return Json.number(arguments.path(name))
        .orElseThrow(() -> new RejectedRequest(400, name + " must be a number"));
  }

  private static JsonNode result(JsonNode payload, boolean isError) {
    ObjectNode json = Json.object().put("isError", isError);
    json.putArray("content").addObject().put("type", "text").put("text", Json.compact(payload));
    return json;
  }
}

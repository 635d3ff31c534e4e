package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Kobiton's hosted MCP endpoint: stateless Streamable HTTP with JSON replies. */
public final class HostedMcp {
  private static final long MOST_MINUTES = 525_600;

  /** Answers one tool, or throws a {@link RejectedRequest}. */
  public interface Handler {
    ObjectNode call(JsonNode arguments, String user);
  }

  private final CloudState cloud;
  private final Map<String, Handler> handlers = new TreeMap<>();

  /** {@code more} are the tools beside those about reservations and the live view. */
  public HostedMcp(CloudState cloud, List<Map<String, Handler>> more) {
    this.cloud = cloud;
    handlers.put("reserveDevice", this::reserve);
    handlers.put(
        "terminateReservation", (arguments, user) -> release(number(arguments, "reservationId")));
    handlers.put("getUserInputEvents", (arguments, user) -> touches(arguments));
    more.forEach(handlers::putAll);
  }

  /**
   * The page that the arguments ask for, of the rows whose name has their keyword, newest first.
   */
  public static ObjectNode page(String listName, JsonNode arguments, List<ObjectNode> oldestFirst) {
    String word = arguments.path("keyword").asString("").toLowerCase(Locale.ROOT);
    List<ObjectNode> rows = new ArrayList<>(oldestFirst);
    rows.removeIf(row -> !row.path("name").asString("").toLowerCase(Locale.ROOT).contains(word));
    Collections.reverse(rows);
    long page = Json.number(arguments.path("page")).orElse(1L);
    long size = Json.number(arguments.path("rowsPerPage")).orElse(10L);
    if (page < 1 || size < 1 || size > 20) {
      throw new RejectedRequest(400, "page must be 1 or more, and rowsPerPage from 1 to 20");
    }
    ObjectNode json = Json.object().put("current_page", page).put("total_items", rows.size());
    json.putArray(listName)
        .addAll(rows.stream().skip(Math.min(page - 1, rows.size()) * size).limit(size).toList());
    return json;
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

  private JsonNode tools() {
    ArrayNode tools = Json.array();
    for (String name : handlers.keySet()) {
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
      Handler handler = handlers.get(required(params, "name"));
      if (handler == null) {
        throw new RejectedRequest(404, "Unknown tool; the sandbox has " + handlers.keySet());
      }
      return result(handler.call(arguments, user).put("simulated", true), false);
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

  private ObjectNode touches(JsonNode arguments) {
    long since = Json.number(arguments.path("sinceTimestamp")).orElse(0L);
    List<SimulatedSession.Touch> touches =
        cloud.sessions().byId(number(arguments, "sessionId")).touches().stream()
            .filter(touch -> touch.timestamp() > since)
            .limit(Math.max(0, Json.number(arguments.path("limit")).orElse(50L)))
            .toList();
    return Json.object().set("events", Json.tree(touches));
  }

  public static String required(JsonNode body, String name) {
    return Json.text(body.path(name))
        .orElseThrow(() -> new RejectedRequest(400, name + " is required"));
  }

  public static long number(JsonNode arguments, String name) {
    return Json.number(arguments.path(name))
        .orElseThrow(() -> new RejectedRequest(400, name + " must be a number"));
  }

  private static JsonNode result(JsonNode payload, boolean isError) {
    ObjectNode json = Json.object().put("isError", isError);
    json.putArray("content").addObject().put("type", "text").put("text", Json.compact(payload));
    return json;
  }
}

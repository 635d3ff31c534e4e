package dev.devicedrive.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Speaks JSON-RPC to a server process, one line a message, and prints each turn. */
public final class DemoClient {
  private static final int LINES_SHOWN = 10;

  private final Writer toServer;
  private final BufferedReader fromServer;
  private final PrintWriter out;
  private int lastId;

  public DemoClient(Process server, PrintWriter out) {
    this.toServer = server.outputWriter(UTF_8);
    this.fromServer = server.inputReader(UTF_8);
    this.out = out;
  }

  void initialize() throws IOException {
    request(
        "initialize",
        Map.of(
            "protocolVersion", "2025-11-25",
            "capabilities", Map.of(),
            "clientInfo", Map.of("name", "device-drive-demo", "version", "1")));
    send(Json.object().put("method", "notifications/initialized"));
  }

  /** Calls a tool and returns its JSON; a failed call ends the demo. */
  JsonNode call(String tool, ObjectNode arguments) throws IOException {
    out.println("> " + tool + " " + Json.compact(arguments));
    JsonNode result = request("tools/call", Map.of("name", tool, "arguments", arguments));
    result.path("content").forEach(this::print);
    out.println();
    if (result.path("isError").asBoolean(false)) {
      throw broken(tool + " failed, as shown above.");
    }
    return Json.MAPPER.readTree(result.path("content").path(0).path("text").asString());
  }

  private void print(JsonNode block) {
    List<String> lines =
        block
            .path("text")
            .asString("(" + block.path("mimeType").asString("") + ")")
            .lines()
            .toList();
    lines.stream().limit(LINES_SHOWN).forEach(line -> out.println("  " + line));
    if (lines.size() > LINES_SHOWN) {
      out.println("  (and %d more lines)".formatted(lines.size() - LINES_SHOWN));
    }
  }

  private JsonNode request(String method, Object params) throws IOException {
    int id = ++lastId;
    send(Json.object().put("id", id).put("method", method).set("params", Json.tree(params)));
    for (String line = fromServer.readLine(); line != null; line = fromServer.readLine()) {
      JsonNode message = Json.MAPPER.readTree(line);
      if (message.has("error")) {
        throw broken("The server refused " + method + ": " + message.get("error"));
      }
      if (message.path("id").asInt(0) == id) {
        return message.path("result");
      }
    }
    throw broken("The server stopped before it answered " + method + ".");
  }

  private void send(ObjectNode message) throws IOException {
    toServer.write(Json.compact(message.put("jsonrpc", "2.0")) + "\n");
    toServer.flush();
  }

  private static Failure broken(String message) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        message,
        "Run `device-drive doctor` to check Java and the workspace.");
  }
}

package dev.devicedrive.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes whole lines to the client, from any thread. */
final class LineWriter {
  private final OutputStream out;
  private final CompletableFuture<Void> broken = new CompletableFuture<>();

  LineWriter(OutputStream out) {
    this.out = out;
  }

  /** Leaves out an {@code id} that is a missing node, because MCP does not allow a null one. */
  static ObjectNode error(JsonNode id, int code, String message) {
    ObjectNode response = id.isMissingNode() ? envelope() : envelope().set("id", id);
    response.putObject("error").put("code", code).put("message", message);
    return response;
  }

  static ObjectNode emptyResult(JsonNode id) {
    return envelope().set("id", id).set("result", Json.object());
  }

  static ObjectNode notification(String method, ObjectNode params) {
    return envelope().put("method", method).set("params", params);
  }

  /** Completes when a write fails, which means that nobody is listening any more. */
  CompletableFuture<Void> broken() {
    return broken;
  }

  /** Serialises first, so that a message which cannot be written leaves no half line. */
  void send(Object message) {
    byte[] line = (Json.compact(message) + "\n").getBytes(UTF_8);
    try {
      synchronized (this) {
        out.write(line);
        out.flush();
      }
    } catch (IOException e) {
      broken.complete(null);
    }
  }

  private static ObjectNode envelope() {
    return Json.object().put("jsonrpc", "2.0");
  }
}

package dev.devicedrive.sandbox.http;

import dev.devicedrive.core.Json;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** A request that the simulated platform turns down. */
public final class RejectedRequest extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Map<Integer, String> PHRASES =
      Map.of(
          400, "Bad Request",
          401, "Unauthorized",
          403, "Forbidden",
          404, "Not Found",
          405, "Method Not Allowed",
          411, "Length Required",
          413, "Payload Too Large",
          429, "Too Many Requests");

  private final int status;
  private final String reason;

  public RejectedRequest(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  /** Kobiton's v2 error body. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    json.putObject("error")
        .put("message", reason)
        .put("code", status)
        .put("status", PHRASES.getOrDefault(status, "Internal Server Error"));
    return json;
  }

  public HttpReply asRest() {
    return HttpReply.json(status, toJson());
  }
}

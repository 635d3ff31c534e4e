package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.http.HttpResult;
import java.time.Duration;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A WebDriver server: Appium, Selenium Grid, chromedriver or a cloud's hub. */
public final class Hub {
  /** Creating a session includes installing the app. */
  private static final Duration CREATE_TIMEOUT = Duration.ofMinutes(15);

  private final Http http;
  private final HttpUrl base;
  private final @Nullable String authorization;

  /** A session that the server has just made, and the capabilities that it granted. */
  public record Created(Wire wire, ObjectNode capabilities) {}

  /** {@code base} has no user or password; {@code authorization} is the whole header's value. */
  public Hub(Http http, HttpUrl base, @Nullable String authorization) {
    this.http = http;
    this.base = base;
    this.authorization = authorization;
  }

  public HttpUrl base() {
    return base;
  }

  /** The value of {@code GET /status}. */
  public JsonNode status(Duration timeout) {
    Request request = request(base.newBuilder().addPathSegment("status").build()).build();
    return DriverReplies.body(http.read(request, timeout), false).path("value");
  }

  /**
   * Asks for a session once, and waits for it even if the call is cancelled, so that the caller can
   * end it. Any failure but {@code OUTCOME_UNKNOWN} proves that no session was made.
   */
  public Created create(ObjectNode capabilities) {
    ObjectNode body = Json.object();
    ObjectNode wanted = body.putObject("capabilities").set("alwaysMatch", capabilities);
    wanted.putArray("firstMatch").addObject();
    Request request =
        request(base.newBuilder().addPathSegment("session").build()).post(Http.json(body)).build();
    Deadline deadline = Deadline.after(http.time(), CREATE_TIMEOUT);
    HttpResult answer = http.once(request, CREATE_TIMEOUT);
    JsonNode reply =
        QueuedStart.isRedirect(answer)
            ? new QueuedStart(this, http, deadline).follow(request.url(), answer)
            : DriverReplies.ofCreating(answer);
    JsonNode value = reply.path("value");
    String id =
        Json.text(value.path("sessionId"))
            .or(() -> Json.text(reply.path("sessionId")))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.OUTCOME_UNKNOWN,
                        "The server accepted the request for a session but gave no session id.",
                        "Check that the address is a WebDriver server, and look there for an open session."));
    JsonNode granted = value.has("capabilities") ? value.get("capabilities") : value;
    return new Created(session(id), granted instanceof ObjectNode object ? object : Json.object());
  }

  /** The wire to a session that already exists. */
  public Wire session(String id) {
    return new Wire(this, http, id);
  }

  Request.Builder request(HttpUrl url) {
    Request.Builder request = new Request.Builder().url(url).header("Accept", "application/json");
    return authorization == null ? request : request.header("Authorization", authorization);
  }
}

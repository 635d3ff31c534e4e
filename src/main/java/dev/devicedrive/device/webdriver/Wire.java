package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.http.HttpResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Commands to one session. Paths are below the session, such as {@code /element/7/click}. Each
 * returns the reply's {@code value}, or throws a {@link DriverFailure} for what the server said and
 * a plain {@link Failure} where it said nothing.
 */
public final class Wire {
  public static final String ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(90);
  private static final Duration ACTION_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration END_TIMEOUT = Duration.ofMinutes(1);

  private final Hub hub;
  private final Http http;
  private final String id;
  private Duration readTimeout = READ_TIMEOUT;
  private Runnable guard = () -> {};
  private Consumer<String> actionListener = path -> {};
  private volatile Instant lastCommand;

  Wire(Hub hub, Http http, String id) {
    this.hub = hub;
    this.http = http;
    this.id = id;
    this.lastCommand = http.time().now();
  }

  public String id() {
    return id;
  }

  /**
   * From now on the guard runs before each command but {@link #delete}, and may throw to stop it.
   */
  public Wire guardedBy(Runnable newGuard) {
    guard = newGuard;
    return this;
  }

  /** Throws if the guard would stop a command now. */
  public void checkGuard() {
    guard.run();
  }

  /** The time since the latest command was sent. */
  Duration silence() {
    return Duration.between(lastCommand, http.time().now());
  }

  /** Reads, with retries. */
  public JsonNode get(String path) {
    return value(read(request(path)));
  }

  /** The page source; empty if the reply holds none. */
  public String source() {
    return Json.text(get("/source")).orElse("");
  }

  /** Posts a command that changes nothing, such as a find or a read-only script, with retries. */
  public JsonNode query(String path, JsonNode body) {
    return value(read(request(path).post(Http.json(body))));
  }

  /**
   * Posts a read that empties what it reads, such as a log, so that no answer is asked for twice.
   */
  public JsonNode take(String path, JsonNode body, Duration timeout) {
    return value(
        http.read(
            request(path).post(Http.json(body)).build(),
            Collections.min(List.of(timeout, readTimeout)),
            answer -> true));
  }

  public byte[] screenshot() {
    return ScreenshotReply.of(read(request("/screenshot")));
  }

  /** As {@link #query}, for a command that answers with an image. */
  public byte[] image(String path, JsonNode body) {
    return ScreenshotReply.of(read(request(path).post(Http.json(body))));
  }

  /** Runs the reads with a shorter timeout than usual. */
  public void hurried(Duration timeout, Runnable reads) {
    Duration usual = readTimeout;
    readTimeout = timeout.compareTo(usual) < 0 ? timeout : usual;
    try {
      reads.run();
    } finally {
      readTimeout = usual;
    }
  }

  /** Posts an action, at most once. */
  public JsonNode post(String path, JsonNode body) {
    return send("POST", path, body, false);
  }

  /** As {@link #post(String, JsonNode)}, for an action that may take longer than most. */
  public JsonNode post(String path, JsonNode body, Duration timeout) {
    return send("POST", path, body, false, timeout);
  }

  /**
   * Sends an action at most once; nothing is sent if the call is already cancelled.
   *
   * @param sensitive asks Appium to keep the body out of its log
   */
  public JsonNode send(String method, String path, @Nullable JsonNode body, boolean sensitive) {
    return send(method, path, body, sensitive, ACTION_TIMEOUT);
  }

  private JsonNode send(
      String method, String path, @Nullable JsonNode body, boolean sensitive, Duration timeout) {
    Cancelled.check();
    Request.Builder request = request(path).method(method, body == null ? null : Http.json(body));
    if (sensitive) {
      request.header("X-Appium-Is-Sensitive", "true");
    }
    boolean turnedDown = false;
    try {
      return DriverReplies.ofAction(http.once(request.build(), timeout)).path("value");
    } catch (DriverFailure failure) {
      turnedDown = failure.code() != ErrorCode.OUTCOME_UNKNOWN;
      throw failure;
    } finally {
      if (!turnedDown) {
        actionListener.accept(path);
      }
    }
  }

  /**
   * Runs the work, and gives the listener the path of each action that the server did not turn
   * down.
   */
  public void reportingActions(Consumer<String> listener, Runnable work) {
    Consumer<String> outer = actionListener;
    actionListener = listener;
    try {
      work.run();
    } finally {
      actionListener = outer;
    }
  }

  /** Ends the session. One that is already gone counts as ended, but only the hub can say so. */
  public void delete() {
    HttpResult answer = http.once(hub.request(url("")).delete().build(), END_TIMEOUT);
    try {
      DriverReplies.body(answer, false);
    } catch (DriverFailure failure) {
      boolean notFound = answer.status() == 404 && !answer.isPage();
      if (!notFound && failure.code() != ErrorCode.SESSION_GONE) {
        throw failure;
      }
    }
  }

  /** The body of {@code /execute/sync} for a script or a {@code mobile:} command. */
  public static ObjectNode script(String script, JsonNode... args) {
    ObjectNode body = Json.object().put("script", script);
    body.putArray("args").addAll(List.of(args));
    return body;
  }

  /** The body of {@code POST /actions} that types these characters at the focus. */
  public static ObjectNode keyActions(String characters) {
    return keyActions(characters.codePoints().mapToObj(Character::toString).map(List::of).toList());
  }

  private static ObjectNode keyActions(List<List<String>> chords) {
    ObjectNode body = Json.object();
    ArrayNode actions =
        body.putArray("actions")
            .addObject()
            .put("type", "key")
            .put("id", "keyboard")
            .putArray("actions");
    for (List<String> keys : chords) {
      keys.forEach(key -> actions.addObject().put("type", "keyDown").put("value", key));
      for (int i = keys.size() - 1; i >= 0; i--) {
        actions.addObject().put("type", "keyUp").put("value", keys.get(i));
      }
    }
    return body;
  }

  /** The body of {@code POST /actions} that holds these keys together, and then lets them go. */
  public static ObjectNode chordActions(List<String> keys) {
    return keyActions(List.of(keys));
  }

  /** The id of a found element, in any of the three shapes that servers give it. */
  public static String elementId(JsonNode value) {
    return Json.text(value.path(ELEMENT_KEY))
        .or(() -> Json.text(value.path("ELEMENT")))
        .or(() -> Optional.of(value).filter(JsonNode::isString).flatMap(Json::text))
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.UPSTREAM_ERROR,
                    "The server found the element but its reply holds no element id. Nothing was sent.",
                    "Check that the server speaks WebDriver, or act by x and y."));
  }

  /**
   * False on a server that gives no attributes, where nothing could be typed otherwise.
   *
   * @param element the path of the element, with a slash at its end
   */
  public boolean isFileInput(String element) {
    try {
      return get(element + "attribute/type").asString("").equalsIgnoreCase("file");
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand()) {
        throw failure;
      }
      return false;
    }
  }

  /** The path of a command on a found element, whose id may hold any character. */
  public static String elementPath(String elementId, String command) {
    HttpUrl url =
        HttpUrl.get("http://localhost/element").newBuilder().addPathSegment(elementId).build();
    return url.encodedPath() + "/" + command;
  }

  private HttpResult read(Request.Builder request) {
    return http.read(request.build(), readTimeout, DriverReplies::isDefinite);
  }

  private static JsonNode value(HttpResult answer) {
    return DriverReplies.body(answer, false).path("value");
  }

  private Request.Builder request(String path) {
    checkGuard();
    lastCommand = http.time().now();
    return hub.request(url(path));
  }

  private HttpUrl url(String path) {
    HttpUrl.Builder url = hub.base().newBuilder().addPathSegment("session").addPathSegment(id);
    return (path.isEmpty() ? url : url.addEncodedPathSegments(path.substring(1))).build();
  }
}

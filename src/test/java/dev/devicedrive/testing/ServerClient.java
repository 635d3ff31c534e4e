package dev.devicedrive.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Speaks to a server as a host does. Any line of its output that is not JSON-RPC fails the test.
 * Safe to use from several threads.
 *
 * <p>Arguments and parameters are JSON text, or anything that Jackson writes as an object. Text
 * without a double quote may use single ones.
 */
public abstract class ServerClient implements AutoCloseable {
  final Child child;
  private final Path workspace;
  private final AtomicInteger ids = new AtomicInteger(1000);

  // Guarded by the child's lock.
  private final List<JsonNode> messages = new ArrayList<>();
  private final List<JsonNode> unclaimed = new ArrayList<>();
  private final List<String> strayLines = new ArrayList<>();

  ServerClient(Child child, Path workspace) {
    this.child = child;
    this.workspace = workspace;
  }

  public Path workspace() {
    return workspace;
  }

  public ServerClient initialize(String clientName) {
    ObjectNode params = Json.object().put("protocolVersion", "2025-11-25");
    params.putObject("capabilities");
    params.putObject("clientInfo").put("name", clientName).put("version", "1");
    result(request("initialize", params));
    notify("notifications/initialized", "{}");
    return this;
  }

  public ToolResult call(String tool) {
    return call(tool, "{}");
  }

  public ToolResult call(String tool, Object arguments) {
    return await(send(tool, arguments));
  }

  /** Starts a call and returns its id, which is also its progress token. */
  public int send(String tool, Object arguments) {
    int id = ids.incrementAndGet();
    ObjectNode params = Json.object().put("name", tool).set("arguments", json(arguments));
    params.putObject("_meta").put("progressToken", id);
    sendLine(message("tools/call", params).put("id", id).toString());
    return id;
  }

  public ToolResult await(int id) {
    return ToolResult.of(awaitResponse(id));
  }

  public void cancel(int id) {
    notify("notifications/cancelled", Json.object().put("requestId", id));
  }

  /** The whole response to any request, with its {@code result} or its {@code error}. */
  public JsonNode request(String method, Object params) {
    return awaitResponse(sendRequest(method, params));
  }

  public int sendRequest(String method, Object params) {
    int id = ids.incrementAndGet();
    sendLine(message(method, params).put("id", id).toString());
    return id;
  }

  public void notify(String method, Object params) {
    sendLine(message(method, params).toString());
  }

  public JsonNode tools() {
    return result(request("tools/list", "{}")).path("tools");
  }

  /** The resource's {@code uri}, {@code mimeType} and {@code text} or {@code blob}. */
  public JsonNode readResource(String uri) {
    return result(request("resources/read", Json.object().put("uri", uri))).at("/contents/0");
  }

  /** The text of a JSON resource, parsed. */
  public JsonNode readJson(String uri) {
    return Json.MAPPER.readTree(readResource(uri).path("text").asString());
  }

  public void subscribe(String uri) {
    result(request("resources/subscribe", Json.object().put("uri", uri)));
  }

  /** Sends a line as it is. Ids up to 1000 are free for such lines. */
  public void sendLine(String line) {
    sendBytes((line + "\n").getBytes(UTF_8));
  }

  public synchronized void sendBytes(byte[] bytes) {
    if (!child.offer(bytes)) {
      throw new AssertionError("The server no longer reads. Its stderr:\n" + child.stderr());
    }
  }

  public JsonNode awaitResponse(int id) {
    return claim("the response to " + id, message -> is(message.path("id"), id));
  }

  /** The parameters of the first notification of this method that no earlier wait returned. */
  public JsonNode awaitNotification(String method) {
    return claim(method, message -> hasMethod(message, method)).path("params");
  }

  /** The first message that matches and that no earlier wait returned. */
  public JsonNode claim(String what, Predicate<JsonNode> matches) {
    return child.await(
        what,
        () -> {
          read();
          Optional<JsonNode> found = unclaimed.stream().filter(matches).findFirst();
          found.ifPresent(unclaimed::remove);
          return found;
        });
  }

  /** Every message so far, in order. */
  public List<JsonNode> messages() {
    synchronized (child) {
      read();
      return List.copyOf(messages);
    }
  }

  public boolean hasAnswered(int id) {
    return messages().stream().anyMatch(message -> is(message.path("id"), id));
  }

  /** The parameters of every notification of this method so far. */
  public List<JsonNode> notifications(String method) {
    return messages().stream()
        .filter(message -> hasMethod(message, method))
        .map(message -> message.path("params"))
        .toList();
  }

  /** The progress notifications of one call so far. */
  public List<JsonNode> progress(int id) {
    return notifications("notifications/progress").stream()
        .filter(params -> is(params.path("progressToken"), id))
        .toList();
  }

  @Override
  public abstract void close();

  private void read() {
    for (String line : child.newLines()) {
      Optional<JsonNode> message = Json.parse(line).filter(ServerClient::isJsonRpc);
      message.ifPresentOrElse(messages::add, () -> strayLines.add(line));
      message.ifPresent(unclaimed::add);
    }
    assertThat(strayLines).as("lines of stdout that are not JSON-RPC").isEmpty();
  }

  private static boolean isJsonRpc(JsonNode message) {
    return message.path("jsonrpc").asString("").equals("2.0")
        && (message.has("method")
            || (message.has("result")
                ? message.has("id") && !message.has("error")
                : message.has("error")));
  }

  private static boolean hasMethod(JsonNode message, String method) {
    return message.path("method").asString("").equals(method);
  }

  private static boolean is(JsonNode id, int wanted) {
    return id.isInt() && id.asInt() == wanted;
  }

  private static JsonNode result(JsonNode response) {
    return ToolResult.of(response).raw();
  }

  private static ObjectNode message(String method, Object params) {
    return Json.object().put("jsonrpc", "2.0").put("method", method).set("params", json(params));
  }

  private static JsonNode json(Object value) {
    return value instanceof String text
        ? Json.MAPPER.readTree(text.contains("\"") ? text : text.replace('\'', '"'))
        : Json.tree(value);
  }

  public String stdout() {
    return child.stdout();
  }
}

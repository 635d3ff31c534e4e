package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Kobiton on loopback with canned bodies in the shapes of its public samples. It shares nothing
 * with the sandbox. It starts out healthy: device {@link #UDID} (501), app 70 in version 71,
 * reservation 42, and session {@code wd-abc} (9001).
 *
 * <p>A route is written {@code "GET /v1/devices"}, and a hosted tool's is its name. Answers are
 * given in order, the last one from then on. In JSON text, single quotes stand for double ones.
 */
public final class MockKobiton implements AutoCloseable {
  public static final String USER = "demo";
  public static final String KEY = "marker-7f3a/key+9c41";
  public static final String UDID = "FAKE0001";
  public static final String CREATE = "POST /wd/hub/session";

  private static final int KEPT_BODY_BYTES = 1 << 20;
  private static final String ONE_PIXEL_PNG =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

  private final MockWebServer server = NoDelayServerSockets.newServer();
  private final Map<String, Function<RecordedRequest, MockResponse>> routes =
      new ConcurrentHashMap<>();
  private final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  private volatile boolean eventStream;
  private volatile boolean sessionIds;

  public MockKobiton() {
    server.setBodyLimit(KEPT_BODY_BYTES);
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            requests.add(request);
            return routes
                .getOrDefault(routeOf(request), unknown -> refusal(404, "No such route"))
                .apply(request);
          }
        });
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    beHealthy();
  }

  /** The API's address, with no final slash. */
  public String url() {
    return "http://127.0.0.1:" + server.getPort();
  }

  /** The variables that point the product here. */
  public Map<String, String> environment() {
    return Map.of("KOBITON_USER", USER, "KOBITON_API_KEY", KEY, "KOBITON_PORTAL", url());
  }

  public MockKobiton on(String route, Function<RecordedRequest, MockResponse> answer) {
    routes.put(route, answer);
    return this;
  }

  public MockKobiton on(String route, MockResponse... answers) {
    AtomicInteger next = new AtomicInteger();
    return on(route, request -> answers[Math.min(next.getAndIncrement(), answers.length - 1)]);
  }

  public MockKobiton on(String route, String... bodies) {
    return on(
        route, Arrays.stream(bodies).map(body -> json(200, body)).toArray(MockResponse[]::new));
  }

  /** A hosted tool's whole results, such as those of {@link #text} and {@link #toolError}. */
  public MockKobiton tool(String name, JsonNode... results) {
    AtomicInteger next = new AtomicInteger();
    return on(
        name,
        request ->
            rpc(request, "result", results[Math.min(next.getAndIncrement(), results.length - 1)]));
  }

  /** How the hosted endpoint answers: as JSON or as events, with or without a session id. */
  public MockKobiton hostedForm(boolean asEventStream, boolean withSessionIds) {
    eventStream = asEventStream;
    sessionIds = withSessionIds;
    return this;
  }

  /** Sets the private devices, each made by {@link #device}. */
  public MockKobiton devices(String... rows) {
    return on(
        "GET /v1/devices",
        "{'privateDevices':[%s],'favoriteDevices':[],'cloudDevices':[]}"
            .formatted(String.join(",", rows)));
  }

  public List<RecordedRequest> requests() {
    return List.copyOf(requests);
  }

  public List<RecordedRequest> requests(String route) {
    return requests.stream().filter(request -> routeOf(request).equals(route)).toList();
  }

  /** The JSON bodies sent to a route; for a hosted tool, its arguments. */
  public List<JsonNode> sent(String route) {
    return requests(route).stream()
        .map(MockKobiton::body)
        .map(body -> body.has("jsonrpc") ? body.at("/params/arguments") : body)
        .toList();
  }

  @Override
  public void close() {
    server.close();
  }

  public static String device(int id, String udid, String name, boolean online, boolean booked) {
    return """
        {'id':%d,'udid':'%s','deviceName':'%s','modelName':'X100','platformName':'Android',
         'platformVersion':'14','isOnline':%b,'isBooked':%b,'isCloud':false,'isFavorite':false,
         'resolution':{'width':1080,'height':2400},'support':{'appiumDisabled':false}}"""
        .formatted(id, udid, name, online, booked);
  }

  /** A session's record on device 501, begun at {@link FakeTime#START}. */
  public static String session(long id, String state) {
    return """
        {'id':%d,'userId':9,'deviceId':501,'state':'%s','type':'AUTOMATION','name':'demo',
         'username':'demo','createdAt':'2026-01-02T03:04:05.000Z',
         'executionData':{'desired':{'deviceName':'Pixel 8','platformName':'Android'}}}"""
        .formatted(id, state);
  }

  public static JsonNode tree(String json) {
    return Json.MAPPER.readTree(json.replace('\'', '"'));
  }

  public static MockResponse json(int status, String body) {
    return new MockResponse.Builder()
        .code(status)
        .setHeader("Content-Type", "application/json")
        .body(body.replace('\'', '"'))
        .build();
  }

  /** The error body of the v2 routes. */
  public static MockResponse refusal(int status, String message) {
    return json(status, "{'error':{'message':'%s','code':%d}}".formatted(message, status));
  }

  /** The hub's proof that it made no session. */
  public static MockResponse notCreated(String message) {
    return json(500, "{'value':{'error':'session not created','message':'%s'}}".formatted(message));
  }

  public static MockResponse created() {
    return json(200, "{'value':{'sessionId':'wd-abc','capabilities':{'kobitonSessionId':9001}}}");
  }

  /** Reads the request and hangs up. */
  public static MockResponse dropped() {
    return new MockResponse.Builder().onResponseStart(new SocketEffect.CloseSocket()).build();
  }

  /** Reads the request and never answers. */
  public static MockResponse stalled() {
    return new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE).build();
  }

  /** A tool's result with this in its first text block. */
  public static ObjectNode text(String payload) {
    ObjectNode result = Json.object();
    result
        .putArray("content")
        .addObject()
        .put("type", "text")
        .put("text", payload.replace('\'', '"'));
    return result;
  }

  public static ObjectNode toolError(String payload) {
    return text(payload).put("isError", true);
  }

  /** The JSON-RPC response to a request; {@code member} is {@code result} or {@code error}. */
  public MockResponse rpc(RecordedRequest request, String member, JsonNode value) {
    ObjectNode response = Json.object().put("jsonrpc", "2.0");
    response.set("id", body(request).path("id")).set(member, value);
    MockResponse.Builder answer = new MockResponse.Builder();
    if (sessionIds) {
      answer.setHeader("Mcp-Session-Id", "mcp-1");
    }
    if (!eventStream) {
      return answer.setHeader("Content-Type", "application/json").body(response.toString()).build();
    }
    String notice = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\",\"params\":{}}";
    String events =
        ": open\r\n\r\ndata: %s\r\n\r\nevent: message\r\nid: 7\r\ndata: %s\r\n\r\n"
            .formatted(notice, Json.pretty(response).strip().replace("\n", "\r\ndata: "));
    return answer.setHeader("Content-Type", "text/event-stream").body(events).build();
  }

  private void beHealthy() {
    String app =
        """
        {'id':70,'name':'Demo','os':'ANDROID','state':'OK','versions':[
          {'id':71,'name':'Demo','version':'1.0','state':'OK','createdAt':'2026-01-02T03:04:05.000Z'}]}""";
    devices(device(501, UDID, "Pixel 8", true, false));
    on(
        "GET /v1/users/me",
        "{'id':9,'username':'demo','email':'demo@example.com','disabled':false}");
    on(
        "POST /v2/apps/upload-url",
        "{'app_path':'users/9/apps/demo-x.apk','url':'%s/storage/demo-x.apk?Signature=a%%2Fb%%3D&Expires=1'}"
            .formatted(url()));
    on("PUT /storage/demo-x.apk", new MockResponse.Builder().build());
    on("POST /v2/apps", "{'app_id':70,'version_id':71}");
    on("GET /v2/apps/parsing-status", "{'app_id':70,'state':'OK'}");
    on("GET /v1/apps", "{'apps':[" + app + "]}");
    on("GET /v1/apps/70", app);
    on("GET /v1/sessions", "{'currentPage':1,'totalPages':1,'data':[]}");
    on("GET /v1/sessions/9001", session(9001, "START"));
    on("DELETE /v1/sessions/9001/terminate", new MockResponse.Builder().build());
    on(CREATE, created());
    on("DELETE /wd/hub/session/wd-abc", "{'value':null}");
    on(
        "GET /wd/hub/session/wd-abc/source",
        "{'value':'<hierarchy width=\\'1080\\' height=\\'2400\\'><android.widget.Button text=\\'Go\\' clickable=\\'true\\' bounds=\\'[0,0][200,100]\\'/></hierarchy>'}");
    on("GET /wd/hub/session/wd-abc/screenshot", "{'value':'" + ONE_PIXEL_PNG + "'}");
    on(
        "GET /wd/hub/session/wd-abc/window/rect",
        "{'value':{'x':0,'y':0,'width':1080,'height':2400}}");
    on("notifications/initialized", new MockResponse.Builder().code(202).build());
    tool(
        "initialize",
        tree(
            "{'protocolVersion':'2025-03-26','capabilities':{'tools':{}},'serverInfo':{'name':'kobiton','version':'1'}}"));
    tool("reserveDevice", text("{'reservation_id':42}"));
    tool("terminateReservation", text("{}"));
    tool("listDevices", text("{'devices':[]}"));
  }

  private static String routeOf(RecordedRequest request) {
    String route = request.getMethod() + " " + request.getUrl().encodedPath();
    if (!route.equals("POST /mcp")) {
      return route;
    }
    JsonNode message = body(request);
    return message.at("/params/name").asString(message.path("method").asString(route));
  }

  private static JsonNode body(RecordedRequest request) {
    return Json.parse(request.getBody() == null ? "" : request.getBody().utf8())
        .orElseGet(Json::object);
  }
}

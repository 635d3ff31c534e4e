package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.imageio.ImageIO;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okio.Buffer;
import tools.jackson.databind.JsonNode;

/**
 * An Appium server on loopback that shows whatever source it is given and accepts every command.
 */
public final class MockHub implements AutoCloseable {
  private static final String SMALL_SCREENSHOT =
      png(new BufferedImage(108, 240, BufferedImage.TYPE_INT_RGB));

  private final MockWebServer server = NoDelayServerSockets.newServer();
  private final Queue<Command> commands = new ConcurrentLinkedQueue<>();
  private final List<Map.Entry<String, Function<Command, MockResponse>>> rules =
      new CopyOnWriteArrayList<>();
  private final AtomicInteger sessions = new AtomicInteger();
  private volatile String source;
  private volatile String screenshot;

  /**
   * A request; {@code route} is its method and its path below the session, such as {@code POST
   * /back}.
   */
  public record Command(String route, JsonNode body, RecordedRequest request) {}

  public MockHub() {
    this(plain -> {});
  }

  /** {@code setUp} gets the server before it starts. */
  public MockHub(Consumer<MockWebServer> setUp) {
    reset();
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return answer(request);
          }
        });
    setUp.accept(server);
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Map<String, String> environment() {
    return Map.of(
        "DEVICE_DRIVE_PROVIDERS",
        "webdriver",
        "DEVICE_DRIVE_WEBDRIVER_URL",
        server.url("/").scheme() + "://127.0.0.1:" + server.getPort());
  }

  /** Forgets the rules and the commands so far. */
  public void reset() {
    rules.clear();
    commands.clear();
    source = android(node("Button", "text='Pay' content-desc='Pay' clickable='true'", 100, 300));
    screenshot = SMALL_SCREENSHOT;
  }

  public MockHub shows(String newSource) {
    source = newSource;
    return this;
  }

  public MockHub screenshot(BufferedImage image) {
    screenshot = png(image);
    return this;
  }

  /** Answers the routes that match this pattern; a later rule wins. */
  public MockHub on(String route, Function<Command, MockResponse> answer) {
    rules.add(0, Map.entry(route, answer));
    return this;
  }

  public MockHub on(String route, MockResponse answer) {
    return on(route, command -> answer);
  }

  /** Shows another source once a matching command arrives. */
  public MockHub after(String route, String newSource) {
    return on(
        route,
        command -> {
          source = newSource;
          return value(null);
        });
  }

  /** Shows a new line whenever text is sent to an Android field, as an app that took it would. */
  public MockHub reactsToText() {
    String end = "</android.widget.FrameLayout></hierarchy>";
    return on(
        "POST /element/7/value",
        command -> {
          source = source.replace(end, node("TextView", "text='Edited'", 2200, 2300) + end);
          return value(null);
        });
  }

  public List<Command> commands(String route) {
    return commands.stream().filter(command -> command.route().matches(route)).toList();
  }

  /** The routes of everything that could have changed the device. */
  public List<String> actions() {
    return commands("POST (?!/session$|/elements?$|/element/active$|/appium/settings$|/se/log$).*")
        .stream()
        .map(Command::route)
        .toList();
  }

  @Override
  public void close() {
    server.close();
  }

  public static MockResponse value(Object value) {
    Buffer body = new Buffer();
    Json.MAPPER.writeValue(body.outputStream(), Json.object().putPOJO("value", value));
    return new MockResponse.Builder()
        .addHeader("Content-Type", "application/json")
        .body(body)
        .build();
  }

  public static MockResponse error(int status, String error) {
    return MockKobiton.json(
        status, Json.compact(Map.of("value", Map.of("error", error, "message", error))));
  }

  /** A synthetic UiAutomator2 source of 1080 by 2400. */
  public static String android(String... nodes) {
    return "<hierarchy rotation='0' width='1080' height='2400'>"
        + "<android.widget.FrameLayout class='android.widget.FrameLayout' package='app' enabled='true' bounds='[0,0][1080,2400]'>"
        + String.join("", nodes)
        + "</android.widget.FrameLayout></hierarchy>";
  }

  public static String node(String widget, String attributes, int top, int bottom) {
    return "<android.widget.%s class='android.widget.%1$s' package='app' %s%s bounds='[40,%d][1040,%d]'/>"
        .formatted(
            widget,
            attributes,
            attributes.contains("enabled=") ? "" : " enabled='true'",
            top,
            bottom);
  }

  private MockResponse answer(RecordedRequest request) {
    String path = request.getUrl().encodedPath().replaceFirst("^/session/[^/]+", "");
    JsonNode body =
        Json.parse(request.getBody() == null ? "" : request.getBody().utf8())
            .orElseGet(Json::object);
    Command command = new Command((request.getMethod() + " " + path).strip(), body, request);
    commands.add(command);
    return rules.stream()
        .filter(rule -> command.route().matches(rule.getKey()))
        .findFirst()
        .map(rule -> rule.getValue().apply(command))
        .orElseGet(() -> byDefault(command));
  }

  private MockResponse byDefault(Command command) {
    return switch (command.route()) {
      case "GET /status" -> value(Map.of("ready", true));
      case "POST /session" ->
          value(Map.of("sessionId", "s" + sessions.incrementAndGet(), "capabilities", Map.of()));
      case "GET /source" -> value(source);
      case "GET /screenshot" -> value(screenshot);
      case "GET /window/rect" -> value(Map.of("width", 1080, "height", 2400));
      case "POST /element", "GET /element/active" ->
          value(Map.of("element-6066-11e4-a52e-4f735466cecf", "7"));
      case "POST /element/active" -> error(404, "unknown command");
      default -> value(null);
    };
  }

  public static String png(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}

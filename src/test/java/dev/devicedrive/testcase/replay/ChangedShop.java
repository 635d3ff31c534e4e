package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.DrawnScreen;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import mockwebserver3.MockResponse;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import tools.jackson.databind.JsonNode;

/**
 * A server whose Android phone runs the sandbox's shop with one change. The server reaches it
 * through a proxy, as it would any Appium, and the proxy adds what the shop's rules cannot do.
 */
final class ChangedShop implements AutoCloseable {
  private static final String NOT_RESPONDING =
      android(
              node("TextView", "text='Trail Shop is not responding'", 900, 1000),
              node(
                  "Button",
                  "text='Close app' clickable='true' resource-id='android:id/aerr_close'",
                  1000,
                  1100),
              node(
                  "Button",
                  "text='Wait' clickable='true' resource-id='android:id/aerr_wait'",
                  1100,
                  1200))
          .replace("package='app'", "package='android'");

  final InProcessServer server;
  private final MockHub proxy = new MockHub();
  private final OkHttpClient http = new OkHttpClient();
  private final Sandbox sandbox;
  private final Map<String, MockResponse> pictures = new HashMap<>();
  private Change change = Change.NONE;
  private volatile Shop shop = Shop.load(1);
  private boolean listsProducts;
  private boolean frozen;

  /**
   * One change to the shop.
   *
   * @param flow the flow that a break touches
   * @param step the step of that flow at which it must fail
   * @param shop a patch on the shop's description
   * @param swap two products, each of which the list shows under the other's name
   * @param freezesAt a text of the screen at which the app stops responding for good
   */
  record Change(
      String name,
      String flow,
      int step,
      String error,
      JsonNode shop,
      List<String> swap,
      String freezesAt) {
    static final Change NONE = new Change("none", "", 0, "", Json.object(), null, null);

    @Override
    public String toString() {
      return name;
    }
  }

  /** With {@code slow}, the source takes as long as an iPhone's, and screenshots show it. */
  ChangedShop(Path scratch, boolean slow) {
    server =
        InProcessServer.in(scratch)
            .env(proxy.environment())
            .env("DEVICE_DRIVE_SECRET_PASSWORD", Shopping.PASSWORD)
            .startInProcess();
    sandbox = Sandbox.start(DefaultSandbox.options(), server.time(), build -> shop);
    proxy.on(
        "(?!GET /screenshot).*",
        command -> {
          MockResponse reply = forward(command);
          if (slow && command.route().equals("GET /source")) {
            server.time().sleep(Duration.ofMillis(1500));
          }
          return reply;
        });
    if (slow) {
      proxy.on("GET /screenshot", this::screenshot);
    }
  }

  int sourceReads() {
    return proxy.commands("GET /source").size();
  }

  synchronized void apply(Change next) {
    frozen = false;
    change = next;
    shop = Shop.patched(Objects.requireNonNullElse(next.shop(), Json.object()));
  }

  List<String> openSessions() {
    return sandbox.openSessions();
  }

  @Override
  public void close() {
    server.close();
    proxy.close();
    sandbox.close();
  }

  private synchronized MockResponse forward(MockHub.Command command) {
    Reply reply =
        command.route().equals("GET /source")
            ? source(command)
            : send(command, command.request().getTarget());
    return new MockResponse.Builder().code(reply.status()).body(swapped(reply.body())).build();
  }

  private synchronized Reply source(MockHub.Command command) {
    Reply reply = send(command, command.request().getTarget().replace("/screenshot", "/source"));
    listsProducts = reply.body().contains("product_list");
    frozen |= change.freezesAt() != null && reply.body().contains(change.freezesAt());
    return frozen ? new Reply(200, Json.compact(Map.of("value", NOT_RESPONDING))) : reply;
  }

  /** The sandbox's own painting would take most of the test's time. */
  private synchronized MockResponse screenshot(MockHub.Command command) {
    server.time().sleep(Duration.ofMillis(250));
    return pictures.computeIfAbsent(swapped(source(command).body()), ChangedShop::drawn);
  }

  private static MockResponse drawn(String sourceReply) {
    String source = Json.MAPPER.readTree(sourceReply).path("value").asString();
    return MockHub.value(MockHub.png(DrawnScreen.of(source, 4)));
  }

  private record Reply(int status, String body) {}

  private Reply send(MockHub.Command command, String path) {
    String method = command.request().getMethod();
    RequestBody body = RequestBody.create(swapped(Json.compact(command.body())), null);
    Request request =
        new Request.Builder()
            .url(sandbox.baseUrl() + path)
            .method(method, method.equals("GET") ? null : body)
            .build();
    try (Response reply = http.newCall(request).execute()) {
      return new Reply(reply.code(), reply.body().string());
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private String swapped(String text) {
    List<String> names = change.swap();
    return names == null || !listsProducts
        ? text
        : Pattern.compile(String.join("|", names))
            .matcher(text)
            .replaceAll(name -> names.get(1 - names.indexOf(name.group())));
  }
}

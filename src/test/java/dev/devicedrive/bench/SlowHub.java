package dev.devicedrive.bench;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.testing.MockHub;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import mockwebserver3.MockResponse;

/** Stands in front of a hub, and makes each command take as long as on a real phone. */
final class SlowHub implements AutoCloseable {
  private static final String BLACK =
      MockHub.png(new BufferedImage(1080, 2400, BufferedImage.TYPE_BYTE_BINARY));

  private final MockHub front = new MockHub();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String hubUrl;
  private volatile boolean protectsScreen;

  SlowHub(Map<String, String> hubEnvironment) {
    hubUrl = hubEnvironment.get("DEVICE_DRIVE_WEBDRIVER_URL").replaceFirst("/$", "");
    front.on(".*", this::forward);
  }

  Map<String, String> environment() {
    return front.environment();
  }

  /** Black screenshots, as a banking app gives, leave the server only the source to go by. */
  void protectScreen(boolean protect) {
    protectsScreen = protect;
  }

  int sourceReads() {
    return front.commands("GET /source").size();
  }

  @Override
  public void close() {
    front.close();
  }

  private MockResponse forward(MockHub.Command command) {
    boolean screenshot = command.route().equals("GET /screenshot");
    Deadline done =
        Deadline.after(
            Time.SYSTEM,
            Duration.ofMillis(
                screenshot ? 250 : command.route().equals("GET /source") ? 1500 : 100));
    MockResponse reply = screenshot && protectsScreen ? MockHub.value(BLACK) : send(command);
    Time.SYSTEM.sleep(done.left());
    return reply;
  }

  private MockResponse send(MockHub.Command command) {
    String method = command.request().getMethod();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(hubUrl + command.request().getTarget()))
            .header("Content-Type", "application/json")
            .method(
                method,
                method.equals("POST")
                    ? HttpRequest.BodyPublishers.ofString(Json.compact(command.body()))
                    : HttpRequest.BodyPublishers.noBody())
            .build();
    try {
      HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
      return new MockResponse.Builder().code(reply.statusCode()).body(reply.body()).build();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}

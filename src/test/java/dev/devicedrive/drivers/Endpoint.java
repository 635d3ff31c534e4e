package dev.devicedrive.drivers;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** Plain WebDriver HTTP below a URL. Each call returns the reply's {@code value}. */
record Endpoint(String url) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** A reply with an error, whose message starts with the status and the W3C code. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refused(int status, JsonNode value) {
      super(
          "%d %s: %s"
              .formatted(status, value.path("error").asString(), value.path("message").asString()));
    }
  }

  static Endpoint onLoopback(int port) {
    return new Endpoint("http://127.0.0.1:" + port);
  }

  Endpoint below(String path) {
    return new Endpoint(url + path);
  }

  JsonNode get(String path) {
    return send("GET", path, BodyPublishers.noBody());
  }

  JsonNode post(String path, Object body) {
    return send("POST", path, BodyPublishers.ofString(Json.compact(body)));
  }

  JsonNode delete(String path) {
    return send("DELETE", path, BodyPublishers.noBody());
  }

  private JsonNode send(String method, String path, BodyPublisher body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, body)
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(2))
            .build();
    try {
      HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
      JsonNode value = Json.MAPPER.readTree(response.body()).path("value");
      if (response.statusCode() != 200) {
        throw new Refused(response.statusCode(), value);
      }
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }
}

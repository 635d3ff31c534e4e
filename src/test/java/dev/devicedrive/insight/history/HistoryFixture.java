package dev.devicedrive.insight.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import tools.jackson.databind.JsonNode;

/**
 * A sandbox that outlives the servers which use it as their Kobiton, and a user's own script on its
 * hub. Its records lag and its devices cool down for longer than any test, until {@link #catchUp}.
 */
public final class HistoryFixture implements AutoCloseable {
  private static final Duration LAG = Duration.ofMinutes(4);

  private final AtomicLong ahead = new AtomicLong();
  private final AtomicInteger devices = new AtomicInteger(1);
  private final OkHttpClient client = new OkHttpClient.Builder().readTimeout(LAG).build();
  private final Sandbox sandbox;

  public HistoryFixture() {
    Map<String, String> settings =
        Map.of(
            "DEVICE_DRIVE_SANDBOX_DEVICES", "40",
            "DEVICE_DRIVE_SANDBOX_OFFLINE", "sandbox-android-40",
            "DEVICE_DRIVE_SANDBOX_READY_MS", "0",
            "DEVICE_DRIVE_SANDBOX_PARSE_MS", "0",
            "DEVICE_DRIVE_SANDBOX_COOLDOWN_MS", "300000",
            "DEVICE_DRIVE_SANDBOX_LAG_MS", Long.toString(LAG.toMillis()));
    sandbox =
        Sandbox.start(
            DefaultSandbox.options(settings),
            new Time() {
              @Override
              public Instant now() {
                return Instant.now().plusMillis(ahead.get());
              }

              @Override
              public void sleep(Duration duration) {
                Time.SYSTEM.sleep(duration);
              }
            });
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public Launch launch(Path scratch) {
    return ServerProcess.in(scratch)
        .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
        .env("KOBITON_USER", sandbox.user())
        .env("KOBITON_API_KEY", sandbox.key())
        .env("KOBITON_PORTAL", sandbox.baseUrl());
  }

  /** An Android phone that no other test has used. */
  public String device() {
    return "sandbox-android-" + devices.incrementAndGet();
  }

  /** Moves the sandbox's clock on, until ended sessions have their state, video and log. */
  public void catchUp() {
    ahead.addAndGet(LAG.multipliedBy(2).toMillis());
  }

  /** Opens a session on the hub, past the product. */
  public Script script(String udid) {
    JsonNode made =
        send(
            "POST",
            "/wd/hub/session",
            "{'capabilities':{'alwaysMatch':{'appium:udid':'%s','kobiton:sessionName':'Nightly run'}}}"
                .formatted(udid));
    assertThat(made.at("/value/sessionId").isString()).as("%s", made).isTrue();
    return new Script(
        this,
        "/wd/hub/session/" + made.at("/value/sessionId").asString(),
        made.at("/value/capabilities/kobitonSessionId").asLong());
  }

  /** A session that is not the product's. */
  public record Script(HistoryFixture on, String path, long number) {
    public Script post(String command, String body) {
      on.send("POST", path + command, body);
      return this;
    }

    public Script find(String label) {
      return post("/element", "{'using':'accessibility id','value':'%s'}".formatted(label));
    }

    public Script quit() {
      on.send("DELETE", path, "{}");
      return this;
    }
  }

  public JsonNode send(String method, String path, String body) {
    RequestBody json =
        RequestBody.create(body.replace('\'', '"'), MediaType.get("application/json"));
    Request request =
        new Request.Builder().url(sandbox.baseUrl() + path).method(method, json).build();
    try (Response response = client.newCall(request).execute()) {
      return Json.MAPPER.readTree(response.body().string());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    sandbox.close();
    client.connectionPool().evictAll();
  }
}

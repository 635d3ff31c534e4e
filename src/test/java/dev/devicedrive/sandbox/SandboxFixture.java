package dev.devicedrive.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.FakeTime;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/** A sandbox on a fake clock, and plain HTTP to it. JSON in strings may use single quotes. */
final class SandboxFixture implements AfterEachCallback {
  private static final OkHttpClient HTTP =
      new OkHttpClient.Builder()
          .readTimeout(Duration.ofMinutes(2))
          .retryOnConnectionFailure(false)
          .build();

  record Answer(int status, String text, String retryAfter) {
    JsonNode json() {
      return Json.parse(text).orElseThrow();
    }

    /** The text at a JSON pointer. */
    String at(String pointer) {
      return Json.text(json().at(pointer)).orElse("");
    }
  }

  final FakeTime time = new FakeTime();
  private Sandbox sandbox;
  private String authorization;

  /** Options from pairs of a variable's name, without its prefix, and its value. */
  static SandboxOptions options(String... pairs) {
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      variables.put("DEVICE_DRIVE_SANDBOX_" + pairs[i], pairs[i + 1]);
    }
    return SandboxOptions.from(new Settings(variables, Path.of("")));
  }

  void start(String... pairs) {
    afterEach(null);
    sandbox = Sandbox.start(options(pairs), time);
  }

  Sandbox sandbox() {
    if (sandbox == null) {
      start();
    }
    return sandbox;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (sandbox != null) {
      sandbox.close();
    }
  }

  void signIn(String user, String key) {
    authorization = Credentials.basic(user, key);
  }

  void pass(long millis) {
    time.sleep(Duration.ofMillis(millis));
  }

  Answer get(String path) {
    return send("GET", path, null);
  }

  Answer post(String path, String json) {
    return send("POST", path, body(json.replace('\'', '"')));
  }

  Answer delete(String path) {
    return send("DELETE", path, null);
  }

  static RequestBody body(String text) {
    return RequestBody.create(text.getBytes(UTF_8));
  }

  Answer send(String method, String path, RequestBody body) {
    try (Response response = call(method, path, body)) {
      return new Answer(response.code(), response.body().string(), response.header("Retry-After"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Response call(String method, String path, RequestBody body) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(path.startsWith("/") ? sandbox().baseUrl() + path : path)
            .method(method, body);
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    return HTTP.newCall(request.build()).execute();
  }

  /** The payload of a hosted tool. */
  JsonNode tool(String name, String arguments) {
    String call =
        "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'%s','arguments':{'userIntent':'test',%s}}}";
    return Json.parse(post("/mcp", call.formatted(name, arguments)).at("/result/content/0/text"))
        .orElseThrow();
  }

  Answer newSession(String udid, String more) {
    return post(
        "/wd/hub/session",
        "{'capabilities':{'alwaysMatch':{'appium:udid':'%s'%s}}}"
            .formatted(udid, more.isEmpty() ? "" : "," + more));
  }

  Driver open(String udid) {
    return open(udid, "");
  }

  Driver open(String udid, String more) {
    Answer created = newSession(udid, more);
    assertThat(created.status()).as(created.text()).isEqualTo(200);
    return new Driver(
        this, created.at("/value/sessionId"), created.at("/value/capabilities/kobitonSessionId"));
  }

  static Map<String, String> unzip(byte[] bytes) throws IOException {
    Map<String, String> entries = new TreeMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
      }
    }
    return entries;
  }
}

package dev.devicedrive.insight.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import mockwebserver3.MockResponse;
import tools.jackson.databind.JsonNode;

/** A server with a session on a mock Appium, whose {@code mobile:} commands a test answers. */
final class MockPhone implements AutoCloseable {
  static final String SECRET = "hunter2-hunter2";

  private final MockHub hub = new MockHub();
  private final Map<String, Function<JsonNode, MockResponse>> commands = new ConcurrentHashMap<>();
  private final ServerClient server;

  MockPhone(Path scratch, String platform) {
    server =
        ServerProcess.in(scratch)
            .env(hub.environment())
            .env("DEVICE_DRIVE_SECRET_PASSWORD", SECRET)
            .startInProcess();
    server
        .call(
            "startSession",
            Map.of("platformName", platform, "capabilities", Map.of("appium:udid", "R5")))
        .ok();
  }

  ServerClient server() {
    return server;
  }

  MockHub hub() {
    return hub;
  }

  /** Back to a server that has no {@code mobile:} command and refuses the shell. */
  void reset() {
    hub.reset();
    commands.clear();
    on("shell", args -> fault("Potentially insecure feature 'adb_shell' has not been enabled."));
    hub.on("POST /appium/device/.*", MockHub.error(404, "unknown command"));
    hub.on(
        "POST /execute/sync",
        request ->
            commands
                .getOrDefault(
                    request.body().path("script").asString(),
                    args -> MockHub.error(405, "unknown method"))
                .apply(request.body().at("/args/0")));
  }

  void on(String command, Function<JsonNode, MockResponse> answer) {
    commands.put("mobile: " + command, answer);
  }

  /** Answers with this JSON, written with single quotes. */
  void answers(String command, String json) {
    on(command, args -> MockHub.value(Json.MAPPER.readTree(json.replace('\'', '"'))));
  }

  /** Answers the shell by the line that adb would make of the command and its arguments. */
  void shell(Function<String, MockResponse> answer) {
    on(
        "shell",
        args ->
            answer.apply(
                args.path("args")
                    .valueStream()
                    .map(JsonNode::asString)
                    .collect(Collectors.joining(" ", args.path("command").asString() + " ", ""))));
  }

  List<String> pulled() {
    return hub.commands("POST /execute/sync").stream()
        .flatMap(request -> Json.text(request.body().at("/args/0/remotePath")).stream())
        .toList();
  }

  static MockResponse fault(String message) {
    return MockKobiton.json(
        500, Json.compact(Map.of("value", Map.of("error", "unknown error", "message", message))));
  }

  static MockResponse base64(byte[] bytes) {
    return MockHub.value(Base64.getEncoder().encodeToString(bytes));
  }

  /**
   * A zip whose entries each hold this many zero bytes; a name that ends in a slash is a folder.
   */
  static byte[] zip(int bytesEach, List<String> names) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes, UTF_8)) {
      zip.setLevel(1);
      for (String name : names) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2031, 12, 24, 18, 30));
        zip.putNextEntry(entry);
        zip.write(new byte[name.endsWith("/") ? 0 : bytesEach]);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    try (hub) {
      server.close();
    }
  }
}

package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.CREATE;
import static dev.devicedrive.testing.MockKobiton.KEY;
import static dev.devicedrive.testing.MockKobiton.created;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.notCreated;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static dev.devicedrive.testing.MockKobiton.toolError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import okhttp3.Credentials;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real server in front of the mock Kobiton. */
@Order(1)
class KobitonStdioTest {
  private static final String DEVICE = "{'udid':'FAKE0001'}";
  private static final String DONE = "{'status':'done','reason':'Seen'}";

  @AutoClose private final MockKobiton kobiton = new MockKobiton();
  @TempDir Path scratch;

  @Test
  void oneServerWaitsOutTheDelaysThatAnotherCaused() {
    String parsing = "{'app_id':null,'state':'PARSING'}";
    kobiton.on("GET /v2/apps/parsing-status", parsing, parsing, "{'app_id':70,'state':'OK'}");
    kobiton
        .on("POST /v2/apps", "{'app_id':null,'version_id':71}")
        .on(CREATE, notCreated("device_unavailable"), created());
    try (ServerClient first = launch().startInRealTime();
        ServerClient second = launch().startInRealTime()) {
      assertThat(first.call("confirmAppUpload", "{'appPath':'p','filename':'a.apk'}").json())
          .isEqualTo(MockKobiton.tree("{'appId':null,'versionId':71,'state':'PARSING'}"));
      assertThat(first.call("reserveDevice", DEVICE).ok().json().has("simulated")).isFalse();

      int start = second.send("startSession", "{'udid':'FAKE0001','app':'kobiton-store:v71'}");

      assertThat(second.await(start).ok().field("kobitonSessionId")).isEqualTo("9001");
      assertThat(second.progress(start).toString()).contains("parse the app", "to be ready");
      assertThat(kobiton.requests("GET /v1/devices"))
          .as("once to reserve, once to start")
          .hasSize(2);
      second.call("control", DONE).ok();
      assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    }
  }

  @Test
  void twoServersWriteOneLedgerAndLoseNothing() throws IOException {
    kobiton.on(
        "POST /v2/apps",
        request -> json(200, "{'version_id':%d}".formatted(request.getConnectionIndex() + 1)));
    try (ServerProcess first = launch().start();
        ServerProcess second = launch().start()) {
      List<ServerProcess> servers = List.of(first, second);
      List<Integer> calls =
          IntStream.range(0, 20)
              .mapToObj(
                  n ->
                      servers
                          .get(n % 2)
                          .send(
                              "confirmAppUpload", Map.of("appPath", "p" + n, "filename", "a.apk")))
              .toList();
      IntStream.range(0, 20).forEach(n -> servers.get(n % 2).await(calls.get(n)).ok());

      String ledger = Files.readString(first.workspace().resolve(".kobiton/ledger/kobiton.json"));
      assertThat(MockKobiton.tree(ledger).findValues("parsedAt")).hasSize(20);
    }
  }

  @Test
  void aSessionThatArrivesAfterItsCallWasCancelledIsEnded() throws Exception {
    CompletableFuture<Boolean> asked = new CompletableFuture<>();
    CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    kobiton.on(
        CREATE,
        request -> {
          asked.complete(true);
          cancelled.join();
          return created();
        });
    kobiton.on(
        "DELETE /wd/hub/session/wd-abc",
        request -> {
          ended.complete(true);
          return json(200, "{'value':null}");
        });
    try (ServerClient server = launch().startInRealTime()) {
      int start = server.send("startSession", DEVICE);
      asked.get(2, TimeUnit.MINUTES);
      server.cancel(start);
      server.request("ping", "{}");
      cancelled.complete(true);

      assertThat(ended.get(2, TimeUnit.MINUTES)).isTrue();
      assertThat(kobiton.requests(CREATE)).hasSize(1);
    }
  }

  @Test
  void uploadsAGigabyteInASmallHeap() throws IOException {
    // Only Java's optimizing compiler hashes with the processor's own instructions.
    try (ServerProcess server = launch().jvm("-Xmx128m", "-XX:TieredStopAtLevel=4").start()) {
      Path apk = apkAfter(1L << 30, server.workspace().resolve("big.apk"));

      int upload = server.send("uploadAppToStore", "{'path':'big.apk'}");

      server.await(upload).ok();
      assertThat(kobiton.requests("PUT /storage/demo-x.apk").get(0).getBodySize())
          .isEqualTo(Files.size(apk));
      assertThat(server.progress(upload).toString()).contains("Uploading big.apk");
    }
  }

  @Test
  void theKeyReachesNoOutputAndNoFileEvenWhenKobitonEchoesIt() throws IOException {
    String token = Credentials.basic("demo", KEY, UTF_8).substring("Basic ".length());
    String[] forms = {KEY, token, URLEncoder.encode(KEY, UTF_8)};
    String echo = "Saw " + String.join(" and ", forms);
    kobiton
        .on("GET /v1/apps", refusal(400, echo))
        .on("GET /v1/apps/70", json(502, "<html>" + echo));
    kobiton.tool("reserveDevice", toolError(echo));
    kobiton.on(
        CREATE,
        notCreated(echo),
        json(200, "{'value':{'sessionId':'wd-abc','capabilities':{'note':'%s'}}}".formatted(echo)));
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "kobiton");
    Files.writeString(
        Files.createDirectories(launch.home().resolve(".kobiton")).resolve(".credentials"),
        "KOBITON_USER=demo\nKOBITON_API_KEY=" + KEY + "\nKOBITON_PORTAL=" + kobiton.url());

    try (ServerProcess server = launch.start()) {
      apkAfter(0, server.workspace().resolve("a.apk"));
      for (ToolResult echoed :
          List.of(
              server.call("listApps"),
              server.call("getApp", "{'appId':70}"),
              server.call("reserveDevice", DEVICE),
              server.call("startSession", DEVICE))) {
        assertThat(echoed.field("message")).contains("Saw ••• and ••• and •••");
      }
      server.call("startSession", "{'udid':'FAKE0001','app':'a.apk'}").ok();
      server.call("control", DONE).ok();
      server.closeStdin().awaitExit();

      assertThat(server.stdout() + server.stderr() + launch.run("doctor")).doesNotContain(forms);
    }
    assertThat(kobiton.requests("PUT /storage/demo-x.apk").get(0).getHeaders().get("Authorization"))
        .isNull();
    try (Stream<Path> walk = Files.walk(launch.workspace())) {
      List<Path> files = walk.filter(Files::isRegularFile).toList();
      assertThat(files.toString()).contains("kobiton.json", "caps.json");
      for (Path file : files) {
        assertThat(Files.readString(file, ISO_8859_1)).as(file.toString()).doesNotContain(forms);
      }
    }
  }

  @Test
  void withNoCloudTheToolsSayWhatToDoInstead() {
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "webdriver");
    try (ServerClient server =
        launch.env("DEVICE_DRIVE_WEBDRIVER_URL", kobiton.url() + "/wd/hub").startInRealTime()) {
      Map.of(
              "listApps",
              "{}",
              "reserveDevice",
              DEVICE,
              "terminateReservation",
              "{'reservationId':1}")
          .forEach(
              (tool, arguments) -> {
                ToolResult result = server.call(tool, arguments);
                assertThat(result.error()).isEqualTo("UNSUPPORTED");
                assertThat(result.field("next")).containsAnyOf("startSession", "control");
              });
    }
  }

  @Test
  void absentCredentialsYieldToTheSandboxAndBrokenOnesDoNot() throws IOException {
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "kobiton,sandbox");
    try (ServerClient server = launch.env("KOBITON_PORTAL", kobiton.url()).startInRealTime()) {
      assertThat(server.call("listApps").ok().field("simulated")).isEqualTo("true");

      Files.writeString(
          Files.createDirectories(launch.home().resolve(".kobiton")).resolve(".credentials"), "?");

      assertThat(server.call("listApps").error()).isEqualTo("NO_CREDENTIALS");
    }
  }

  private Launch launch() {
    return ServerProcess.in(scratch)
        .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
        .env(kobiton.environment());
  }

  /** An archive behind a hole, which a zip reader skips and which takes no room on disk. */
  private static Path apkAfter(long holeBytes, Path file) throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(holeBytes);
    }
    try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream(file.toFile(), true))) {
      zip.putNextEntry(new ZipEntry("AndroidManifest.xml"));
    }
    return file;
  }
}

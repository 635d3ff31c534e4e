package dev.devicedrive.insight.triage;

import static dev.devicedrive.testing.MockKobiton.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import mockwebserver3.MockResponse;
import okio.Buffer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Records that the sandbox never makes: sessions that die at birth, and other shapes of log. */
class CloudRecordsTest {
  private static final String WORKED = "{'data':{'method':'POST','path':'/back'}}";
  private static final String LOG_REFUSED =
      """
      2026-01-02 03:04:06:000 [HTTP] --> POST /wd/hub/session/a1/se/log {"type":"logcat"}
      2026-01-02 03:04:06:004 [HTTP] <-- POST /wd/hub/session/a1/se/log 404 4 ms - 211
      """;

  private static MockKobiton kobiton;
  private static ServerClient server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    kobiton = new MockKobiton();
    server =
        ServerProcess.in(scratch)
            .env(kobiton.environment())
            .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
            .startInProcess();
  }

  @AfterAll
  static void stop() {
    server.close();
    kobiton.close();
  }

  @Test
  void anAppStillParsingExplainsARefusedStartAndASessionThatDiedAtBirth() {
    kobiton.on("GET /v2/apps/parsing-status", refusal(403, "No"));
    Path app = SampleApps.write(server.workspace().resolve("new.apk"), SampleApps.Build.ONE);
    String appPath = server.call("uploadAppToStore", Map.of("path", app + "")).field("appPath");
    server.call("confirmAppUpload", Map.of("appPath", appPath, "filename", "new.apk")).ok();
    kobiton.on(MockKobiton.CREATE, MockKobiton.notCreated("The app is still being parsed"));
    String start =
        server
            .call("startSession", Map.of("udid", MockKobiton.UDID, "app", "kobiton-store:v71"))
            .field("startId");
    String execution = "'executionData':{'desired':{'appium:app':'kobiton-store:v71'}}";
    record(1, "ERROR", execution, "");
    record(2, "ERROR", execution, WORKED);

    assertThat(cause(start)).isEqualTo("parser_race");
    assertThat(cause(1)).isEqualTo("parser_race");
    assertThat(triage(1).toString()).contains("Version 71", "new.apk");
    assertThat(cause(2)).isEqualTo("inconclusive");
  }

  @Test
  void aCooldownExplainsOnlyASessionThatDiedAtBirthOnThatDevice() {
    server.call("terminateSession", "{'sessionId':9001}").ok();
    record(3, "ERROR", "'deviceId':501", "");
    record(4, "ERROR", "'deviceId':502", "");
    record(5, "COMPLETE", "'deviceId':501", "");

    assertThat(cause(3)).isEqualTo("cooldown_collision");
    assertThat(cause(4)).isEqualTo("inconclusive");
    assertThat(triage(4).path("evidence").toString()).contains("ERROR");
    assertThat(cause(5)).isEqualTo("inconclusive");
  }

  @Test
  void anotherVersionThanAskedForMattersOnlyInASessionThatFailed() {
    String execution =
        "'executionData':{'desired':{'appium:platformVersion':'%s'},'actual':{'platformVersion':'17.5'}}";
    record(6, "FAILED", execution.formatted("1"), WORKED);
    record(7, "FAILED", execution.formatted("17"), WORKED);
    record(8, "PASSED", execution.formatted("1"), WORKED);

    assertThat(cause(6)).isEqualTo("capability_mismatch");
    assertThat(cause(7)).isEqualTo("inconclusive");
    assertThat(cause(8)).isEqualTo("inconclusive");
  }

  @Test
  void theMissesOfAWaitThatEndedWellAreNoScriptError() {
    String find = "{'id':%d,'data':{'method':'POST','path':'/element','body':'Pay'%s}}";
    String miss = find.formatted(1, ",'error':'no such element'");
    record(9, "FAILED", "'name':'x'", miss + "," + find.formatted(2, ""));
    record(10, "FAILED", "'name':'x'", miss);

    assertThat(cause(9)).isEqualTo("inconclusive");
    assertThat(cause(10)).isEqualTo("script_error");
  }

  @Test
  void theServersLogStandsInForCommandsThatCannotBeRead() throws IOException {
    logged(11, "logs/appium.log", LOG_REFUSED);

    JsonNode verdict = triage(11);

    assertThat(verdict.path("cause").asString()).isEqualTo("log_endpoint_mismatch");
    assertThat(verdict.at("/evidence/0/source").asString()).isEqualTo("logs/appium.log, line 2");
    assertThat(verdict.at("/errors/0/source").asString()).isEqualTo("commands");
  }

  @Test
  void theSameLinesFromTheAppAreNoEvidence() throws IOException {
    logged(12, "device.log", LOG_REFUSED);
    logged(13, "appium.log", LOG_REFUSED.replace("[HTTP]", "[Logcat] I Shop: [HTTP]"));

    assertThat(cause(12)).isEqualTo("inconclusive");
    assertThat(cause(13)).isEqualTo("inconclusive");
  }

  private static void logged(int id, String file, String text) throws IOException {
    Buffer bytes = new Buffer();
    try (ZipOutputStream zip = new ZipOutputStream(bytes.outputStream())) {
      zip.putNextEntry(new ZipEntry(file));
      zip.write(text.getBytes(UTF_8));
    }
    kobiton.on("GET /storage/" + id, new MockResponse.Builder().body(bytes).build());
    String link = "'log':{'downloadUrl':'%s/storage/%d'}".formatted(kobiton.url(), id);
    record(id, "FAILED", link, "{'id':1,'data':{'unknown':'shape'}}");
  }

  private static void record(int id, String state, String fields, String commands) {
    kobiton.on(
        "GET /v1/sessions/" + id,
        "{'id':%d,'state':'%s','createdAt':'%s',%s}".formatted(id, state, FakeTime.START, fields));
    kobiton.on(
        "GET /v1/sessions/" + id + "/commands", "{'totalPages':1,'data':[%s]}".formatted(commands));
  }

  private static JsonNode triage(Object id) {
    return server.call("triageSession", Map.of("sessionId", id)).ok().json();
  }

  private static String cause(Object id) {
    return triage(id).path("cause").asString();
  }
}

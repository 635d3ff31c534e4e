package dev.devicedrive.insight.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.insight.history.HistoryFixture;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Provokes each failure on the sandbox, and asks for its cause over stdio. */
class DiagnosisTest {
  private static final String MISS = "{'action':'tap','target':'No such button'}";
  private static final String TYPE = "{'action':'type','target':'Email','text':'ada@example.com'}";
  private static final String ASK_FOR_LOG =
      "{'action':'raw','method':'POST','path':'/se/log','body':{'type':'logcat'}}";
  private static final String BAIT =
      "FAILURE_PARSING device_unavailable cooldown Unsupported URI: /se/log no such element"
          + "\\n--> POST /se/log {}\\n<-- unknown command: Unsupported URI: /se/log";

  private static HistoryFixture cloud;
  private static ServerClient server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    cloud = new HistoryFixture();
    server = cloud.launch(scratch).startInRealTime();
  }

  @AfterAll
  static void stop() {
    server.close();
    cloud.close();
  }

  @Test
  void anAppThatFailsParsingIsAParserRace() {
    Path app = SampleApps.write(server.workspace().resolve("bad.apk"), SampleApps.Build.UNPARSABLE);
    String id = failedStart(Map.of("udid", cloud.device(), "app", app.toString()));

    assertThat(evidence(id, "parser_race")).contains(id, "bad.apk", "FAILURE_PARSING", "ledger");
  }

  @Test
  void aStartSoonAfterATerminationIsACooldownCollision() {
    String udid = cloud.device();
    long terminated = cloud.script(udid).number();
    server.call("terminateSession", Map.of("sessionId", terminated)).ok();
    String id = failedStart(Map.of("udid", udid));

    assertThat(evidence(id, "cooldown_collision")).contains("Session " + terminated);
    assertThat(server.call("getSession", Map.of("sessionId", id)).field("next"))
        .contains("triageSession");
  }

  @Test
  void aRefusedLogRequestIsALogEndpointMismatchAndOutranksAScriptError() {
    String id = driven(ASK_FOR_LOG, MISS);

    assertThat(evidence(id, "log_endpoint_mismatch")).contains("iter-002.error.json", "/se/log");
    assertThat(triage(id).at("/also/0/cause").asString()).isEqualTo("script_error");
  }

  @Test
  void aScriptsRefusedLogRequestIsFoundInItsCommandsAndItsLog() {
    long id =
        cloud.script(cloud.device()).post("/se/log", "{}").post("/back", "{}").quit().number();
    cloud.catchUp();

    assertThat(evidence(id, "log_endpoint_mismatch")).contains("command 1", "appium.log, line 3");
  }

  @Test
  void capabilitiesThatContradictTheDeviceAreACapabilityMismatch() {
    for (String name : List.of("platformVersion", "platformName", "automationName")) {
      String id = failedStart(Map.of("udid", cloud.device(), "capabilities", Map.of(name, "9")));

      assertThat(evidence(id, "capability_mismatch")).contains(name);
    }
  }

  @Test
  void aDeviceThatIsNotFreeIsAReservationConflict() {
    String busy = cloud.device();
    cloud.script(busy);

    assertThat(evidence(failedStart(Map.of("udid", busy)), "reservation_conflict"))
        .contains("in use");
    assertThat(evidence(failedStart(Map.of("udid", "sandbox-android-40")), "reservation_conflict"))
        .contains("offline");
  }

  @Test
  void aStepThatTheSessionNeverGotPastIsAScriptError() {
    assertThat(evidence(driven(TYPE, MISS), "script_error"))
        .contains("iter-003.error.json", "NOT_FOUND", "No such button");
  }

  @Test
  void aScriptThatEndsOnAMissingElementIsAScriptError() {
    long id = cloud.script(cloud.device()).post("/back", "{}").find("Gone").quit().number();

    assertThat(evidence(id, "script_error")).contains("command 2", "no such element");
  }

  @Test
  void aMissBeforeTidyingUpCountsOnlyOnceTheScriptIsMarkedFailed() {
    long id = cloud.script(cloud.device()).find("Gone").post("/back", "{}").quit().number();
    cloud.catchUp();
    assertThat(evidence(id, "inconclusive")).isEqualTo("[]");

    cloud.send("PUT", "/v1/sessions/" + id, "{'state':'FAILED'}");
    assertThat(evidence(id, "script_error")).contains("command 1");
  }

  @Test
  void aHealthySessionIsInconclusiveAndListsItsArtifacts() {
    String id = driven(MISS, TYPE);
    cloud.catchUp();

    JsonNode verdict = triage(id);
    assertThat(evidence(id, "inconclusive")).isEqualTo("[]");
    assertThat(verdict.at("/artifacts/logUrl").asString()).contains("logs.zip");
    assertThat(verdict.at("/artifacts/files").toString()).contains("session.log");
    assertThat(verdict.has("errors")).isFalse();
  }

  @Test
  void textOfTheAppOrTheUserIsNeverEvidence() {
    String typed = driven(TYPE.replace("ada@example.com", BAIT));
    String sought = driven(MISS.replace("No such button", BAIT));
    long script = cloud.script(cloud.device()).find(BAIT).post("/back", "{}").quit().number();
    String start = failedStart(Map.of("udid", cloud.device(), "app", "kobiton-store:capability"));
    cloud.catchUp();

    assertThat(evidence(typed, "inconclusive")).isEqualTo("[]");
    assertThat(evidence(script, "inconclusive")).isEqualTo("[]");
    assertThat(evidence(sought, "script_error")).contains("NOT_FOUND");
    assertThat(evidence(start, "inconclusive")).contains("not a store reference");
  }

  private static String failedStart(Map<String, ?> arguments) {
    return server.call("startSession", arguments).field("startId");
  }

  /** A session that took these steps, whether they worked or not, and then ended cleanly. */
  private static String driven(String... steps) {
    String id = server.call("startSession", Map.of("udid", cloud.device())).ok().field("sessionId");
    for (String step : steps) {
      server.call("act", "{'sessionId':'%s','steps':[%s]}".formatted(id, step));
    }
    server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Over")).ok();
    return id;
  }

  private static JsonNode triage(Object id) {
    ToolResult verdict = server.call("triageSession", Map.of("sessionId", id)).ok();
    assertThat(verdict.field("simulated")).isEqualTo("true");
    assertThat(verdict.field("fix")).isNotBlank();
    return verdict.json();
  }

  private static String evidence(Object id, String cause) {
    JsonNode verdict = triage(id);
    assertThat(verdict.path("cause").asString()).as("%s", verdict).isEqualTo(cause);
    return verdict.path("evidence").toString();
  }
}

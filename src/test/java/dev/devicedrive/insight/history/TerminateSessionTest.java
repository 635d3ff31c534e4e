package dev.devicedrive.insight.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TerminateSessionTest {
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
  void stopsOurSessionInTheCloudAndInTheStore() throws IOException {
    ToolResult started = server.call("startSession", Map.of("udid", cloud.device())).ok();
    Map<String, String> id = Map.of("sessionId", started.field("sessionId"));

    ToolResult ended = server.call("terminateSession", id).ok();

    assertThat(ended.field("state")).isEqualTo("TERMINATED");
    assertThat(ended.json().path("cooldownSeconds").asInt()).isBetween(1, 300);
    assertThat(ended.field("simulated")).isEqualTo("true");
    assertThat(ended.field("explorerUrl"))
        .endsWith("/sessions/" + started.field("kobitonSessionId") + "/explorer");
    assertThat(cloud.sandbox().openSessions()).doesNotContain(started.field("sessionId"));
    assertThat(Files.readString(Path.of(started.field("sessionDir"), "session.json")))
        .contains("\"outcome\": \"terminated\"");
    assertThat(server.call("screen", id).error()).isEqualTo("SESSION_GONE");

    ToolResult again = server.call("terminateSession", id).ok();
    assertThat(again.field("state")).isEqualTo("TERMINATED");
    assertThat(again.field("hint")).contains("already ended");
  }

  @Test
  void stopsASessionThatIsNotOursByItsNumber() {
    String udid = cloud.device();
    long number = cloud.script(udid).number();

    ToolResult ended = server.call("terminateSession", Map.of("sessionId", number)).ok();

    assertThat(ended.field("state")).isEqualTo("TERMINATED");
    assertThat(server.call("getSession", Map.of("sessionId", number)).field("state"))
        .isEqualTo("TERMINATED");
    assertCoolingDown(server, udid);
  }

  @Test
  void everyDeviceToolKnowsOfTheCooldownAlsoAfterARestart(@TempDir Path scratch) {
    Launch launch = cloud.launch(scratch);
    String udid = cloud.device();
    String id;
    try (ServerClient first = launch.startInRealTime()) {
      id = first.call("startSession", Map.of("udid", udid)).ok().field("kobitonSessionId");
      first.call("terminateSession", Map.of("sessionId", id)).ok();
      assertCoolingDown(first, udid);
    }
    try (ServerClient second = launch.startInRealTime()) {
      assertCoolingDown(second, udid);
      assertThat(second.call("getSession", Map.of("sessionId", id)).field("state"))
          .isEqualTo("TERMINATED");
    }
  }

  @Test
  void aCleanEndLeavesNothingToTerminateAndNoCooldown() {
    String udid = cloud.device();
    String id = server.call("startSession", Map.of("udid", udid)).ok().field("sessionId");
    server.call("control", Map.of("sessionId", id, "status", "done", "reason", "ok")).ok();

    ToolResult ended = server.call("terminateSession", Map.of("sessionId", id)).ok();

    assertThat(ended.field("state")).isEqualTo("COMPLETE");
    assertThat(ended.field("cooldownSeconds")).isEqualTo("0");
    assertThat(server.call("getDeviceStatus", Map.of("udid", udid)).field("state"))
        .isEqualTo("available");
  }

  @Test
  void namesAReservationThatStillHoldsTheDevice() {
    Map<String, String> device = Map.of("udid", cloud.device());
    String reservation = server.call("reserveDevice", device).ok().field("reservationId");
    String id = server.call("startSession", device).ok().field("sessionId");

    assertThat(server.call("terminateSession", Map.of("sessionId", id)).field("hint"))
        .contains(reservation, "terminateReservation");
  }

  @Test
  void stopsASessionWhoseStoredRecordIsDamaged() throws IOException {
    ToolResult started = server.call("startSession", Map.of("udid", cloud.device())).ok();
    Files.writeString(Path.of(started.field("sessionDir"), "session.json"), "{");

    server.call("terminateSession", Map.of("sessionId", started.field("sessionId"))).ok();

    assertThat(cloud.sandbox().openSessions()).doesNotContain(started.field("sessionId"));
  }

  @Test
  void anUnknownIdIsNoSuchSessionForEachTool() {
    for (String tool :
        List.of("terminateSession", "getSession", "getSessionArtifacts", "triageSession")) {
      for (String id : List.of("12", "nobody", "../..", "start-00000000", "9".repeat(30))) {
        assertThat(server.call(tool, Map.of("sessionId", id)).error())
            .as("%s %s", tool, id)
            .isEqualTo("NO_SUCH_SESSION");
      }
      assertThat(server.call(tool).error()).isEqualTo("BAD_INPUT");
    }
  }

  @Test
  void aPlainWebDriverSessionHasNoForcedEndAndNoVideo(@TempDir Path scratch) {
    Launch launch =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "webdriver")
            .env("DEVICE_DRIVE_WEBDRIVER_URL", cloud.sandbox().baseUrl() + "/wd/hub");
    try (ServerClient plain = launch.startInRealTime()) {
      String id = plain.call("startSession", "{'platformName':'iOS'}").ok().field("sessionId");

      for (String asked : List.of(id, "12")) {
        ToolResult refused = plain.call("terminateSession", Map.of("sessionId", asked));
        assertThat(refused.error()).isEqualTo("UNSUPPORTED");
        assertThat(refused.field("next")).contains("control");
      }
      assertThat(cloud.sandbox().openSessions()).contains(id);
      assertThat(plain.call("getSessionArtifacts", Map.of("sessionId", id)).field("videoState"))
          .isEqualTo("unsupported");
      assertThat(plain.call("listSessions").json().at("/sessions/0/state").asString())
          .isEqualTo("START");
    }
  }

  private static void assertCoolingDown(ServerClient on, String udid) {
    Map<String, String> device = Map.of("udid", udid);
    for (String tool : List.of("reserveDevice", "startSession")) {
      ToolResult refused = on.call(tool, device);
      assertThat(refused.error()).isEqualTo("DEVICE_UNAVAILABLE");
      assertThat(refused.field("cause")).isEqualTo("cooldown");
      assertThat(refused.json().path("retryAfterSeconds").asInt()).isBetween(1, 300);
    }
    JsonNode status = on.call("getDeviceStatus", device).ok().json();
    assertThat(status.path("state").asString()).isEqualTo("cooldown");
    assertThat(status.path("retryAfterSeconds").asInt()).isBetween(1, 300);
    JsonNode listed = on.call("listDevices", "{'limit':100}").ok().json();
    assertThat(listed.path("devices").findValuesAsString("udid")).isNotEmpty().doesNotContain(udid);
    assertThat(listed.path("coolingDown").values())
        .anyMatch(
            row ->
                row.path("udid").asString().equals(udid)
                    && row.path("retryAfterSeconds").asInt() > 0);
  }
}

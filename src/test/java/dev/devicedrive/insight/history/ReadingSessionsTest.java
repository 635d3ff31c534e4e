package dev.devicedrive.insight.history;

import static dev.devicedrive.testing.MockKobiton.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ReadingSessionsTest {
  @TempDir Path scratch;

  @Test
  void listsEachSessionOnceNewestFirstAndPagesThroughThem() {
    try (HistoryFixture cloud = new HistoryFixture();
        ServerClient server = cloud.launch(scratch).startInRealTime()) {
      List<String> made = new ArrayList<>();
      for (int i = 0; i < 23; i++) {
        made.add(
            i % 10 == 1
                ? finished(server, cloud.device(), "Buy a tent")
                : cloud.script(cloud.device()).number() + "");
      }
      Collections.reverse(made);

      List<String> paged = new ArrayList<>();
      for (int offset = 0; offset >= 0; ) {
        JsonNode page = server.call("listSessions", Map.of("offset", offset, "limit", 7)).json();
        paged.addAll(page.findValuesAsString("sessionId"));
        offset = page.path("nextOffset").asInt(-1);
      }

      assertThat(paged).isEqualTo(made);
      assertThat(ids(server, "{}")).isEqualTo(made.subList(0, 10));
      List<String> ours = List.of(made.get(1), made.get(11), made.get(21));
      assertThat(ids(server, "{'keyword':'TENT'}")).isEqualTo(ours);
      assertThat(ids(server, "{'state':'ended','limit':3}")).isEqualTo(ours);
      assertThat(ids(server, "{'state':'complete'}")).isEqualTo(ours);
      assertThat(ids(server, "{'state':'open','limit':50}"))
          .hasSize(20)
          .doesNotContainAnyElementsOf(ours);
      assertThat(ids(server, "{'platform':'ios'}")).isEmpty();
      assertThat(server.call("listSessions", "{'state':'finnished'}").error())
          .isEqualTo("BAD_INPUT");
    }
  }

  @Test
  void anEndedSessionIsEndedWhileTheCloudLagsAndGetsItsVideoLater() {
    try (HistoryFixture cloud = new HistoryFixture();
        ServerClient server = cloud.launch(scratch).startInRealTime()) {
      Map<String, String> id = Map.of("sessionId", finished(server, cloud.device(), "Look"));

      ToolResult lagging = server.call("getSession", id).ok();
      assertThat(lagging.field("state")).isEqualTo("COMPLETE");
      assertThat(lagging.field("outcome")).isEqualTo("done");
      assertThat(lagging.field("hint")).contains("lags");
      assertThat(server.call("getSessionArtifacts", id).field("videoState")).isEqualTo("pending");

      cloud.catchUp();
      ToolResult byNumber =
          server.call("getSession", Map.of("sessionId", lagging.json().get("kobitonSessionId")));
      assertThat(byNumber.field("sessionId")).isEqualTo(id.get("sessionId"));
      assertThat(byNumber.json().has("hint")).isFalse();
      ToolResult artifacts = server.call("getSessionArtifacts", id).ok();
      assertThat(artifacts.field("videoState")).isEqualTo("ready");
      assertThat(artifacts.field("videoUrl")).contains("video.mp4");
      assertThat(artifacts.field("logUrl")).contains("logs.zip");
    }
  }

  @Test
  void theEmbeddedSandboxsSessionsAreSimulatedAndOutliveItInTheStore() throws IOException {
    Launch launch = ServerProcess.in(scratch);
    Map<String, String> id;
    try (ServerClient first = launch.startInRealTime()) {
      id = Map.of("sessionId", finished(first, "sandbox-android", "Look"));
    }
    Path folder = launch.workspace().resolve(".kobiton/sessions/" + id.get("sessionId"));
    for (int i = 3; i <= 1200; i++) {
      Files.writeString(folder.resolve("iter-%03d.xml".formatted(i)), "");
    }
    try (ServerClient second = launch.startInRealTime()) {
      for (String tool :
          List.of("getSession", "getSessionArtifacts", "triageSession", "terminateSession")) {
        ToolResult reply = second.call(tool, id).ok();
        assertThat(reply.field("simulated")).isEqualTo("true");
        assertThat(reply.field("state")).isEqualTo("COMPLETE");
        assertThat(reply.json().has("errors")).as("%s", reply).isFalse();
      }
      assertThat(second.call("listSessions").json().at("/sessions/0/simulated").asBoolean())
          .isTrue();
      JsonNode artifacts = second.call("getSessionArtifacts", id).json();
      assertThat(artifacts.path("files").valueStream().map(JsonNode::asString))
          .hasSizeLessThan(20)
          .contains("session.log", "iter-1200.xml");
      assertThat(artifacts.path("moreFiles").asInt()).isGreaterThan(1100);
    }
  }

  @Test
  void aDamagedFileAndAFailingCloudAreReportedBesideTheRest() throws IOException {
    try (MockKobiton kobiton = new MockKobiton();
        ServerClient server = launch(kobiton).startInRealTime()) {
      finished(server, MockKobiton.UDID, "Look");
      Path damaged = server.workspace().resolve(".kobiton/sessions/other/session.json");
      Files.createDirectories(damaged.getParent());
      Files.writeString(damaged, "{\"formatVersion\":");
      kobiton
          .on("GET /v1/sessions", refusal(401, "No"))
          .on("GET /v1/sessions/9001", refusal(401, "No"));

      JsonNode list = server.call("listSessions").ok().json();

      assertThat(list.findValuesAsString("sessionId")).containsExactly("wd-abc");
      assertThat(list.path("errors").findValuesAsString("error"))
          .containsExactly("AUTH_FAILED", "STORE_FAILED");
      JsonNode artifacts = server.call("getSessionArtifacts", "{'sessionId':9001}").ok().json();
      assertThat(artifacts.path("videoState").asString()).isEqualTo("unknown");
      assertThat(artifacts.at("/errors/0/error").asString()).isEqualTo("AUTH_FAILED");
      assertThat(server.call("getSession", "{'sessionId':7}").error()).isEqualTo("NO_SUCH_SESSION");
      assertThat(server.call("getSession", "{'sessionId':'other'}").error())
          .isEqualTo("STORE_FAILED");
    }
  }

  @Test
  void theCloudsWordOnASessionThatTimedOutStandsAndItsCredentialsAreHidden() {
    try (MockKobiton kobiton = new MockKobiton();
        ServerClient server = launch(kobiton).startInRealTime()) {
      server.call("startSession", Map.of("udid", MockKobiton.UDID)).ok();
      kobiton.on("GET /v1/sessions/9001", MockKobiton.session(9001, "TIMEOUT"));
      kobiton.on(
          "GET /v1/sessions/5",
          "{'id':5,'state':'FAILED','endedAt':'2020-01-01T00:00:00Z',"
              + "'executionData':{'desired':{'accessKey':'a-colleagues-key'}}}");

      assertThat(ids(server, "{'state':'open'}")).isEmpty();
      assertThat(server.call("listSessions").json().at("/sessions/0/state").asString())
          .isEqualTo("TIMEOUT");
      assertThat(server.call("getSession", "{'sessionId':5}").ok().text())
          .contains("accessKey")
          .doesNotContain("a-colleagues-key", "simulated");
      assertThat(server.call("getSessionArtifacts", "{'sessionId':5}").field("videoState"))
          .isEqualTo("none");
    }
  }

  @Test
  void neverTerminatesAnotherAccountsSessionThatHasTheSameNumber() {
    try (MockKobiton kobiton = new MockKobiton();
        MockKobiton other = new MockKobiton()) {
      try (ServerClient first = launch(kobiton).startInRealTime()) {
        first.call("startSession", Map.of("udid", MockKobiton.UDID, "keepAlive", true)).ok();
      }
      try (ServerClient second = launch(other).startInRealTime()) {
        assertThat(second.call("terminateSession", "{'sessionId':'wd-abc'}").error())
            .isEqualTo("NO_CREDENTIALS");
        assertThat(other.requests("DELETE /v1/sessions/9001/terminate")).isEmpty();
      }
    }
  }

  private Launch launch(MockKobiton kobiton) {
    return ServerProcess.in(scratch)
        .env(kobiton.environment())
        .env("DEVICE_DRIVE_PROVIDERS", "kobiton");
  }

  private static String finished(ServerClient server, String udid, String intent) {
    String id =
        server.call("startSession", Map.of("udid", udid, "intent", intent)).ok().field("sessionId");
    server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Seen")).ok();
    return id;
  }

  private static List<String> ids(ServerClient server, String arguments) {
    return server.call("listSessions", arguments).ok().json().findValuesAsString("sessionId");
  }
}

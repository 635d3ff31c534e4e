package dev.devicedrive.device.kobiton;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The tools and the cloud's delays through a real server, on its embedded sandbox. */
class SandboxDelaysStdioTest {
  private static final String DONE = "{'status':'done','reason':'Seen'}";
  private static ServerClient server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_SANDBOX_DEVICES", "3");
    launch
        .env("DEVICE_DRIVE_SANDBOX_READY_MS", "1000")
        .env("DEVICE_DRIVE_SANDBOX_PARSE_MS", "1000");
    server = launch.env("DEVICE_DRIVE_SANDBOX_OFFLINE", "sandbox-android-3").startInRealTime();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void uploadsConfirmsPollsAndListsAnApp() {
    SampleApps.write(server.workspace().resolve("my shop.apk"), Build.TWO);

    ToolResult sent = simulated("uploadAppToStore", "{'path':'my shop.apk'}");
    ToolResult made =
        simulated(
            "confirmAppUpload",
            Map.of("appPath", sent.field("appPath"), "filename", sent.field("filename")));
    ToolResult parsed =
        simulated(
            "getAppParsingStatus",
            Map.of("versionId", made.field("versionId"), "waitSeconds", "60"));

    assertThat(parsed.field("app")).isEqualTo("kobiton-store:v" + made.field("versionId"));
    assertThat(simulated("getApp", Map.of("appId", parsed.field("appId"))).field("state"))
        .isEqualTo("OK");
    JsonNode page = simulated("listApps", "{'limit':1,'platform':'ANDROID'}").json();
    assertThat(page.path("apps").findValuesAsString("app")).containsExactly(parsed.field("app"));
    assertThat(page.path("nextOffset").asInt()).isEqualTo(1);
  }

  @Test
  void aStartRightAfterAReservationUploadsAndWaitsByItself() {
    SampleApps.write(server.workspace().resolve("shop.apk"), Build.ONE);
    String reservation =
        simulated("reserveDevice", "{'udid':'sandbox-android'}").field("reservationId");

    ToolResult started = simulated("startSession", "{'udid':'sandbox-android','app':'shop.apk'}");

    assertThat(started.list()).contains("Sign in");
    assertThat(started.field("liveViewUrl")).contains("/devices/launch?id=");
    assertThat(simulated("control", DONE).field("explorerUrl"))
        .endsWith(started.field("kobitonSessionId") + "/explorer");
    assertThat(
            simulated("terminateReservation", Map.of("reservationId", reservation)).field("state"))
        .isEqualTo("ENDED");
  }

  @Test
  void endingAReservationThatWeDoNotKnowSaysSo() {
    assertThat(simulated("terminateReservation", "{'reservationId':5}").field("hint"))
        .contains("not made from this workspace");
  }

  @Test
  void anAppThatCannotBeParsedFailsTheStart() {
    SampleApps.write(server.workspace().resolve("broken.ipa"), Build.UNPARSABLE);

    ToolResult failed = server.call("startSession", "{'udid':'sandbox-ios','app':'broken.ipa'}");

    assertThat(failed.error()).isEqualTo("APP_PARSE_FAILED");
    assertThat(failed.field("startId")).startsWith("start-");
    assertThat(
            simulated("getAppParsingStatus", Map.of("versionId", failed.field("versionId")))
                .field("state"))
        .startsWith("FAILURE_");
  }

  @Test
  void aRefusedDeviceHasACauseAndAlternatives() {
    simulated("startSession", "{'udid':'sandbox-android-2'}");

    for (String tool : new String[] {"reserveDevice", "startSession"}) {
      Map.of("sandbox-android-2", "in_use", "sandbox-android-3", "offline")
          .forEach(
              (udid, cause) -> {
                ToolResult refused = server.call(tool, Map.of("udid", udid));
                assertThat(refused.error()).isEqualTo("DEVICE_UNAVAILABLE");
                assertThat(refused.field("cause")).isEqualTo(cause);
                assertThat(refused.field("simulated")).isEqualTo("true");
                assertThat(refused.json().path("alternatives").findValuesAsString("udid"))
                    .containsExactly("sandbox-android");
              });
    }
    simulated("control", DONE);
  }

  @Test
  void aSessionOnASandboxThatDiedIsGone(@TempDir Path scratch) {
    String id;
    try (ServerProcess first = ServerProcess.in(scratch).start()) {
      id = first.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      first.sigkill().awaitExit();
    }
    try (InProcessServer second = InProcessServer.in(scratch).startInProcess()) {
      assertThat(second.call("screen", Map.of("sessionId", id)).error()).isEqualTo("SESSION_GONE");
    }
  }

  private static ToolResult simulated(String tool, Object arguments) {
    ToolResult result = server.call(tool, arguments).ok();
    assertThat(result.field("simulated")).isEqualTo("true");
    return result;
  }
}

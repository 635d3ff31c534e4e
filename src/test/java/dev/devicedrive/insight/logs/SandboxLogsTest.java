package dev.devicedrive.insight.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxLogsTest {
  private static final String CAUSE = "The shop was asked to crash";
  private static final String CRASH =
      "{'steps':[{'action':'type','target':'Password','text':'hunter-22'},{'action':'openUrl','text':'trailshop://notes'},{'action':'tap','target':'Crash the app'}]}";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"sandbox-android", "sandbox-ios"})
  void asOnKobitonTheLogComesFromTheArtifactsOnceTheSessionHasEnded(String udid) {
    Map<String, String> session;
    try (InProcessServer server = InProcessServer.in(scratch).startInProcess()) {
      session =
          Map.of("sessionId", server.call("startSession", Map.of("udid", udid)).field("sessionId"));
      assertThat(server.call("act", CRASH).json().at("/problems/0/kind").asString())
          .isEqualTo("crash");
      assertThat(server.call("getLogs").field("next")).contains("End the session");
      server.call("control", "{'status':'done','reason':'seen'}");
      server.time().sleep(Duration.ofSeconds(5));

      assertThat(server.call("getLogs", session).ok().text())
          .contains(CAUSE)
          .doesNotContain("Scan failed", "Sending keys", "/source");
      assertThat(server.call("triageSession", session).text())
          .contains("app_crashed")
          .doesNotContain("log_endpoint_mismatch");
    }
  }

  @Test
  void aServerThatCannotMaskASessionsPasswordDoesNotShowItsCloudLog() {
    try (Sandbox cloud =
        Sandbox.start(
            DefaultSandbox.options(
                Map.of("DEVICE_DRIVE_SANDBOX_LAG_MS", "0", "DEVICE_DRIVE_SANDBOX_READY_MS", "0")),
            Time.SYSTEM)) {
      Launch launch = InProcessServer.in(scratch).against(cloud);
      Map<String, String> session;
      try (InProcessServer first = launch.startInProcess()) {
        session =
            Map.of(
                "sessionId",
                first.call("startSession", "{'udid':'sandbox-android'}").field("sessionId"));
        first.call("act", CRASH);
      }
      try (InProcessServer second = launch.startInProcess()) {
        assertThat(second.call("getLogs", session).field("message"))
            .contains("could not be masked");
      }
    }
  }

  @Test
  void anIphonesCrashReportIsKeptBesideItsSystemLogAndToldOnce() {
    try (InProcessServer server =
        InProcessServer.in(scratch)
            .env("DEVICE_DRIVE_SANDBOX_ENDPOINTS", "appium3")
            .startInProcess()) {
      server.call("startSession", "{'udid':'sandbox-ios'}").ok();

      assertThat(server.call("act", CRASH).field("message")).contains(CAUSE);
      assertThat(server.call("getLogs", "{'kind':'crash'}").ok().text())
          .contains(CAUSE, "EXC_BREAKPOINT (SIGTRAP)", "Shop Actions.run() (Actions.swift:42)");
      assertThat(
              server
                  .call("act", "{'steps':[{'action':'launchApp','text':'dev.devicedrive.shop'}]}")
                  .ok()
                  .json()
                  .has("problems"))
          .isFalse();
    }
  }
}

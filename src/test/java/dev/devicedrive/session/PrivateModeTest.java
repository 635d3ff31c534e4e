package dev.devicedrive.session;

import static dev.devicedrive.testing.MockKobiton.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kobiton's own record shows what is typed, unless its private mode is on. */
class PrivateModeTest {
  private static final String POST = "POST /wd/hub/session/wd-abc";
  private static final String SETTINGS = POST + "/appium/settings";
  private static final String VALUE = POST + "/element/7/value";
  private static final String START = "{'udid':'" + MockKobiton.UDID + "'}";
  private static final String TYPE = "{'steps':{'action':'type','secret':'PIN'}}";

  private final MockKobiton kobiton = new MockKobiton();
  private Launch launch;

  @BeforeEach
  void prepare(@TempDir Path scratch) {
    kobiton
        .on(POST + "/element/active", "{'value':{'ELEMENT':'7'}}")
        .on(POST + "/element/7/clear", MockHub.value(null))
        .on(VALUE, MockHub.value(null))
        .on(SETTINGS, MockHub.value(null));
    launch =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
            .env("DEVICE_DRIVE_SECRET_PIN", "4711")
            .env(kobiton.environment());
  }

  @AfterEach
  void stop() {
    kobiton.close();
  }

  @Test
  void aHubThatRefusesTheSettingGetsTheSecretAndTheReplySaysSo() {
    ToolResult typed =
        typeWhereTheSettingFails("Proxy error: kobiton:privateMode is not supported");

    assertThat(typed.ok().field("hint")).contains("no private mode");
    assertThat(kobiton.requests(VALUE)).hasSize(1);
  }

  @Test
  void aHubThatOnlyLostTheRequestGetsNoSecret() {
    ToolResult typed = typeWhereTheSettingFails("Could not proxy command: socket hang up");

    assertThat(typed.error()).isEqualTo("UPSTREAM_ERROR");
    assertThat(kobiton.requests(VALUE)).isEmpty();
  }

  @Test
  void aCancelWhileTypingTurnsItOffAgainAndLogsNoTrace() {
    try (ServerProcess server = launch.start()) {
      server.call("startSession", START).ok();
      CompletableFuture<Integer> call = new CompletableFuture<>();
      kobiton.on(
          VALUE,
          request -> {
            server.cancel(call.join());
            server.request("ping", "{}");
            return MockHub.value(null);
          });

      call.complete(server.send("act", TYPE));
      server.call("screen").ok();

      assertThat(kobiton.sent(SETTINGS))
          .filteredOn(body -> body.path("settings").has("kobiton:privateMode"))
          .extracting(body -> body.at("/settings/kobiton:privateMode").asBoolean())
          .containsExactly(true, false);
      assertThat(server.stderr()).doesNotContain("Cancelled");
    }
  }

  private ToolResult typeWhereTheSettingFails(String message) {
    try (InProcessServer server = launch.startInProcess()) {
      server.call("startSession", START).ok();
      kobiton.on(SETTINGS, unknownError(message));
      return server.call("act", TYPE);
    }
  }

  private static MockResponse unknownError(String message) {
    return json(500, "{'value':{'error':'unknown error','message':'%s'}}".formatted(message));
  }
}

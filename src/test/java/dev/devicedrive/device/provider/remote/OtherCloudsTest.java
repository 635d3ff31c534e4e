package dev.devicedrive.device.provider.remote;

import static dev.devicedrive.testing.MockHub.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Hubs that queue a start, and hubs that cannot read this machine's files. */
class OtherCloudsTest {
  private static final String START = "{'platformName':'Android'}";
  private static final MockResponse READY =
      value(Map.of("sessionId", "queued", "capabilities", Map.of()));

  private final MockHub hub = new MockHub();
  private InProcessServer server;

  @BeforeEach
  void serve(@TempDir Path scratch) {
    String url =
        hub.environment()
            .get(WebDriverProvider.WEBDRIVER_URL)
            .replace("://", "://ada:hub-key-7391@");
    server =
        InProcessServer.in(scratch)
            .env(hub.environment())
            .env(WebDriverProvider.WEBDRIVER_URL, url)
            .startInProcess();
  }

  @AfterEach
  void stop() {
    server.close();
    hub.close();
  }

  @Test
  void aQueuedStartIsFollowedThroughRedirectsAndFaultsAndCreatedOnce() {
    Iterator<MockResponse> answers =
        List.of(
                redirect(303, "/queue/2"),
                MockKobiton.dropped(),
                MockKobiton.json(503, ""),
                redirect(302, "2"),
                redirect(307, "2"),
                READY)
            .iterator();
    hub.on("POST /session", redirect(303, "/queue/1"))
        .on("GET /queue/.", command -> answers.next());

    assertThat(server.call("startSession", START).ok().field("sessionId")).isEqualTo("queued");

    assertThat(hub.commands("POST /session")).hasSize(1);
    assertThat(hub.commands("GET /queue/2"))
        .hasSize(5)
        .allMatch(poll -> poll.request().getHeaders().get("Authorization") != null);
  }

  @Test
  void aRedirectToAnotherServerIsNotFollowed() {
    try (MockHub other = new MockHub()) {
      hub.on(
          "POST /session",
          redirect(303, other.environment().get(WebDriverProvider.WEBDRIVER_URL) + "/queue"));

      assertThat(server.call("startSession", START).error()).isEqualTo("OUTCOME_UNKNOWN");
      assertThat(other.commands(".*")).isEmpty();
    }
  }

  static Stream<Arguments> endsOfAQueue() {
    return Stream.of(
        Arguments.of(MockHub.error(404, "unknown command"), "OUTCOME_UNKNOWN"),
        Arguments.of(MockKobiton.dropped(), "OUTCOME_UNKNOWN"),
        Arguments.of(redirect(303, "/queue"), "OUTCOME_UNKNOWN"),
        Arguments.of(MockHub.error(500, "session not created"), "UPSTREAM_ERROR"));
  }

  @ParameterizedTest
  @MethodSource("endsOfAQueue")
  void aQueueThatGivesNoSessionNeverLeadsToASecondRequest(MockResponse answer, String code) {
    hub.on("GET .*/status", MockHub.error(404, "unknown command"))
        .on("POST .*/session", redirect(303, "/queue"));
    hub.on(
        "GET /queue",
        command -> {
          server.time().sleep(Duration.ofMinutes(2));
          return answer;
        });

    assertThat(server.call("startSession", START).error()).isEqualTo(code);
    assertThat(hub.commands("POST .*")).hasSize(1);
  }

  @Test
  void aLocalFileForACloudIsAnsweredWithHowToUploadIt() {
    Path build = server.workspace().resolve("app.apk");
    Fixtures.write(build, "build");
    String start = "{'platformName':'Android','app':'%s','capabilities':{'bstack:options':{}}}";

    for (String app : List.of("app.apk", build.toString())) {
      assertThat(server.call("startSession", start.formatted(app)).field("next"))
          .contains("app-automate/upload", "bs://");
    }
    assertThat(hub.commands("POST /session")).isEmpty();
    server.call("startSession", start.formatted("bs://c0ffee")).ok();

    SampleApps.write(build, SampleApps.Build.ONE);
    String install = "{'steps':[{'action':'installApp','path':'%s'}]}";
    assertThat(server.call("act", install.formatted("app.apk")).field("next")).contains("bs://");
    assertThat(hub.commands(".*").toString()).doesNotContain("app.apk");
    server.call("act", install.formatted("bs://c0ffee")).ok();
  }

  /** Only the names are judged; nothing is sent to them. */
  @ParameterizedTest
  @CsvSource({
    "localhost,false,",
    "appium,false,",
    "192.168.1.20,false,",
    "mac-mini.local,false,",
    "::1,false,",
    "grid.example.com,true,",
    "grid.example.com,false,appium:app",
    "203.0.113.9,false,appium:app",
    "10.example.com,false,appium:app",
    "ondemand.eu-central-1.saucelabs.com,true,storage:filename",
    "mobile-hub.lambdatest.com,false,lt://"
  })
  void onlyAHubThatMayShareOurDiskGetsAPath(String host, boolean asCapability, String advice) {
    Failure refusal =
        catchThrowableOfType(
            Failure.class,
            () -> RemoteApp.requireReadable(host, Json.object(), Path.of("app.apk"), asCapability));

    if (advice == null) {
      assertThat(refusal).isNull();
    } else {
      assertThat(refusal.next()).contains(advice);
    }
  }

  private static MockResponse redirect(int status, String location) {
    return new MockResponse.Builder().code(status).setHeader("Location", location).build();
  }
}

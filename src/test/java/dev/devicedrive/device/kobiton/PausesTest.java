package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.UDID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;

/** What happens to a session while the agent makes no call. */
class PausesTest extends OnKobiton {
  private static final String SESSION = "/wd/hub/session/wd-abc";
  private static final String READ = "GET " + SESSION + "/orientation";

  @Test
  void aSessionOutlivesAPauseOnTheSandboxAndNoIterationIsStored() {
    serveSandbox(Map.of());
    start("sandbox-ios");

    pause(29);

    ToolResult next = act("{'action':'tap','target':'Browse as guest'}").ok();
    assertThat(next.field("iter")).isEqualTo("2");
    assertThat(next.json().has("notice")).isFalse();
    assertThat(sandbox.log().actions()).hasSize(1);
  }

  @Test
  void aHubHearsOnlyReadsAndNeverNinetySecondsOfSilenceEvenInALongWait() {
    List<Instant> heard = new CopyOnWriteArrayList<>();
    kobiton.on(
        READ,
        request -> {
          heard.add(time.now());
          return MockHub.error(404, "unknown command");
        });
    serveMock();
    start(UDID);
    heard.add(time.now());
    int before = kobiton.requests().size();

    pause(10);
    List<RecordedRequest> inPause = kobiton.requests().subList(before, kobiton.requests().size());
    act("{'action':'wait','durationMs':300000}").ok();
    heard.add(time.now());

    assertThat(inPause).allMatch(request -> request.getMethod().equals("GET"));
    for (int i = 1; i < heard.size(); i++) {
      assertThat(Duration.between(heard.get(i - 1), heard.get(i)))
          .isLessThanOrEqualTo(Duration.ofSeconds(60));
    }
  }

  @Test
  void anotherHubIsKeptAliveWithAStandardRead() {
    try (MockHub hub = new MockHub()) {
      server =
          InProcessServer.in(scratch).env(hub.environment()).startInProcess(time, "test-client");
      server.call("startSession", "{'platformName':'Android'}").ok();

      pause(31);

      assertThat(hub.commands("GET /timeouts")).hasSize(59);
      assertThat(hub.commands("DELETE")).hasSize(1);
    }
  }

  @Test
  void aSessionOutlivesTheParsingOfABuildThatAStepInstalls() {
    serveSandbox(Map.of("PARSE_MS", "300000"));
    SampleApps.write(server.workspace().resolve("shop.apk"), SampleApps.Build.ONE);
    start("sandbox-android", "{'newCommandTimeout':90}");

    act("{'action':'installApp','path':'shop.apk'}").ok();
  }

  @Test
  void aShortCommandTimeoutIsOutlivedToo() {
    serveSandbox(Map.of());
    start("sandbox-android", "{'newCommandTimeout':12}");

    pause(2);

    server.call("screen").ok();
  }

  @Test
  void nothingIsSentOrEndedWhileAStepRuns() {
    kobiton.on(
        "POST " + SESSION + "/back",
        request -> {
          time.pass(Duration.ofMinutes(40));
          return MockHub.value(null);
        });
    serveMock();
    start(UDID);

    act("{'action':'back'}").ok();

    assertThat(kobiton.requests(READ)).isEmpty();
    pause(29);
    assertThat(kobiton.requests("DELETE " + SESSION)).isEmpty();
  }

  @Test
  void afterThirtyMinutesItEndsCleanlyAndTheNextCallSaysSo() {
    serveSandbox(Map.of());
    server.call("reserveDevice", "{'udid':'sandbox-android','durationMinutes':90}").ok();
    String id = start("sandbox-android").field("sessionId");
    server.call("control", "{'status':'blocked','reason':'a code'}").ok();

    pause(31);

    assertThat(sandbox.log().events()).contains(new Event.SessionEnded(id, Event.Ending.DELETED));
    assertThat(sandbox.log().of(Event.Released.class)).hasSize(1);
    assertThat(server.call("listDevices").ok().field("notice")).contains(id, "30 minutes");
    assertThat(server.call("listDevices").json().has("notice")).isFalse();
    for (Map<String, String> arguments :
        List.of(Map.<String, String>of(), Map.of("sessionId", id))) {
      ToolResult refused = server.call("screen", arguments);
      assertThat(refused.error()).isEqualTo("SESSION_GONE");
      assertThat(refused.field("message")).contains("(idle)", "30 minutes");
    }
  }

  @Test
  void aCallThatNamesASessionKeepsItAndNoOther() {
    serveSandbox(Map.of());
    String watched = start("sandbox-android").field("sessionId");
    start("sandbox-ios");

    pause(20);
    server.call("getUserInputEvents", Map.of("sessionId", watched)).ok();
    pause(20);

    assertThat(sandbox.openSessions()).containsExactly(watched);
  }

  @Test
  void onKobitonALongerCommandTimeoutIsNotPaidForAndAnEndedSessionIsLeftAlone() {
    serveMock();
    start(UDID, "{'newCommandTimeout':60000}");

    pause(31);
    int sent = kobiton.requests().size();
    pause(5);

    assertThat(kobiton.requests("DELETE " + SESSION)).hasSize(1);
    assertThat(kobiton.requests()).hasSize(sent);
  }

  @Test
  void elsewhereALongerCommandTimeoutPutsOffTheEndAndNotTheLastRead() {
    try (MockHub hub = new MockHub()) {
      server =
          InProcessServer.in(scratch).env(hub.environment()).startInProcess(time, "test-client");
      server
          .call(
              "startSession",
              "{'platformName':'Android','capabilities':{'newCommandTimeout':2400}}")
          .ok();

      pause(39);
      assertThat(hub.commands("GET /timeouts")).hasSize(59);
      assertThat(hub.commands("DELETE")).isEmpty();
      pause(2);
      assertThat(hub.commands("DELETE")).hasSize(1);
    }
  }

  @Test
  void callsThatSendNothingDoNotPutOffTheRead() {
    serveSandbox(Map.of());
    start("sandbox-android", "{'newCommandTimeout':90}");

    for (int call = 0; call < 6; call++) {
      assertThat(act("{'action':'use','text':'no such test'}").isError()).isTrue();
      pause(0);
      time.sleep(Duration.ofSeconds(20));
      time.runRepeated();
    }

    server.call("screen").ok();
  }

  @Test
  void aSessionThatTheHubDroppedGivesUpItsReservationAndIsReported() {
    kobiton.on(READ, MockHub.error(404, "invalid session id"));
    serveMock();
    server.call("reserveDevice", Map.of("udid", UDID)).ok();
    start(UDID);

    pause(2);

    assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    assertThat(server.call("screen").field("message")).contains("(gone)");
  }

  @Test
  void anIdleEndThatFailedIsReportedAsUnconfirmed() {
    kobiton.on("DELETE " + SESSION, MockKobiton.dropped());
    serveMock();
    start(UDID);

    pause(31);

    assertThat(server.call("listDevices").field("notice"))
        .contains("may still run", "terminateSession");
  }

  @Test
  void onTheRealClockTheReadComesFromAThreadThatLetsTheProcessEnd() throws Exception {
    CompletableFuture<Void> read = new CompletableFuture<>();
    kobiton.on(
        READ,
        request -> {
          read.complete(null);
          return MockHub.value("PORTRAIT");
        });
    try (ServerProcess process =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
            .env(kobiton.environment())
            .start()) {
      process
          .call(
              "startSession",
              "{'udid':'FAKE0001','keepAlive':true,'capabilities':{'newCommandTimeout':3}}")
          .ok();

      read.get(1, TimeUnit.MINUTES);

      assertThat(process.closeStdin().awaitExit()).isZero();
    }
  }

  /**
   * A call with no id first waits for the work that follows the last reply, and is then refused.
   */
  private void pause(int minutes) {
    assertThat(server.call("getSession").error()).isEqualTo("BAD_INPUT");
    time.pass(Duration.ofMinutes(minutes));
  }
}

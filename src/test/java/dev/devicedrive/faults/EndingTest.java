package dev.devicedrive.faults;

import static dev.devicedrive.testing.MockKobiton.CREATE;
import static dev.devicedrive.testing.MockKobiton.created;
import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.json;
import static dev.devicedrive.testing.MockKobiton.stalled;
import static dev.devicedrive.testing.MockKobiton.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Child;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session is ended, and its reservation released, whichever request goes wrong. */
@Order(1)
class EndingTest {
  private static final String DEVICE = "{'udid':'" + MockKobiton.UDID + "'}";
  private static final String DONE = "{'status':'done','reason':'over'}";
  private static final String TERMINATE = "DELETE /v1/sessions/9001/terminate";

  private final MockKobiton kobiton = new MockKobiton();
  @TempDir Path scratch;

  @AfterEach
  void stopKobiton() {
    kobiton.close();
  }

  @Test
  void aLostCreateEndsTheSessionThatBearsItsMarkAndNoOther() {
    kobiton.on(CREATE, dropped()).on(TERMINATE, dropped(), json(200, "{}"));
    showSessions();
    try (ServerClient server = launch().startInProcess()) {
      ToolResult lost = server.call("startSession", DEVICE);

      assertThat(lost.error()).isEqualTo("OUTCOME_UNKNOWN");
      assertThat(lost.field("message")).contains("9001", "has been ended");
    }
    assertThat(kobiton.requests(CREATE)).hasSize(1);
    assertThat(kobiton.requests(TERMINATE)).hasSize(2);
    assertThat(kobiton.requests("DELETE /v1/sessions/9002/terminate")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSessionThatComesLateIsEndedByTheNextStartOrAtExit(boolean startAgain) {
    kobiton.on(CREATE, json(504, "<html>Gateway Time-out</html>"), created());
    try (ServerClient server = launch().startInProcess()) {
      assertThat(server.call("startSession", DEVICE).field("message"))
          .contains("No session was found");
      showSessions();
      if (startAgain) {
        server.call("startSession", DEVICE).ok();
      } else {
        server.close();
      }

      assertThat(kobiton.requests(TERMINATE)).hasSize(1);
      assertThat(kobiton.requests("DELETE /v1/sessions/9002/terminate")).isEmpty();
    }
  }

  /** The stop comes while the hub makes the session, or while a lost one is looked for. */
  @ParameterizedTest
  @ValueSource(strings = {CREATE, "GET /v1/sessions"})
  void aSessionThatAStopLeavesIsEndedByTheNextServersStart(String route) throws Exception {
    CountDownLatch asked = new CountDownLatch(1);
    kobiton.on(CREATE, dropped());
    kobiton.on(
        route,
        request -> {
          asked.countDown();
          return stalled();
        });
    try (ServerProcess stopped = launch().start()) {
      stopped.send("startSession", DEVICE);
      asked.await();
      stopped.sigterm().awaitStderr("a session that is still starting");
      stopped.sigkill().awaitExit();
    }
    showSessions();
    kobiton.on(CREATE, created());

    try (ServerClient next = launch().startInRealTime()) {
      next.call("startSession", DEVICE).ok();

      assertThat(kobiton.requests(TERMINATE)).hasSize(1);
      assertThat(kobiton.requests("DELETE /v1/sessions/9002/terminate")).isEmpty();
    }
  }

  @Test
  void aReservationThatComesAfterASignalIsReleased() {
    try (ServerProcess server = launch().start()) {
      kobiton.on(
          "reserveDevice",
          request -> {
            server.sigterm();
            while (!server.request("ping", "{}").has("error")) {
              Thread.onSpinWait();
            }
            return kobiton.rpc(request, "result", text("{'reservation_id':42}"));
          });

      server.send("reserveDevice", DEVICE);
      server.awaitExit();

      assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    }
  }

  @Test
  void aReplayWarnsOfASessionThatItCouldNotEnd() throws IOException {
    kobiton.on("DELETE /wd/hub/session/wd-abc", dropped());

    Finished run = withSavedTest().runInProcess("run", "go");

    assertThat(run.stdout()).contains("1 passed", "session wd-abc: DELETE failed");
  }

  @Test
  void ctrlCStopsAReplayThatWaitsForItsAppBeforeItAsksForADevice() throws IOException {
    kobiton.on("GET /v2/apps/parsing-status", "{'app_id':70,'state':'PARSING'}");
    try (Child run =
        Child.start(withSavedTest().command("run", "go", "--app", "kobiton-store:v71"))) {
      run.awaitStderr("Waiting for Kobiton to parse");

      run.signal("INT");
      run.awaitExit();

      assertThat(run.stderr()).doesNotContain("still starting");
      assertThat(kobiton.requests(CREATE)).isEmpty();
    }
  }

  /** Any other read would be given 90 seconds. */
  @Timeout(80)
  @Test
  void aScreenshotThatStallsAfterAReplyIsGivenUpBeforeTheEnd() {
    try (MockHub hub = new MockHub();
        ServerClient server = ServerProcess.in(scratch).env(hub.environment()).startInProcess()) {
      Path folder =
          Path.of(server.call("startSession", "{'platformName':'Android'}").field("sessionDir"));
      hub.on("GET /screenshot", stalled());
      server.call("screen", "{'xmlOnly':true}").ok();

      server.call("control", DONE).ok();

      assertThat(hub.commands("DELETE")).hasSize(1);
      assertThat(folder.resolve("session.log")).content().contains("within 10 s", "within 3 s");
    }
  }

  @Test
  void theCallersDescriptionIsKeptButNotAMarkThatWasCopied() {
    try (ServerClient server = launch().startInProcess()) {
      server
          .call(
              "startSession",
              "{'udid':'FAKE0001','capabilities':{'sessionDescription':'Nightly device-drive start-0000abcd'}}")
          .ok();

      assertThat(firstDescription())
          .matches("Nightly device-drive start-\\w{8}")
          .doesNotContain("0000abcd");
    }
  }

  @Test
  void whenEveryDeleteFailsNothingIsTerminatedAndALostReleaseIsSentAgain() {
    kobiton.on("DELETE /wd/hub/session/wd-abc", dropped());
    kobiton.on(
        "terminateReservation",
        request ->
            kobiton.requests("terminateReservation").size() == 1
                ? dropped()
                : kobiton.rpc(request, "result", text("{}")));
    try (ServerClient server = launch().startInProcess()) {
      server.call("reserveDevice", DEVICE).ok();
      server.call("startSession", DEVICE).ok();

      assertThat(server.call("control", DONE).ok().field("warning"))
          .contains("DELETE failed", "left to time out")
          .doesNotContain("may still hold");
      assertThat(kobiton.requests("terminateReservation")).hasSize(2);
    }
    assertThat(kobiton.requests(TERMINATE)).isEmpty();
  }

  @Test
  void aSessionThatIsGoneGivesUpItsReservation() {
    try (ServerClient server = launch().startInProcess()) {
      server.call("reserveDevice", DEVICE).ok();
      server.call("startSession", DEVICE).ok();
      kobiton.on("GET /wd/hub/session/wd-abc/source", MockHub.error(404, "invalid session id"));

      assertThat(server.call("screen").error()).isEqualTo("SESSION_GONE");
      assertThat(kobiton.requests("DELETE /wd/hub/session/wd-abc")).hasSize(1);
      assertThat(kobiton.requests("terminateReservation")).hasSize(1);
    }
  }

  @Test
  void whenNothingWorksTheWarningNamesBothTheSessionAndTheReservation() {
    kobiton.on("DELETE /wd/hub/session/wd-abc", dropped()).on("terminateReservation", dropped());
    try (ServerClient server = launch().startInProcess()) {
      server.call("reserveDevice", DEVICE).ok();
      server.call("startSession", DEVICE).ok();

      assertThat(server.call("control", DONE).field("warning"))
          .contains("left to time out", "Reservation 42 may still hold");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeleteThatAlwaysFailedIsTriedAgainByControlOrAtExit(boolean byControl) {
    String again = "{'sessionId':'s1','status':'done','reason':'again'}";
    try (MockHub hub = new MockHub().on("DELETE", dropped());
        ServerClient server = ServerProcess.in(scratch).env(hub.environment()).startInProcess()) {
      Path folder =
          Path.of(server.call("startSession", "{'platformName':'Android'}").field("sessionDir"));
      assertThat(server.call("control", DONE).field("warning")).contains("tries again");
      assertThat(server.call("control", again).error()).isEqualTo("UPSTREAM_ERROR");
      hub.reset();
      if (byControl) {
        server.call("control", again).ok();
      }
      server.close();

      assertThat(hub.commands("DELETE")).hasSize(1);
      assertThat(StoredText.json(folder.resolve("session.json")).at("/end/deleted").asBoolean())
          .isTrue();
    }
  }

  /** 9001 is what the first request made; 9002, newer and on the same device, is a colleague's. */
  private void showSessions() {
    kobiton
        .on("GET /v1/sessions", "{'data':[%s,%s]}".formatted(record(9002, ""), record(9001, "")))
        .on("GET /v1/sessions/9001", request -> json(200, record(9001, firstDescription())))
        .on("GET /v1/sessions/9002", record(9002, "device-drive start-0000abcd"));
  }

  private static String record(long id, String description) {
    return "{'id':%d,'deviceId':501,'state':'START','executionData':{'desired':{'sessionDescription':'%s'}}}"
        .formatted(id, description);
  }

  private String firstDescription() {
    return kobiton
        .sent(CREATE)
        .get(0)
        .at("/capabilities/alwaysMatch/kobiton:sessionDescription")
        .asString();
  }

  private Launch withSavedTest() throws IOException {
    Launch launch = launch();
    Path tests = Files.createDirectories(launch.workspace().resolve(".kobiton/tests"));
    String test = "{'start':%s,'steps':[{'action':'expect','target':'Go'}]}".formatted(DEVICE);
    Files.writeString(tests.resolve("go.json"), test.replace('\'', '"'));
    return launch;
  }

  private Launch launch() {
    return ServerProcess.in(scratch)
        .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
        .env(kobiton.environment());
  }
}

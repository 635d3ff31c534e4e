package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.UDID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forced ends, ends that are not confirmed, and sessions that a dead server left. */
class HonestEndsTest extends OnKobiton {
  private static final String SESSION = "/wd/hub/session/wd-abc";
  private static final String BACK = "POST " + SESSION + "/back";
  private static final String TERMINATE = "DELETE /v1/sessions/9001/terminate";
  private static final String ID = "{'sessionId':'wd-abc'}";
  private static final String BATCH =
      "{'steps':[{'action':'back'},{'action':'back'},{'action':'back'}]}";

  private final CompletableFuture<Void> acting = new CompletableFuture<>();
  private final CompletableFuture<Void> terminating = new CompletableFuture<>();

  @ParameterizedTest
  @ValueSource(ints = {200, 400})
  void terminateSessionStopsABatchThoughTheHubWouldGoOn(int status) {
    kobiton.on(BACK, request -> holdUntilTerminating());
    kobiton.on(
        TERMINATE,
        request -> {
          terminating.complete(null);
          return MockKobiton.json(status, "{}");
        });
    serveMock();
    start(UDID);
    int batch = server.send("act", BATCH);
    acting.join();

    ToolResult terminated = server.call("terminateSession", ID);

    ToolResult stopped = server.await(batch);
    assertThat(terminated.isError()).isEqualTo(status != 200);
    assertThat(stopped.error()).isEqualTo("SESSION_GONE");
    assertThat(stopped.field("done")).isEqualTo("1");
    assertThat(kobiton.requests(BACK)).hasSize(1);
    assertThat(kobiton.requests("DELETE " + SESSION))
        .as("the clean end, where force failed")
        .hasSize(status == 200 ? 0 : 1);
  }

  @Test
  void aForcedEndThatFailedDoesNotStopLaterCalls() {
    kobiton.on(TERMINATE, MockKobiton.refusal(400, "No")).on(BACK, MockHub.value(null));
    serveMock();
    start(UDID);
    server.call("getSession", ID).ok();

    server.call("terminateSession", ID).error();

    act("{'action':'back'}").ok();
  }

  @Test
  void onTheSandboxALongWaitIsCutShortAndTheTapAfterItIsNeverSent() {
    try (ServerClient realTime = ServerProcess.in(scratch).startInRealTime()) {
      String id =
          realTime.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      int batch =
          realTime.send(
              "act",
              "{'steps':[{'action':'wait','durationMs':300000},{'action':'tap','target':'Sign in'}]}");

      realTime.claim(
          "its progress", message -> message.at("/params/progressToken").asInt(0) == batch);

      assertThat(realTime.call("terminateSession", Map.of("sessionId", id)).ok().field("state"))
          .isEqualTo("TERMINATED");

      assertThat(realTime.await(batch).field("done")).isEqualTo("0");
      assertThat(realTime.call("getSession", Map.of("sessionId", id)).field("outcome"))
          .isEqualTo("terminated");
    }
  }

  @Test
  void aReplayIsStoppedTooAndDoesNotPass() {
    kobiton
        .on(BACK, request -> holdUntilTerminating())
        .on(
            TERMINATE,
            request -> {
              terminating.complete(null);
              return MockKobiton.json(200, "{}");
            });
    serveMock();
    Fixtures.write(
        server.workspace().resolve(".kobiton/tests/back.json"),
        BATCH.replaceFirst("\\{", "{'start':{'udid':'FAKE0001'},").replace('\'', '"'));
    int run = server.send("runTestCase", "{'name':'back'}");
    acting.join();

    server.call("terminateSession", ID).ok();

    assertThat(server.await(run).field("status")).isEqualTo("error");
    assertThat(kobiton.requests(BACK)).hasSize(1);
    assertThat(kobiton.requests("DELETE " + SESSION)).isEmpty();
  }

  @Test
  void onAPlainHubItStopsTheBatchAndSendsDelete() {
    try (MockHub hub = new MockHub()) {
      hub.on("POST /back", command -> holdUntilTerminating())
          .on(
              "DELETE",
              command -> {
                terminating.complete(null);
                return MockHub.value(null);
              });
      server = InProcessServer.in(scratch).env(hub.environment()).startInProcess();
      server.call("startSession", "{'platformName':'Android'}").ok();
      int batch = server.send("act", BATCH);
      acting.join();

      assertThat(server.call("terminateSession", "{'sessionId':'s1'}").ok().field("state"))
          .isEqualTo("TERMINATED");

      assertThat(server.await(batch).error()).isEqualTo("SESSION_GONE");
      assertThat(hub.commands("POST /back|DELETE")).hasSize(2);
    }
  }

  @Test
  void aFailedDeleteIsUnconfirmedUntilTerminateSessionSettlesIt() {
    serveSandbox(Map.of());
    String id = start("sandbox-android").field("sessionId");
    Map<String, String> end = Map.of("sessionId", id, "status", "done", "reason", "over");
    for (int attempt = 0; attempt < 8; attempt++) {
      sandbox.failNext(Event.Fault.GATEWAY, Event.Moment.BEFORE, id);
    }

    ToolResult first = server.call("control", end).ok();
    ToolResult second = server.call("control", end);

    assertThat(List.of(first, second))
        .allSatisfy(
            reply -> {
              assertThat(reply.field("state")).isEqualTo("unconfirmed");
              assertThat(reply.text()).contains("terminateSession");
            });
    assertThat(sandbox.openSessions()).containsExactly(id);
    server.call("terminateSession", Map.of("sessionId", id)).ok();
    assertThat(sandbox.openSessions()).isEmpty();
    assertThat(server.call("control", end).ok().field("state")).isEqualTo("ended");
  }

  @Test
  void aGatewaysNotFoundPageDoesNotConfirmAnEnd() {
    kobiton.on("DELETE " + SESSION, MockKobiton.json(404, "<html>The tunnel is offline</html>"));
    serveMock();
    start(UDID);

    assertThat(server.call("control", DONE).field("state")).isEqualTo("unconfirmed");
  }

  @Test
  void onAPlainHubTheOfferedTerminateSessionSendsDeleteAgain() {
    try (MockHub hub = new MockHub().on("DELETE", MockKobiton.dropped())) {
      server = InProcessServer.in(scratch).env(hub.environment()).startInProcess();
      server.call("startSession", "{'platformName':'Android','maxIters':1}").ok();

      assertThat(server.call("screen").field("notice"))
          .contains("may still run", "terminateSession");
      assertThat(server.call("getSession", "{'sessionId':'s1'}").field("state"))
          .isEqualTo("UNCONFIRMED");
      assertThat(server.call("terminateSession", "{'sessionId':'s1'}").field("state"))
          .isEqualTo("unconfirmed");
      hub.reset();
      assertThat(server.call("terminateSession", "{'sessionId':'s1'}").ok().field("state"))
          .isEqualTo("COMPLETE");
      assertThat(hub.commands("DELETE")).hasSize(1);
    }
  }

  @Test
  void aStartNamesWhatADeadServerLeftOpenAndNotWhatALiveOneHolds() {
    serveSandbox(Map.of("DEVICES", "3"));
    String left;
    try (ServerProcess other = ServerProcess.in(scratch).against(sandbox).start()) {
      left = other.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      assertThat(start("sandbox-ios").json().has("leftOpen")).isFalse();
      other.sigkill().awaitExit();
    }

    ToolResult refused = server.call("startSession", "{'udid':'sandbox-android'}");
    ToolResult started = start("sandbox-android-2");

    assertThat(refused.error()).isEqualTo("DEVICE_UNAVAILABLE");
    assertThat(List.of(refused, started))
        .allSatisfy(
            reply -> {
              assertThat(reply.json().path("leftOpen").findValuesAsString("sessionId"))
                  .containsExactly(left);
              assertThat(reply.field("hint")).contains("control");
            });
    server.call("control", Map.of("sessionId", left, "status", "done", "reason", "left over")).ok();
    assertThat(start("sandbox-android").json().has("leftOpen")).isFalse();
  }

  private MockResponse holdUntilTerminating() {
    acting.complete(null);
    terminating.join();
    return MockHub.value(null);
  }
}

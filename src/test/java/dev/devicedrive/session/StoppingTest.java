package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a session or its server can stop, with real processes. */
class StoppingTest {
  private static final String START = "{'platformName':'Android'}";
  private static final String LOOK = "{'steps':{'action':'wait','durationMs':0}}";
  private static final String DONE = "{'status':'done','reason':'over'}";

  private final MockHub hub = new MockHub();
  @TempDir Path scratch;

  @AfterEach
  void stopHub() {
    hub.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"eof", "sigint", "sigterm"})
  void stoppingEndsEverySessionThatIsNotKeptAlive(String how) {
    try (ServerProcess server = launch().start()) {
      Path ended = Path.of(server.call("startSession", START).field("sessionDir"));
      server.call("startSession", "{'platformName':'Android','keepAlive':true}").ok();
      server.call("startSession", START).ok();
      switch (how) {
        case "eof" -> server.closeStdin();
        case "sigint" -> server.sigint();
        default -> server.sigterm();
      }
      server.awaitExit();
      assertThat(deleted()).containsExactlyInAnyOrder("/session/s1", "/session/s3");
      assertThat(StoredText.json(ended.resolve("session.json")).at("/end/outcome").asString())
          .isEqualTo("server_stopped");
    }
  }

  @Test
  void aSignalEndsASessionWithoutWaitingForItsStep() throws Exception {
    CompletableFuture<Void> acting = new CompletableFuture<>();
    CompletableFuture<Void> ended = new CompletableFuture<>();
    hub.on(
        "POST /back",
        command -> {
          acting.complete(null);
          ended.join();
          return value(null);
        });
    hub.on(
        "DELETE",
        command -> {
          ended.complete(null);
          return value(null);
        });
    try (ServerProcess server = launch().start()) {
      server.call("startSession", START).ok();
      server.send("act", "{'steps':{'action':'back'}}");
      acting.get(1, TimeUnit.MINUTES);
      server.sigterm().awaitExit();
      assertThat(deleted()).containsExactly("/session/s1");
    }
  }

  @Test
  void aCancelledStartHoldsNothingUpAndItsSessionIsEndedWhenItArrives() throws Exception {
    CompletableFuture<Void> asked = new CompletableFuture<>();
    CompletableFuture<Void> firstEnded = new CompletableFuture<>();
    try (ServerClient server = launch().startInRealTime()) {
      server.call("startSession", START).ok();
      hub.on(
          "POST /session",
          command -> {
            asked.complete(null);
            firstEnded.join();
            return value(Map.of("sessionId", "late", "capabilities", Map.of()));
          });
      hub.on(
          "DELETE",
          command -> {
            firstEnded.complete(null);
            return value(null);
          });
      int id = server.send("startSession", START);
      asked.get(1, TimeUnit.MINUTES);
      server.cancel(id);
      server.call("act", LOOK).ok();
      server.close();
      assertThat(deleted()).containsExactly("/session/s1", "/session/late");
      assertThat(server.hasAnswered(id)).isFalse();
    }
  }

  @Test
  void aCancelledBatchSendsNoFurtherStepAndTheSessionGoesOn() {
    try (ServerClient server = launch().startInRealTime()) {
      server.call("startSession", START).ok();
      int id =
          server.send("act", "{'steps':[{'action':'wait','durationMs':200000},{'action':'back'}]}");
      server.claim("its progress", message -> message.at("/params/progressToken").asInt(0) == id);
      server.cancel(id);
      assertThat(server.call("act", LOOK).ok().field("view")).isEqualTo("full");
      assertThat(hub.actions()).isEmpty();
    }
  }

  @Test
  void afterASigkillANewServerGoesOnWithTheNumberingAndTheRefs() {
    try (ServerProcess first = launch().start();
        ServerProcess second = launch().start()) {
      first.call("startSession", START).ok();
      first.call("act", LOOK).ok();
      assertThat(second.call("screen", "{'sessionId':'s1'}").field("message"))
          .contains("held by another");
      first.sigkill().awaitExit();
      assertThat(second.call("screen").json().at("/sessions/0/sessionId").asString())
          .isEqualTo("s1");
      ToolResult resumed = second.call("screen", "{'sessionId':'s1'}").ok();
      assertThat(resumed.field("iter")).isEqualTo("3");
      assertThat(resumed.list()).isEqualTo("[e2] button \"Pay\"");
      second.call("control", DONE).ok();
      assertThat(deleted()).containsExactly("/session/s1");
    }
  }

  @Test
  void aServerThatStopsLeavesAnothersSessionAlone() {
    try (ServerProcess first = launch().start();
        ServerProcess second = launch().start()) {
      first.call("startSession", START).ok();
      assertThat(second.call("control", "{'sessionId':'s1','status':'done','reason':'r'}").error())
          .isEqualTo("NO_SUCH_SESSION");
      second.closeStdin().awaitExit();
      assertThat(deleted()).isEmpty();
      first.call("act", LOOK).ok();
    }
  }

  @Test
  void theCeilingWarnsAndThenEndsTheSession() {
    try (ServerClient server = launch().env("MAX_ITERS", "4").startInProcess()) {
      assertThat(server.call("startSession", START).ok().json().has("hint")).isFalse();
      assertThat(server.call("screen").field("hint")).contains("2 of 4 iterations");
      ToolResult stopped =
          server.call("act", "{'steps':[{'action':'back'},{'action':'back'},{'action':'back'}]}");
      assertThat(stopped.error()).isEqualTo("MAX_ITERS_REACHED");
      assertThat(stopped.field("done")).isEqualTo("2");
      assertThat(hub.actions()).hasSize(2);
      assertThat(deleted()).containsExactly("/session/s1");
      assertThat(server.call("screen", "{'sessionId':'s1'}").error()).isEqualTo("SESSION_GONE");
    }
  }

  @Test
  void blockedKeepsTheSessionUnlessToldToEndIt() {
    try (ServerClient server = launch().startInProcess()) {
      Path folder = Path.of(server.call("startSession", START).field("sessionDir"));
      assertThat(server.call("control", "{'status':'blocked','reason':'CAPTCHA'}").field("state"))
          .isEqualTo("blocked");
      assertThat(Json.compact(StoredText.json(folder.resolve("iter-002.control.json"))))
          .isEqualTo("{\"control\":\"BLOCKED\",\"reason\":\"CAPTCHA\"}");
      server.call("act", LOOK).ok();
      assertThat(deleted()).isEmpty();
      assertThat(
              server
                  .call("control", "{'status':'blocked','reason':'again','end':true}")
                  .field("state"))
          .isEqualTo("ended");
      server.call("control", "{'sessionId':'s1','status':'done','reason':'twice'}").ok();
      assertThat(deleted()).containsExactly("/session/s1");
    }
  }

  @Test
  void aPipedScriptRunsInOrderAndIsAnsweredBeforeExit() {
    try (ServerProcess server = ServerProcess.in(scratch).start()) {
      List<Integer> calls =
          List.of(
              server.send("reserveDevice", "{'udid':'sandbox-android'}"),
              server.send("startSession", "{'udid':'sandbox-android'}"),
              server.send("act", "{'steps':{'action':'tap','target':'Browse as guest'}}"),
              server.send("act", "{'steps':{'action':'tap','target':'Cart'}}"),
              server.send("control", DONE),
              server.send("startSession", "{'udid':'sandbox-android'}"),
              server.send("screen", "{'xmlOnly':true}"));
      assertThat(server.closeStdin().awaitExit()).isZero();
      assertThat(calls.stream().map(id -> server.await(id).ok().json().path("iter").asInt(0)))
          .containsExactly(0, 1, 2, 3, 0, 1, 2);
    }
  }

  @Test
  void withDebugLoggingAndFailingCallsStdoutStillHoldsOnlyTheProtocol() {
    try (ServerProcess server =
        launch().jvm("-Dorg.slf4j.simpleLogger.defaultLogLevel=debug").start()) {
      server.call("startSession", START).ok();
      assertThat(server.call("act", "{'steps':{'action':'tap','target':'Nothing'}}").error())
          .isEqualTo("NOT_FOUND");
      server.closeStdin().awaitExit();
      assertThat(server.stderr()).contains("DEBUG");
      assertThat(server.stdout().lines())
          .hasSizeGreaterThan(2)
          .allMatch(line -> Json.MAPPER.readTree(line).has("jsonrpc"));
    }
  }

  @Test
  void aWorkspaceThatCannotBeWrittenStartsNoSession() throws IOException {
    Launch launch = launch();
    Files.writeString(
        Files.createDirectories(launch.workspace()).resolve(".kobiton"), "in the way");
    try (ServerClient server = launch.startInProcess()) {
      assertThat(server.call("startSession", START).error()).isEqualTo("STORE_FAILED");
      assertThat(hub.commands("POST /session")).isEmpty();
    }
  }

  @Test
  void aStoreThatFailsMidwaySendsNoUnrecordedActionAndStillFreesTheDevice() throws IOException {
    try (ServerClient server = launch().startInProcess()) {
      Path folder = Path.of(server.call("startSession", START).field("sessionDir"));
      Files.move(folder, scratch.resolve("moved"));
      Files.writeString(folder, "in the way");
      assertThat(server.call("act", "{'steps':{'action':'back'}}").error())
          .isEqualTo("STORE_FAILED");
      assertThat(hub.actions()).isEmpty();
      assertThat(server.call("control", DONE).field("message"))
          .startsWith("The device session was ended");
      assertThat(deleted()).containsExactly("/session/s1");
    }
  }

  private Launch launch() {
    return ServerProcess.in(scratch).env(hub.environment());
  }

  private List<String> deleted() {
    return hub.commands("DELETE").stream()
        .map(command -> command.request().getUrl().encodedPath())
        .toList();
  }
}

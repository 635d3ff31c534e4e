package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Bursts, order, cancelling and progress, seen through a real process. */
class ConcurrentCallsTest {
  @TempDir static Path scratch;
  private static ServerProcess server;

  @BeforeAll
  static void start() {
    server = ServerProcess.in(scratch).mainClass(ToyServer.class).start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aQuickCallPassesTwoHundredHeldOnesAndAllAreAnswered() {
    List<Integer> ids =
        IntStream.range(0, 200).mapToObj(n -> server.send("free", "{'gate':'burst'}")).toList();

    server.call("events").ok();
    assertThat(ids).noneMatch(server::hasAnswered);
    open("burst");
    ids.forEach(id -> server.await(id).ok());
  }

  @Test
  void oneSessionRunsInOrderWhileAnotherGoesBy() {
    server.send("act", "{'sessionId':'a','name':'order a1','gate':'order'}");
    int last = server.send("act", "{'sessionId':'a','name':'order a2'}");
    server.call("act", "{'sessionId':'b','name':'order b'}");
    open("order");
    server.await(last);

    assertThat(events("order")).containsExactly("order b", "order a1", "order a2");
  }

  @Test
  void workAfterAReplyDelaysTheNextCallButNotTheReply() {
    server.call("act", "{'sessionId':'c','name':'after 1','after':'after'}");
    int next = server.send("act", "{'sessionId':'c','name':'after 2'}");
    server.call("act", "{'sessionId':'other'}");
    open("after");
    server.await(next);

    assertThat(events("after")).containsExactly("after 1", "after 1 sent", "after 2");
  }

  @Test
  void aCancelInterruptsARunningCallAndAQueuedOneNeverRuns() {
    int running = server.send("act", "{'sessionId':'d','name':'cancel 1','gate':'never'}");
    int queued = server.send("act", "{'sessionId':'d','name':'cancel 2'}");
    int next = server.send("act", "{'sessionId':'d','name':'cancel 3'}");
    server.awaitStderr("cancel 1 is held");
    server.cancel(queued);
    server.cancel(running);
    server.await(next).ok();

    assertThat(events("cancel")).containsExactly("cancel 3");
    assertThat(List.of(running, queued)).noneMatch(server::hasAnswered);
  }

  @Test
  void theNextCallWaitsUntilACancelledHandlerHasReturnedAndCleanedUp() {
    open("free");
    int cancelled =
        server.send(
            "act",
            "{'sessionId':'e','name':'slow 1','gate':'slow','stubborn':true,'after':'free'}");
    int next = server.send("act", "{'sessionId':'e','name':'slow 2'}");
    server.awaitStderr("slow 1 is held");
    server.cancel(cancelled);
    server.awaitStderr("slow 1 is interrupted");
    server.cancel(cancelled);
    server.call("act", "{'sessionId':'other'}");
    open("slow");
    server.await(next);

    assertThat(events("slow")).containsExactly("slow 1", "slow 1 sent", "slow 2");
    assertThat(server.hasAnswered(cancelled)).isFalse();
  }

  @Test
  void progressIsRedactedIncreasesAndIsRepeatedOnlyForACallWithAToken() {
    int silent = server.sendRequest("tools/call", "{'name':'free','arguments':{'gate':'beat'}}");
    int id = server.send("free", "{'gate':'beat'}");
    server.claim(
        "a heartbeat",
        message ->
            message.at("/params/progressToken").asInt(0) == id
                && message.at("/params/progress").asInt(0) == 2);
    open("beat");
    server.await(id).ok();
    server.await(silent).ok();

    assertThat(server.progress(id)).map(params -> params.get("progress").asInt()).startsWith(1, 2);
    assertThat(server.progress(id))
        .map(params -> params.get("message").asString())
        .endsWith("Waiting with •••");
    assertThat(server.notifications("notifications/progress"))
        .allMatch(params -> params.path("progressToken").isInt());
  }

  private static void open(String gate) {
    server.call("open", Map.of("gate", gate)).ok();
  }

  private static List<String> events(String prefix) {
    return server
        .call("events")
        .json()
        .get("events")
        .valueStream()
        .map(JsonNode::asString)
        .filter(event -> event.startsWith(prefix))
        .toList();
  }
}

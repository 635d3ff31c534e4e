package dev.devicedrive.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CallQueuesTest {
  private final Map<String, String> open = new HashMap<>(Map.of("a", "a", "17", "a", "b", "b"));
  private final CallQueues queues = new CallQueues(id -> Optional.ofNullable(open.get(id)));

  @ParameterizedTest(name = "{1} after {0}: waits {2}")
  @CsvSource(
      textBlock =
          """
          FREE,       FREE,       false
          ENDING,     FREE,       false
          FREE,       SESSION,    false
          DEVICE p,   DEVICE p,   true
          DEVICE p,   DEVICE q,   false
          START p,    DEVICE p,   true
          START p,    DEVICE q,   false
          START,      DEVICE,     false
          ENDING a,   DEVICE p,   true
          DEVICE p,   START p,    true
          DEVICE p,   START q,    false
          START p,    START p,    false
          SESSION,    START p,    true
          SESSION a,  START p,    false
          ENDING a,   START p,    true
          SESSION a,  SESSION a,  true
          SESSION 17, SESSION a,  true
          ENDING a,   SAVING 17,  true
          SESSION a,  SESSION b,  false
          ENDING a,   SESSION b,  false
          SESSION,    SESSION a,  true
          START p,    SESSION a,  false
          START p,    SESSION z,  true
          START p,    SESSION,    true
          SESSION a,  ENDING,     true
          SESSION,    LATER,      true
          SESSION a,  STOPPING a, false
          SESSION,    STOPPING a, false
          START p,    STOPPING z, true
          STOPPING a, SESSION 17, true
          STOPPING a, START p,    true
          SESSION a,  LATER,      false
          ENDING a,   LATER,      true
          SAVING a,   LATER,      true
          START p,    LATER,      false
          LATER,      SESSION,    false
          """)
  void aCallWaitsForExactlyTheEarlierCallsThatItsOrderNames(
      String earlier, String later, boolean waits) {
    CompletableFuture<Void> over = new CompletableFuture<>();
    assertThat(admit(earlier, over)).isDone();

    CompletableFuture<?> turn = admit(later, new CompletableFuture<>());

    assertThat(turn.isDone()).isEqualTo(!waits);
    over.complete(null);
    assertThat(turn).isDone();
  }

  @Test
  void aSessionThatOpensBetweenTwoCallsKeepsThemInOrder() {
    assertThat(admit("SESSION 18", new CompletableFuture<>())).isDone();
    open.put("18", "c");

    assertThat(admit("SESSION 18", new CompletableFuture<>())).isNotDone();
  }

  @Test
  void aCallThatLeavesTheQueueDoesNotLetTheNextOneOvertake() {
    CompletableFuture<Void> cancelled = new CompletableFuture<>();
    assertThat(admit("SESSION a", new CompletableFuture<>())).isDone();
    assertThat(admit("SESSION a", cancelled)).isNotDone();
    cancelled.complete(null);

    assertThat(admit("SESSION a", new CompletableFuture<>())).isNotDone();
  }

  /** A call is its order, then the udid or session id that it names, if any. */
  private CompletableFuture<?> admit(String call, CompletableFuture<?> over) {
    String[] words = call.split(" ", 2);
    CallOrder order = CallOrder.valueOf(words[0]);
    ObjectNode arguments = Json.object();
    if (words.length > 1) {
      String name = order == CallOrder.DEVICE || order == CallOrder.START ? "udid" : "sessionId";
      arguments.set(name, Json.parse(words[1]).orElse(Json.tree(words[1])));
    }
    return queues.admit(order, arguments, over);
  }
}

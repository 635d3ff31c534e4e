package dev.devicedrive.testcase.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testcase.replay.ChangedShop.Change;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Flows that were recorded and saved through the tools fail on a broken shop, and on no other. */
@ParameterizedClass(name = "slow source: {0}")
@ValueSource(booleans = {false, true})
@Order(1)
class ShopMutationTest {
  /**
   * As an agent would drive them. "settings" ends with no check, and "note" with the one that
   * saving proposes.
   */
  private static final Map<String, String> FLOWS =
      Map.of(
          "buy",
          """
          {'action':'type','target':'Email','text':'ada@example.com'},
          {'action':'type','target':'Password','secret':'PASSWORD'},
          {'action':'tap','target':'Sign in'},
          {'action':'tap','target':'Add','near':'Trail Backpack'},
          {'action':'tap','target':'Add','near':'Summit Tent'},
          {'action':'expect','text':'Items in cart: 2'},
          {'action':'tap','target':'Cart'},
          {'action':'tap','target':'Remove','near':'Trail Backpack'},
          {'action':'expect','target':'Trail Backpack','state':'gone'},
          {'action':'expect','target':'total','text':'$249.00'},
          {'action':'tap','target':'Checkout'},
          {'action':'expect','text':'You paid $249.00'}""",
          "settings",
          """
          {'action':'tap','target':'Browse as guest'},
          {'action':'tap','target':'Settings'},
          {'action':'tap','target':'Newsletter'},
          {'action':'select','target':'Currency','text':'Euro'},
          {'action':'tap','target':'Use my location'},
          {'action':'tap','target':'Allow'},
          {'action':'expect','target':'location_status','text':'allowed'},
          {'action':'back'},
          {'action':'tap','target':'Settings'},
          {'action':'expect','target':'Newsletter','state':'checked'},
          {'action':'expect','target':'Currency','text':'Euro'},
          {'action':'tap','target':'Sign out'}""",
          "note",
          """
          {'action':'openUrl','text':'trailshop://notes'},
          {'action':'type','target':'Note','text':'Buy milk'},
          {'action':'tap','target':'Save note'}""");

  @TempDir static Path scratch;
  private static ChangedShop shop;

  @Parameter boolean slow;

  @BeforeParameterizedClassInvocation
  static void recordTheFlows(boolean slow) {
    shop = new ChangedShop(scratch.resolve("slow-" + slow), slow);
    FLOWS.forEach(
        (name, steps) -> {
          String id =
              shop.server
                  .call(
                      "startSession",
                      "{'platformName':'Android','app':'dev.devicedrive.shop','reset':true}")
                  .ok()
                  .field("sessionId");
          shop.server.call("act", "{'steps':[" + steps + "]}").ok();
          shop.server.call("control", Shopping.DONE).ok();
          shop.server
              .call(
                  "saveTestCase",
                  Map.of("sessionId", id, "name", name, "addCheck", name.equals("note")))
              .ok();
        });
  }

  @AfterEach
  void noSessionIsLeft() {
    assertThat(shop.openSessions()).isEmpty();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    shop.close();
  }

  @Test
  void theUnchangedShopNeedsNoRepair() {
    int reads = shop.sourceReads();
    JsonNode run = run(Change.NONE, ".");
    long steps = FLOWS.values().stream().flatMap(String::lines).count();
    assertThat(shop.sourceReads() - reads < 3 * steps / 2)
        .as("%d reads for %d steps", shop.sourceReads() - reads, steps)
        .isEqualTo(slow);

    assertThat(run.at("/counts/passed").asInt()).as("%s", run).isEqualTo(FLOWS.size());
  }

  @ParameterizedTest
  @MethodSource("breaks")
  void aBreakFailsTheFlowThatItTouchesWhereItShows(Change change) {
    JsonNode result = run(change, change.flow()).at("/results/0");

    assertThat(Stream.of("status", "step", "error").map(field -> result.path(field).asString()))
        .as("%s", result)
        .containsExactly("failed", String.valueOf(change.step()), change.error());
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void aHarmlessChangeFailsNoFlow(Change change) {
    JsonNode run = run(change, ".");

    assertThat(run.path("status").asString()).as("%s", run).isIn("passed", "healed");
  }

  @Test
  void theDocsGiveBothCounts() throws IOException {
    assertThat(Files.readString(Path.of("docs/tests.md")))
        .contains(
            "all %d breaks".formatted(breaks().size()),
            "all %d harmless".formatted(harmless().size()));
  }

  static List<Change> breaks() throws IOException {
    return changes("breaks");
  }

  static List<Change> harmless() throws IOException {
    return changes("harmless");
  }

  private static List<Change> changes(String kind) throws IOException {
    try (InputStream in = ShopMutationTest.class.getResourceAsStream("shop-changes.json")) {
      return List.of(Json.MAPPER.treeToValue(Json.MAPPER.readTree(in).get(kind), Change[].class));
    }
  }

  private static JsonNode run(Change change, String tests) {
    shop.apply(change);
    return shop.server.call("runTestCase", Map.of("name", tests)).ok().json();
  }
}

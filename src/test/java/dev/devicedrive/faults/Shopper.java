package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentMap;
import tools.jackson.databind.node.ObjectNode;

/** An agent on one device, each of whose replies is held against what the sandbox saw. */
final class Shopper {
  private static final List<String> PRODUCTS =
      List.of(
          "Trail Backpack",
          "Summit Tent",
          "Down Sleeping Bag",
          "Camp Stove",
          "Water Filter",
          "Head Torch");

  /** What the server may do on its way to a step's own action. */
  private static final Set<String> ON_THE_WAY = Set.of("swipe", "hideKeyboard", "clear");

  private static final int START_ATTEMPTS = 60;

  private final ServerProcess server;
  private final Sandbox sandbox;
  private final String udid;
  private final SplittableRandom random;
  private final ConcurrentMap<String, Integer> tally;
  private String sessionId = "";
  private String screen = "";
  private int judged;

  /** A step, and the one line of the sandbox's log that it should cause. */
  private record Move(ObjectNode step, String logged) {}

  Shopper(
      ServerProcess server,
      Sandbox sandbox,
      String udid,
      long seed,
      ConcurrentMap<String, Integer> tally) {
    this.server = server;
    this.sandbox = sandbox;
    this.udid = udid;
    this.random = new SplittableRandom(seed);
    this.tally = tally;
  }

  /** Goes on until this many more steps were carried out or failed. */
  void shop(int steps) {
    for (int left = steps; left > 0; ) {
      if (sessionId.isEmpty()) {
        start();
      }
      left -= act(plan(Math.min(left, 1 + random.nextInt(4))));
      if (!sessionId.isEmpty() && random.nextInt(100) == 0) {
        finish();
      }
    }
  }

  private void start() {
    for (int attempt = 0; attempt < START_ATTEMPTS; attempt++) {
      ToolResult reply = call("startSession", Map.of("udid", udid, "maxIters", 100_000));
      if (!reply.isError()) {
        sessionId = reply.field("sessionId");
        screen = "";
        judged = 0;
        return;
      }
      Time.SYSTEM.sleep(Duration.ofMillis(100));
    }
    throw new AssertionError(udid + " never came free; open: " + sandbox.openSessions());
  }

  private void finish() {
    call("control", Map.of("sessionId", sessionId, "status", "done", "reason", "enough")).ok();
    assertThat(sandbox.openSessions()).doesNotContain(sessionId);
    assertThat(newlyApplied()).isEmpty();
    sessionId = "";
  }

  private int act(List<Move> moves) {
    ToolResult reply =
        call(
            "act",
            Map.of("sessionId", sessionId, "steps", moves.stream().map(Move::step).toList()));
    String error = reply.json().path("error").asString("");
    int done = reply.json().path("done").asInt(0);
    List<String> meant = moves.stream().map(Move::logged).toList();
    List<String> applied = newlyApplied();
    boolean unconfirmed =
        error.equals("OUTCOME_UNKNOWN") && applied.size() == done + 1 && done < meant.size();

    assertThat(applied)
        .as("what the sandbox applied of %s, given the reply %s", meant, reply.json())
        .isEqualTo(meant.subList(0, unconfirmed ? done + 1 : done));
    assertThat(error)
        .as(reply.text())
        .isIn("", "OUTCOME_UNKNOWN", "UPSTREAM_ERROR", "TIMEOUT", "SESSION_GONE");
    if (error.isEmpty()) {
      assertThat(done).isEqualTo(moves.size());
    } else {
      screen = "";
    }
    if (error.equals("SESSION_GONE")) {
      assertThat(sandbox.openSessions()).doesNotContain(sessionId);
      sessionId = "";
    }
    int tried = Math.min(moves.size(), done + 1);
    tally.merge("steps", tried, Integer::sum);
    tally.merge("steps done", done, Integer::sum);
    tally.merge("steps in doubt that were applied", unconfirmed ? 1 : 0, Integer::sum);
    return tried;
  }

  private ToolResult call(String tool, Map<String, Object> arguments) {
    ToolResult reply = server.call(tool, arguments);
    tally.merge(tool + " " + reply.json().path("error").asString("ok"), 1, Integer::sum);
    return reply;
  }

  private List<String> newlyApplied() {
    List<Event.Action> all =
        sandbox.log().actions().stream()
            .filter(action -> action.sessionId().equals(sessionId))
            .toList();
    List<Event.Action> fresh = all.subList(judged, all.size());
    judged = all.size();
    return fresh.stream()
        .filter(action -> !ON_THE_WAY.contains(action.kind()))
        .map(action -> line(action.kind(), action.target(), action.row(), action.text()))
        .toList();
  }

  private List<Move> plan(int count) {
    List<Move> moves = new ArrayList<>();
    while (moves.size() < count) {
      moves.add(next());
    }
    return moves;
  }

  private Move next() {
    int roll = random.nextInt(10);
    return switch (screen) {
      case "Products" -> roll < 8 ? add() : open(roll == 8 ? "Cart" : "Settings");
      case "Settings" -> roll < 5 ? type() : toProducts();
      default -> toProducts();
    };
  }

  private Move add() {
    String product = PRODUCTS.get(random.nextInt(PRODUCTS.size()));
    return new Move(
        step("tap").put("target", "Add").put("near", product), line("tap", "Add", product, ""));
  }

  private Move open(String link) {
    screen = link;
    return new Move(step("tap").put("target", link), line("tap", link, "", ""));
  }

  private Move type() {
    String name = "name" + random.nextInt(1_000_000);
    return new Move(
        step("type").put("target", "Nickname").put("text", name),
        line("type", "Nickname", "", name));
  }

  private Move toProducts() {
    screen = "Products";
    String url = "trailshop://products";
    return new Move(step("openUrl").put("text", url), line("openUrl", "", "", url));
  }

  private static ObjectNode step(String action) {
    return Json.object().put("action", action);
  }

  private static String line(String... fields) {
    return String.join("|", fields);
  }
}

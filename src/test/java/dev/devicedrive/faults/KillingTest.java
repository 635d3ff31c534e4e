package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SIGKILL at seeded points of a busy server, each followed by a new server on the same store. */
@Order(1)
class KillingTest {
  private static final int KILLS = Integer.getInteger("storm.kills", 3);
  private static final int SESSIONS = 3;
  private static final String SHOP =
      "{'sessionId':'%s','steps':[{'action':'openUrl','text':'trailshop://products'},"
          + "{'action':'tap','target':'Add','near':'Summit Tent'},{'action':'tap','target':'Cart'}]}";
  private static final String DONE = "{'sessionId':'%s','status':'done','reason':'over'}";

  private final SplittableRandom random = new SplittableRandom(Long.getLong("storm.seed", 1));
  @TempDir Path scratch;

  @Test
  void theStoreOpensWholeAndANewServerGoesOn() {
    Map<String, String> devices = Map.of("DEVICE_DRIVE_SANDBOX_DEVICES", "256");
    try (Sandbox sandbox = Sandbox.start(DefaultSandbox.options(devices), Time.SYSTEM)) {
      Launch launch = ServerProcess.in(scratch).against(sandbox);
      List<String> left = List.of();
      int resumed = 0;
      for (int kill = 0; kill <= KILLS; kill++) {
        try (ServerProcess server = launch.start()) {
          for (String id : left) {
            resumed += resumeAndEnd(server, sandbox, id);
          }
          assertThat(server.stderr()).isEmpty();
          if (kill < KILLS) {
            killAtWork(server, 2 + kill * SESSIONS);
          }
        }
        left = WholeStore.in(launch.workspace()).open();
      }

      assertThat(resumed).isPositive();
      assertThat(left).isEmpty();
      assertThat(sandbox.openSessions())
          .doesNotContainAnyElementsOf(WholeStore.in(launch.workspace()).sessionIds());
    }
  }

  /** The seed picks the call after whose reply the kill comes, and how long after. */
  private void killAtWork(ServerProcess server, int firstDevice) {
    List<String> ids =
        IntStream.range(firstDevice, firstDevice + SESSIONS - 1)
            .mapToObj(n -> server.call("startSession", device(n)).ok().field("sessionId"))
            .toList();
    List<Integer> calls =
        List.of(
            server.send("act", SHOP.formatted(ids.get(0))),
            server.send("act", SHOP.formatted(ids.get(1))),
            server.send("screen", Map.of("sessionId", ids.get(0))),
            server.send("control", DONE.formatted(ids.get(0))),
            server.send("reserveDevice", device(firstDevice + SESSIONS - 1)),
            server.send("startSession", device(firstDevice + SESSIONS - 1)),
            server.send("act", SHOP.formatted(ids.get(1))));
    int answered = random.nextInt(calls.size());
    if (answered > 0) {
      server.await(calls.get(answered - 1)).ok();
    }
    Time.SYSTEM.sleep(Duration.ofMillis(random.nextInt(150)));
    server.sigkill().awaitExit();
  }

  private static int resumeAndEnd(ServerProcess server, Sandbox sandbox, String id) {
    boolean alive = sandbox.openSessions().contains(id);
    ToolResult reply = server.call("act", SHOP.formatted(id));
    assertThat(reply.json().path("error").asString(""))
        .as(reply.text())
        .isEqualTo(alive ? "" : "SESSION_GONE");
    server.call("control", DONE.formatted(id)).ok();
    return alive ? 1 : 0;
  }

  private static Map<String, String> device(int number) {
    return Map.of("udid", "sandbox-android-" + number);
  }
}

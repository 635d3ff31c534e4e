package dev.devicedrive.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Agents shop while the sandbox breaks their requests. {@code docs/limits.md} has the full size.
 */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@Order(1)
class StormTest {
  private static final int STEPS = Integer.getInteger("storm.steps", 192);
  private static final int SESSIONS = Integer.getInteger("storm.sessions", 8);
  private static final long SEED = Long.getLong("storm.seed", 1);
  private static final String FAULTS = System.getProperty("storm.faults", "0.08");
  private static final int ROUNDS = 4;
  private static final long HEAP_SLACK_KIB = 8 << 10;

  private final ConcurrentMap<String, Integer> tally = new ConcurrentSkipListMap<>();
  @TempDir Path scratch;

  @ParameterizedTest(name = "a source takes {0} ms")
  @ValueSource(ints = {0, 600})
  void everyReplyAgreesWithTheSandboxAndNothingLeaks(int sourceMillis) {
    int steps = sourceMillis == 0 ? STEPS : STEPS / 3;
    try (Sandbox sandbox = stormy(sourceMillis);
        ServerProcess server = ServerProcess.in(scratch).against(sandbox).jvm("-Xmx256m").start()) {
      List<Shopper> shoppers = shoppers(sandbox, List.of(server));
      List<Footprint> footprints = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        shop(shoppers, (steps - 1) / (SESSIONS * ROUNDS) + 1);
        footprints.add(Footprint.of(server));
        System.out.println("storm: " + tally.get("steps") + " steps, " + footprints.get(round));
      }
      assertThat(server.closeStdin().awaitExit()).isZero();

      assertNothingLeaked(sandbox, List.of(server));
      Footprint first = footprints.get(0);
      Footprint last = footprints.get(ROUNDS - 1);
      assertThat(last.heapKib()).isLessThan(first.heapKib() + HEAP_SLACK_KIB);
      assertThat(last.threads()).isLessThan(first.threads() + 2L * SESSIONS);
    }
  }

  @Test
  void twoServersShareOneWorkspace() {
    try (Sandbox sandbox = stormy(0);
        ServerProcess one = ServerProcess.in(scratch).against(sandbox).start();
        ServerProcess other = ServerProcess.in(scratch).against(sandbox).start()) {
      shop(shoppers(sandbox, List.of(one, other)), 12);
      one.closeStdin();
      other.closeStdin().awaitExit();
      one.awaitExit();

      assertNothingLeaked(sandbox, List.of(one, other));
      WholeStore store = WholeStore.in(one.workspace());
      List<Event.SessionEnded> deleted =
          sandbox.log().of(Event.SessionEnded.class).stream()
              .filter(end -> end.how() == Event.Ending.DELETED)
              .toList();
      assertThat(store.open()).isEmpty();
      assertThat(store.sessionIds())
          .containsAll(deleted.stream().map(Event.SessionEnded::sessionId).toList());
      assertThat(store.endingsInLedger()).containsAll(store.numbersOfEnded());
    }
  }

  private void assertNothingLeaked(Sandbox sandbox, List<ServerProcess> servers) {
    Map<Event.Fault, Long> faults =
        sandbox.log().of(Event.FaultInjected.class).stream()
            .collect(groupingBy(Event.FaultInjected::fault, TreeMap::new, counting()));
    Map<Event.Ending, Long> endings =
        sandbox.log().of(Event.SessionEnded.class).stream()
            .collect(groupingBy(Event.SessionEnded::how, TreeMap::new, counting()));
    System.out.printf("storm: %s%nstorm: faults %s, endings %s%n", tally, faults, endings);

    assertThat(sandbox.log().dropped()).isZero();
    assertThat(faults).isNotEmpty();
    assertThat(tally.get("steps done")).isGreaterThan(tally.get("steps") / 2);
    assertThat(sandbox.openSessions()).isEmpty();
    assertThat(endings).doesNotContainKey(Event.Ending.TIMED_OUT);
    servers.forEach(server -> assertThat(server.stderr()).doesNotContain("\tat "));
  }

  private List<Shopper> shoppers(Sandbox sandbox, List<ServerProcess> servers) {
    return IntStream.range(0, SESSIONS)
        .mapToObj(
            n ->
                new Shopper(
                    servers.get(n % servers.size()), sandbox, udid(n), SEED * 1000 + n, tally))
        .toList();
  }

  private static String udid(int n) {
    return switch (n) {
      case 0 -> "sandbox-ios";
      case 1 -> "sandbox-android";
      default -> "sandbox-android-" + n;
    };
  }

  private static void shop(List<Shopper> shoppers, int stepsEach) {
    Executor side = task -> Threads.named("shopper").newThread(task).start();
    CompletableFuture.allOf(
            shoppers.stream()
                .map(shopper -> CompletableFuture.runAsync(() -> shopper.shop(stepsEach), side))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private static Sandbox stormy(int sourceMillis) {
    Map<String, String> settings =
        Map.of(
            "DEVICE_DRIVE_SANDBOX_DEVICES",
            Integer.toString(SESSIONS),
            "DEVICE_DRIVE_SANDBOX_FAULTS",
            FAULTS,
            "DEVICE_DRIVE_SANDBOX_SEED",
            Long.toString(SEED),
            "DEVICE_DRIVE_SANDBOX_SOURCE_MS",
            Integer.toString(sourceMillis),
            "DEVICE_DRIVE_SANDBOX_STALL_MS",
            "200",
            "DEVICE_DRIVE_SANDBOX_COOLDOWN_MS",
            "100");
    return Sandbox.start(DefaultSandbox.options(settings), Time.SYSTEM);
  }
}

package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A server that taps its way through a {@link ShopHub}, in several sessions if asked. */
final class Shopper implements AutoCloseable {
  private final ServerProcess server;
  private int turns;

  Shopper(Launch launch, ShopHub hub) {
    server = launch.env(hub.environment()).env("MAX_ITERS", "10000").start();
  }

  String open() {
    return server.call("startSession", "{'platformName':'Android'}").ok().field("sessionId");
  }

  /** Opens sessions, takes steps in all of them side by side, and ends them. */
  void visit(int sessions, int steps) {
    List<String> ids =
        IntStream.range(0, sessions)
            .mapToObj(n -> server.send("startSession", "{'platformName':'Android'}"))
            .toList()
            .stream()
            .map(call -> server.await(call).ok().field("sessionId"))
            .toList();
    for (int step = 0; step < steps; step++) {
      ids.stream().map(this::tap).toList().forEach(this::check);
    }
    for (String id : ids) {
      server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Seen")).ok();
    }
  }

  /** The milliseconds of processor time, in all of the server's threads, that a step takes. */
  double cost(String session, int steps) {
    double before = processorMillis();
    for (int step = 0; step < steps; step++) {
      check(tap(session));
    }
    return (processorMillis() - before) / steps;
  }

  int screensInGraph() {
    return server.readJson("automobile:navigation/graph").path("nodes").size();
  }

  @Override
  public void close() {
    server.close();
  }

  private int tap(String session) {
    Map<String, String> step =
        Map.of("action", "tap", "target", "Add", "near", "Product " + (1 + turns++ % 9));
    return server.send("act", Map.of("sessionId", session, "steps", List.of(step)));
  }

  private void check(int call) {
    assertThat(server.await(call).ok().field("changed")).isEqualTo("true");
  }

  private double processorMillis() {
    return server.handle().info().totalCpuDuration().orElseThrow().toNanos() / 1e6;
  }
}

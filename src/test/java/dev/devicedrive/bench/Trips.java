package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the commands that a tap sends before its reply. */
final class Trips {
  private Trips() {}

  static List<Row> measure(Programs programs) {
    try (MockHub hub = new MockHub();
        ServerProcess server = programs.ours().env(hub.environment()).start()) {
      server.call("startSession", "{'platformName':'Android'}").ok();
      hub.reset();
      hub.after("POST .*/click", MockHub.android(MockHub.node("TextView", "text='Paid'", 0, 99)));

      // A screenshot is held back until the reply is here. One that the reply waits for counts.
      CompletableFuture<Boolean> replied = new CompletableFuture<>();
      AtomicInteger awaited = new AtomicInteger();
      hub.on(
          "GET /screenshot",
          command -> {
            if (!replied.copy().completeOnTimeout(false, 5, TimeUnit.SECONDS).join()) {
              awaited.incrementAndGet();
            }
            return MockHub.error(500, "unable to capture screen");
          });
      String list = server.call("act", "{'steps':[{'action':'tap','target':'Pay'}]}").ok().list();
      int trips = hub.commands("(?!GET /screenshot).*").size() + awaited.get();
      replied.complete(true);

      assertThat(list).contains("Paid");
      return List.of(
          Row.atMost("Device round trips for a tap that changes the screen", trips, 6, "", ""));
    }
  }
}

package dev.devicedrive.bench;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Taps on a mock Android phone with a real phone's latencies. */
final class SlowPhone {
  private static final int TAPS = 5;

  private SlowPhone() {}

  static List<Row> measure(Programs programs) {
    Map<Scene, Double> times = new EnumMap<>(Scene.class);
    List<Row> rows = new ArrayList<>();
    for (Scene scene : Scene.values()) {
      try (MockHub phone = scene.phone();
          SlowHub hub = new SlowHub(phone.environment());
          ServerProcess server = programs.ours().env(hub.environment()).start()) {
        server.call("startSession", "{'platformName':'Android'}").ok();
        int reads = hub.sourceReads();
        times.put(scene, Scene.taps(server, TAPS).median());
        if (scene == Scene.STILL) {
          rows.add(
              Row.atMost(
                  "A tap that changes the screen, at a phone's latencies",
                  times.get(scene),
                  2800,
                  " ms",
                  ""));
          rows.add(
              Row.atMost(
                  "Sources read for that tap",
                  (hub.sourceReads() - reads) / (TAPS + 3.0),
                  1,
                  "",
                  ""));
        }
      }
    }
    rows.add(Scene.against("at those latencies", times));
    return rows;
  }
}

package dev.devicedrive.bench;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TodoMvcFlow;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Taps on screens that move by themselves, where the screen is quick to read. */
final class Motion {
  private static final int TAPS = 11;

  private Motion() {}

  static List<Row> measure(Programs programs) {
    return List.of(
        Scene.against("on a quick phone", onPhone(programs)),
        Scene.against("in Chrome", inChrome(programs)));
  }

  private static Map<Scene, Double> onPhone(Programs programs) {
    Map<Scene, Double> times = new EnumMap<>(Scene.class);
    for (Scene scene : Scene.values()) {
      try (MockHub phone = scene.phone();
          ServerProcess server = programs.ours().env(phone.environment()).start()) {
        server.call("startSession", "{'platformName':'Android'}").ok();
        times.put(scene, Scene.taps(server, TAPS).median());
      }
    }
    return times;
  }

  private static Map<Scene, Double> inChrome(Programs programs) {
    Map<Scene, Double> times = new EnumMap<>(Scene.class);
    try (ServerProcess server = programs.ours().env("DEVICE_DRIVE_PROVIDERS", "chrome").start()) {
      for (Scene scene : Scene.values()) {
        try (StaticSite site = StaticSite.ofPages(Map.of("/", scene.page()))) {
          server.call("startSession", TodoMvcFlow.onChrome(site.url("/"))).ok();
          times.put(scene, Scene.taps(server, TAPS).median());
          server.call("control", "{'status':'done','reason':'Measured'}").ok();
        }
      }
    }
    return times;
  }
}

package dev.devicedrive.bench;

import dev.devicedrive.drivers.DriverBed;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.util.List;

/** The demo's purchase through the real UiAutomator2 driver, at a real phone's latencies. */
final class DemoFlow {
  private static final List<String> CALLS =
      List.of(
          """
          {'action':'type','target':'Email','text':'shopper@example.com'},
          {'action':'type','target':'Password','secret':'PASSWORD'},
          {'action':'tap','target':'Sign in'}""",
          "{'action':'tap','target':'Add','near':'Trail Backpack'}",
          "{'action':'tap','target':'Cart'}",
          "{'action':'tap','target':'Checkout'},{'action':'expect','target':'Order confirmed'}");

  private DemoFlow() {}

  static List<Row> measure(Programs programs) throws IOException {
    try (DriverBed bed =
            DriverBed.start(DriverBed.Configuration.APPIUM_3_UIAUTOMATOR2, programs.folder());
        SlowHub hub = new SlowHub(bed.environment());
        ServerProcess server =
            programs
                .ours()
                .env(hub.environment())
                .env("DEVICE_DRIVE_SECRET_PASSWORD", "trail-mix-4711")
                .start()) {
      Samples byPicture = new Samples();
      Samples bySource = new Samples();
      for (int round = 0; round < 4; round++) {
        boolean protect = round % 2 == 1;
        hub.protectScreen(protect);
        server
            .call(
                "startSession",
                "{'platformName':'Android','udid':'%s','app':'dev.devicedrive.shop','reset':true}"
                    .formatted(bed.udid()))
            .ok();
        (protect ? bySource : byPicture).time(() -> buy(server));
      }
      return List.of(
          Row.ratio(
              "The demo's flow through UiAutomator2 at those latencies, against three reads a step",
              byPicture.median(),
              bySource.median(),
              0.6));
    }
  }

  private static void buy(ServerProcess server) {
    CALLS.forEach(steps -> server.call("act", "{'steps':[" + steps + "]}").ok());
    server.call("control", "{'status':'done','reason':'Bought'}").ok();
  }
}

package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A recorded purchase, replayed by {@code device-drive run} on one sandbox phone and on 16. */
final class Replay {
  private static final int DEVICES = 16;
  private static final int ROUNDS = 3;
  private static final String PURCHASE =
      """
      {'steps':[
        {'action':'type','target':'Email','text':'shopper@example.com'},
        {'action':'type','target':'Password','secret':'PASSWORD'},
        {'action':'tap','role':'button','target':'Sign in'},
        {'action':'tap','target':'Add','near':'Trail Backpack'},
        {'action':'tap','target':'Cart'},
        {'action':'tap','target':'Checkout'},
        {'action':'expect','target':'Order confirmed'}]}
      """;

  private Replay() {}

  static List<Row> measure(Programs programs) {
    Launch launch = programs.ours().env("DEVICE_DRIVE_SECRET_PASSWORD", "made-up-password");
    try (ServerProcess server = launch.start()) {
      String id = server.call("startSession", "{'udid':'sandbox-android'}").ok().field("sessionId");
      server.call("act", PURCHASE).ok();
      server.call("control", "{'status':'done','reason':'Bought'}").ok();
      server.call("saveTestCase", Map.of("sessionId", id, "name", "buy", "cloud", false)).ok();
    }
    launch.env("DEVICE_DRIVE_SANDBOX_DEVICES", "" + DEVICES);
    launch.env("DEVICE_DRIVE_SANDBOX_LATENCY_MS", "200");
    Samples one = new Samples();
    Samples all = new Samples();
    for (int round = 0; round < ROUNDS; round++) {
      one.time(() -> run(launch, 1));
      all.time(() -> run(launch, DEVICES));
    }
    return List.of(Row.ratio("Replay on 16 devices, against one", all.median(), one.median(), 1.3));
  }

  private static void run(Launch launch, int devices) {
    List<String> words = new ArrayList<>(List.of("run", "buy", "--device", "sandbox-android"));
    for (int device = 2; device <= devices; device++) {
      words.addAll(List.of("--device", "sandbox-android-" + device));
    }
    Finished run = launch.run(words.toArray(String[]::new));
    assertThat(run.exitCode()).as("the exit code of %s", run).isZero();
  }
}

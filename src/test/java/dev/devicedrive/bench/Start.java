package dev.devicedrive.bench;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.Tokens;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** From starting a server to its list of tools: the time, the memory and the list's size. */
final class Start {
  private static final int ROUNDS = 9;

  private final Launch launch;
  private final Samples millis = new Samples();
  private final Samples mebibytes = new Samples();
  private final JsonNode tools;

  /** The first start is not timed, since it reads its files from the disk. */
  private Start(Launch launch) {
    this.launch = launch;
    try (ServerProcess server = launch.start()) {
      tools = server.tools();
    }
  }

  static List<Row> measure(Programs programs) throws IOException {
    Start ours = new Start(programs.ours().unset("DEVICE_DRIVE_PROVIDERS"));
    Start peer = new Start(programs.playwright());
    for (int round = 0; round < ROUNDS; round++) {
      ours.once();
      peer.once();
    }
    return List.of(
        Row.ratio(
            "Start to the `tools/list` reply, against Playwright MCP",
            ours.millis.median(),
            peer.millis.median(),
            1),
        Row.atMost(
            "Memory at that point",
            ours.mebibytes.median(),
            85,
            " MiB",
            "Playwright MCP " + Row.number(peer.mebibytes.median())),
        Row.atMost(
            "`tools/list`, %d tools".formatted(ours.tools.size()),
            Tokens.of(ours.tools.toString()),
            4000,
            " tokens",
            "Playwright MCP " + Row.number(Tokens.of(peer.tools.toString()))));
  }

  private void once() {
    long began = System.nanoTime();
    try (ServerProcess server = launch.start()) {
      server.tools();
      millis.addSince(began);
      ProcessBuilder ps = new ProcessBuilder("ps", "-o", "rss=", "-p", "" + server.handle().pid());
      mebibytes.add(Long.parseLong(Finished.run(ps, new byte[0]).stdout().strip()) / 1024.0);
    }
  }
}

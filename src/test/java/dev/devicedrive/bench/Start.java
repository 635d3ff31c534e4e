package dev.devicedrive.bench;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.Tokens;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * From starting a server to its first tool result: the time, the memory and the tool list's size.
 */
final class Start {
  private static final int ROUNDS = 9;

  private final Launch launch;
  private final String tool;
  private final Samples listMillis = new Samples();
  private final Samples resultMillis = new Samples();
  private final Samples mebibytes = new Samples();
  private final JsonNode tools;

  /** The first start is not timed, since it reads its files from the disk. */
  private Start(Launch launch, String tool) {
    this.launch = launch;
    this.tool = tool;
    try (ServerProcess server = launch.start()) {
      tools = server.tools();
      server.call(tool).ok();
    }
  }

  static List<Row> measure(Programs programs) throws IOException {
    Start ours = new Start(programs.ours(), "listDevices");
    // Playwright MCP starts its browser for any first call. This tool opens no page in it.
    Start peer = new Start(programs.playwright(), "browser_close");
    for (int round = 0; round < ROUNDS; round++) {
      ours.once();
      peer.once();
    }
    double ourTime = ours.resultMillis.median();
    double peerTime = peer.resultMillis.median();
    return List.of(
        Row.atMost(
            "Start to the first tool result, against Playwright MCP",
            ourTime / peerTime,
            1,
            "×",
            "%s ms to %s; the tool list came at %s ms and %s"
                .formatted(
                    Row.number(ourTime),
                    Row.number(peerTime),
                    Row.number(ours.listMillis.median()),
                    Row.number(peer.listMillis.median()))),
        Row.atMost(
            "Memory at that point",
            ours.mebibytes.median(),
            85,
            " MiB",
            "Playwright MCP " + Row.number(peer.mebibytes.median())),
        Row.atMost(
            "`tools/list`, %d tools".formatted(ours.tools.size()),
            Tokens.of(ours.tools.toString()),
            3500,
            " tokens",
            "Playwright MCP " + Row.number(Tokens.of(peer.tools.toString()))));
  }

  private void once() {
    long began = System.nanoTime();
    try (ServerProcess server = launch.start()) {
      server.tools();
      listMillis.addSince(began);
      server.call(tool).ok();
      resultMillis.addSince(began);
      ProcessBuilder ps = new ProcessBuilder("ps", "-o", "rss=", "-p", "" + server.handle().pid());
      mebibytes.add(Long.parseLong(Finished.run(ps, new byte[0]).stdout().strip()) / 1024.0);
    }
  }
}

package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's live heap after a full collection, and its Java threads, as {@code jcmd} reads them.
 */
record Footprint(long heapKib, long threads) {
  static Footprint of(ServerProcess server) {
    Matcher total =
        Pattern.compile("Total\\s+\\d+\\s+(\\d+)").matcher(ask(server, "GC.class_histogram"));
    assertThat(total.find()).as("a total in the histogram").isTrue();
    long threads =
        ask(server, "Thread.print").lines().filter(line -> line.contains("Thread.State")).count();
    return new Footprint(Long.parseLong(total.group(1)) >> 10, threads);
  }

  private static String ask(ServerProcess server, String command) {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    String pid = Long.toString(server.handle().pid());
    return Finished.run(
            new ProcessBuilder(
                jcmd.toString(), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", pid, command),
            new byte[0])
        .stdout();
  }
}

package dev.devicedrive.insight.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportOverStdioTest {
  private static final String START = "{'udid':'sandbox-android','intent':'Sign in'}";

  @TempDir private Path scratch;

  @Test
  void controlAnswersWithAReportAndAStoppedServerLeavesOne() throws IOException {
    try (ServerProcess server = ServerProcess.in(scratch).start()) {
      server.call("startSession", START).ok();
      server
          .call("act", "{'steps':[{'action':'type','target':'Password','text':'hunter-22'}]}")
          .ok();
      Path report =
          Path.of(
              server
                  .call("control", "{'status':'blocked','reason':'Which user?'}")
                  .ok()
                  .field("report"));

      assertThat(Jsoup.parse(report).text())
          .contains(
              "Blocked, still open", "Which user?", "Simulated", "Type a secret into Password");
      assertThat(Files.readString(report)).doesNotContain("hunter-22", scratch.toString());

      server.sigterm().awaitExit();

      assertThat(Jsoup.parse(report).select(".verdict").text()).contains("Stopped");
    }
  }

  @Test
  void theCommandReportsOnASessionWhoseServerWasKilled() throws IOException {
    Launch product = ServerProcess.in(scratch);
    String folder;
    try (ServerProcess server = product.start()) {
      folder = server.call("startSession", START).ok().field("sessionDir");
      server.sigkill().awaitExit();
    }

    Finished report = product.runInProcess("report", folder);
    Finished unknown = product.runInProcess("report", "no-such");

    assertThat(Jsoup.parse(Path.of(report.stdout().strip())).text())
        .contains("Not finished", "First screen");
    assertThat(unknown.exitCode()).isEqualTo(2);
    assertThat(unknown.stderr()).contains("NO_SUCH_SESSION");
  }
}

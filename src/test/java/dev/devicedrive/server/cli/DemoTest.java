package dev.devicedrive.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @TempDir Path scratch;

  @Test
  void theDemoBuysAndLeavesEveryIterationInTheWorkspace() {
    Launch launch =
        ServerProcess.in(scratch).env("DEVICE_DRIVE_INTENT_POLICY", "audit").env("MAX_ITERS", "2");
    Finished demo = launch.run("demo");
    assertThat(demo.exitCode()).as(demo.toString()).isZero();
    assertThat(demo.stdout())
        .containsSubsequence(
            "> reserveDevice",
            "> uploadAppToStore",
            "> confirmAppUpload",
            "> getAppParsingStatus",
            "> startSession",
            "\"Order confirmed\"",
            "> control");
    Path folder = Path.of(demo.stdout().replaceFirst("(?s).*Session: ([^\\n]+).*", "$1"));
    assertThat(folder).startsWith(launch.workspace());
    for (int iteration = 1; iteration <= 8; iteration++) {
      for (String part : new String[] {"request.json", "response.json", "xml", "png"}) {
        assertThat(folder.resolve("iter-00" + iteration + "." + part)).isNotEmptyFile();
      }
    }
    assertThat(folder.resolve("iter-009.png")).isNotEmptyFile();
    assertThat(StoredText.json(folder.resolve("iter-009.control.json")).get("control").asString())
        .isEqualTo("DONE");
    assertThat(StoredText.json(folder.resolve("caps.json")).get("appium:newCommandTimeout").asInt())
        .isEqualTo(1800);
    assertThat(StoredText.json(folder.resolve("session.json")).get("formatVersion").asInt())
        .isEqualTo(1);
  }

  @Test
  void anUnknownCommandIsRefusedWithTheUsage() {
    Finished refused = ServerProcess.in(scratch).run("dmeo");
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.stderr()).contains("demo");
  }
}

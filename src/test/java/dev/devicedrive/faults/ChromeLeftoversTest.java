package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.Time;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left of real Chrome when its server stops. */
@Tag("backends")
class ChromeLeftoversTest {
  private static final String START = "{'udid':'chrome-phone'}";

  @TempDir Path scratch;
  @TempDir Path temporary;

  @AfterEach
  void endWhatThisTestsServersStarted() {
    processesIn(temporary).forEach(ProcessHandle::destroyForcibly);
    await(() -> processesIn(temporary).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"eof", "sigint", "sigterm", "sigterm in a start", "sigterm in a step"})
  void nothingIsLeftAfterAStopThatCanBeCaught(String how) {
    try (ServerProcess server = launch().start()) {
      int start = server.send("startSession", START);
      await(() -> processesIn(temporary).size() > 1);
      if (!how.endsWith("start")) {
        server.await(start).ok();
      }
      if (how.endsWith("step")) {
        int step =
            server.send(
                "act", "{'steps':[{'action':'wait','durationMs':200000},{'action':'back'}]}");
        await(() -> !server.progress(step).isEmpty());
      }
      switch (how) {
        case "eof" -> server.closeStdin();
        case "sigint" -> server.sigint();
        default -> server.sigterm();
      }
      server.awaitExit();

      await(() -> processesIn(temporary).isEmpty());
      assertThat(temporary).isEmptyDirectory();
    }
  }

  @Test
  void aLaterStartSweepsOnlyAChromeWhoseServerIsLongDead() throws IOException {
    try (ServerProcess killed = launch().start();
        ServerProcess later = launch().start()) {
      Path abandoned = folderOf(killed.call("startSession", START));
      Path recent = folderOf(killed.call("startSession", START));
      Path kept = folderOf(killed.call("startSession", "{'udid':'chrome-phone','keepAlive':true}"));
      Path living = folderOf(later.call("startSession", START));
      killed.sigkill().awaitExit();
      FileTime longAgo = FileTime.from(Instant.now().minus(Duration.ofHours(1)));
      Files.setLastModifiedTime(abandoned.resolve("claim.json"), longAgo);
      Files.setLastModifiedTime(living.resolve("claim.json"), longAgo);
      assertThat(kept.resolve("claim.json")).doesNotExist();
      assertThat(processesIn(abandoned)).isNotEmpty();

      later.call("startSession", START).ok();

      await(() -> processesIn(abandoned).isEmpty());
      assertThat(abandoned).doesNotExist();
      assertThat(List.of(recent, kept, living)).noneMatch(folder -> processesIn(folder).isEmpty());
    }
  }

  private static Path folderOf(ToolResult started) {
    Path record = Path.of(started.ok().field("sessionDir"), "session.json");
    return Path.of(StoredText.json(record).at("/resume/folder").asString());
  }

  /** A driver writes its output to a file in its folder, and a browser's arguments name it. */
  private static List<ProcessHandle> processesIn(Path folder) {
    String below =
        folder + (folder.getFileName().toString().startsWith("dd-chrome") ? "/" : "/dd-chrome");
    return ProcessHandle.allProcesses()
        .filter(
            process -> (process.info().commandLine().orElse("") + output(process)).contains(below))
        .toList();
  }

  private static String output(ProcessHandle process) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/fd/1")).toString();
    } catch (IOException gone) {
      return "";
    }
  }

  /** Other processes offer no latch to wait on. */
  private static void await(BooleanSupplier condition) {
    Deadline deadline = Deadline.after(Time.SYSTEM, Duration.ofMinutes(1));
    while (!condition.getAsBoolean()) {
      assertThat(deadline.passed()).as("waited in vain").isFalse();
      deadline.pause(Duration.ofMillis(50));
    }
  }

  private Launch launch() {
    return ServerProcess.in(scratch)
        .env("DEVICE_DRIVE_PROVIDERS", "chrome")
        .jvm("-Djava.io.tmpdir=" + temporary);
  }
}

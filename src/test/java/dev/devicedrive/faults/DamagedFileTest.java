package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server leaves a session open, its files are damaged, and a new server comes. */
class DamagedFileTest {
  private static final String CUT = "{\"formatVersion\": 1, \"sess";

  private final Sandbox sandbox = DefaultSandbox.start();
  @TempDir Path scratch;

  @AfterEach
  void stopSandbox() {
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"session.json", "caps.json"})
  void aFileThatIsNeededIsNamedAndTheDeviceIsStillFreed(String name) throws IOException {
    Path folder = leftOpen();
    Files.writeString(folder.resolve(name), CUT);
    try (ServerClient server = launch().startInRealTime()) {
      ToolResult look = server.call("screen", Map.of("sessionId", id(folder)));
      assertThat(look.error()).isEqualTo("STORE_FAILED");
      assertThat(look.text()).contains(name + " is damaged", "control");

      assertThat(end(server, folder).field("message")).contains("session was ended", name);
      assertThat(sandbox.openSessions()).isEmpty();
      assertThat(folder.resolve(name)).hasContent(CUT);
      server.call("startSession", "{'udid':'sandbox-android'}").ok();
    }
  }

  @Test
  void noOtherFileStopsTheSession() throws IOException {
    Path folder = leftOpen();
    try (Stream<Path> files = Files.walk(launch().workspace().resolve(".kobiton"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!List.of("session.json", "caps.json").contains(file.getFileName().toString())) {
          Files.writeString(file, CUT);
        }
      }
    }
    try (ServerProcess server = launch().start()) {
      server
          .call(
              "act",
              "{'sessionId':'%s','steps':{'action':'tap','target':'Cart'}}".formatted(id(folder)))
          .ok();

      assertThat(end(server, folder).ok().field("warning")).contains("ledger was damaged");
      assertThat(sandbox.openSessions()).isEmpty();
      assertThat(server.stderr()).doesNotContain("\tat ");
    }
  }

  private Path leftOpen() {
    try (ServerClient server = launch().startInRealTime()) {
      server.call("reserveDevice", "{'udid':'sandbox-ios'}").ok();
      ToolResult started =
          server.call("startSession", "{'udid':'sandbox-android','keepAlive':true}").ok();
      server.call("act", "{'steps':{'action':'tap','target':'Browse as guest'}}").ok();
      return Path.of(started.field("sessionDir"));
    }
  }

  private static ToolResult end(ServerClient server, Path folder) {
    return server.call(
        "control", Map.of("sessionId", id(folder), "status", "done", "reason", "over"));
  }

  private static String id(Path folder) {
    return folder.getFileName().toString();
  }

  private Launch launch() {
    return ServerProcess.in(scratch).against(sandbox);
  }
}

package dev.devicedrive.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.Child;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The workspace is a small tmpfs in a mount namespace that only this test's processes see. */
@Tag("backends")
class BadDiskTest {
  private static final String START = "{'udid':'sandbox-android'}";

  private final Sandbox sandbox = DefaultSandbox.start();
  @TempDir Path scratch;
  private Launch launch;
  private Child namespace;

  private enum Mishap {
    FULL("! cat /dev/zero > \"$0/filler\"", "No space left"),
    READ_ONLY("mount -o remount,ro \"$0\"", "Read-only file system");

    final String script;
    final String words;

    Mishap(String script, String words) {
      this.script = script;
      this.words = words;
    }
  }

  @BeforeEach
  void mountDisk() {
    assumeTrue(
        run(List.of("sh", "-c", "unshare -rm true")).exitCode() == 0, "needs Linux namespaces");
    launch = ServerProcess.in(scratch).against(sandbox);
    String mount = "mount -t tmpfs -o size=4m none \"$0\" && echo mounted && exec cat";
    namespace =
        Child.start(
            new ProcessBuilder("unshare", "-rm", "sh", "-c", mount, launch.workspace().toString()));
    namespace.awaitStdout("mounted");
    launch.under(inside());
  }

  @AfterEach
  void unmountDisk() {
    sandbox.close();
    if (namespace != null) {
      namespace.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void noUnrecordedActionIsSentAndControlStillFreesTheDevice(Mishap mishap) {
    String id;
    try (ServerProcess first = launch.start()) {
      first.call("reserveDevice", START).ok();
      id =
          first
              .call("startSession", "{'udid':'sandbox-android','keepAlive':true}")
              .ok()
              .field("sessionId");
    }
    // A disk cannot be remounted while a server has a file on it open for writing.
    strike(mishap);
    try (ServerProcess server = launch.start()) {
      assertNames(mishap, server.call("startSession", "{'udid':'sandbox-ios'}"));
      assertNames(
          mishap, server.call("act", Map.of("sessionId", id, "steps", Map.of("action", "back"))));
      ToolResult ended =
          server.call("control", Map.of("sessionId", id, "status", "done", "reason", "r"));

      assertNames(mishap, ended);
      assertThat(ended.field("state")).isEqualTo("ended");
      assertThat(sandbox.log().actions()).isEmpty();
      assertThat(sandbox.log().of(Event.SessionCreated.class)).hasSize(1);
      assertThat(sandbox.log().of(Event.Released.class)).hasSize(1);
      assertThat(sandbox.openSessions()).isEmpty();
    }
  }

  @Test
  void aDiskThatFillsMidwayDoesNotKeepTheExitFromEndingTheSession() {
    try (ServerProcess server = launch.start()) {
      server.call("startSession", START).ok();
      strike(Mishap.FULL);
      assertNames(Mishap.FULL, server.call("screen"));

      assertThat(server.closeStdin().awaitExit()).isZero();
      assertThat(sandbox.openSessions()).isEmpty();
      assertThat(server.stderr()).doesNotContain("\tat ");
    }
  }

  private static void assertNames(Mishap mishap, ToolResult reply) {
    assertThat(reply.error()).as(reply.text()).isEqualTo("STORE_FAILED");
    assertThat(reply.field("message")).contains(mishap.words, ".kobiton");
  }

  private void strike(Mishap mishap) {
    Stream<String> script = Stream.of("sh", "-c", mishap.script, launch.workspace().toString());
    Finished struck = run(Stream.concat(inside().stream(), script).toList());
    assertThat(struck.exitCode()).as(struck.stderr()).isZero();
  }

  private List<String> inside() {
    return List.of(
        "nsenter",
        "--preserve-credentials",
        "-U",
        "-m",
        "-t",
        Long.toString(namespace.handle().pid()));
  }

  private static Finished run(List<String> command) {
    return Finished.run(new ProcessBuilder(command), new byte[0]);
  }
}

package dev.devicedrive.session;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One server that drives a mock hub; a session for each test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnMockHub {
  static final String SECRET = "marker-<&>-s3cret";

  MockHub hub;
  ServerClient server;
  ToolResult started;

  @BeforeAll
  void startServer(@TempDir Path scratch) {
    hub = new MockHub();
    Launch launch =
        ServerProcess.in(scratch)
            .env(hub.environment())
            .env("DEVICE_DRIVE_SECRET_LOGIN", SECRET)
            .env("DEVICE_DRIVE_SECRET_PIN", "4711")
            .env("NOT_A_SECRET", "never-typed");
    server =
        needsAProcess()
            ? launch.env("LC_ALL", "C").jvm("-Xmx256m").start()
            : launch.startInProcess();
  }

  /** Whether the server runs in a process with a small heap and a locale that is not UTF-8. */
  boolean needsAProcess() {
    return false;
  }

  @AfterEach
  void endSession() {
    server.call("control", "{'status':'done','reason':'test over'}");
    hub.reset();
  }

  @AfterAll
  void stopServer() {
    server.close();
    hub.close();
  }

  ToolResult start() {
    return start("Android");
  }

  ToolResult start(String platform) {
    started = server.call("startSession", "{'platformName':'%s'}".formatted(platform)).ok();
    return started;
  }

  ToolResult act(String steps) {
    return server.call("act", "{'steps':[%s]}".formatted(steps));
  }

  Path folder() {
    return Path.of(started.field("sessionDir"));
  }
}

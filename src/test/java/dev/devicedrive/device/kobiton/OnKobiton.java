package dev.devicedrive.device.kobiton;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The whole server on fake time, with a mock or a sandbox as its Kobiton. */
abstract class OnKobiton {
  static final String DONE = "{'status':'done','reason':'over'}";

  final MockKobiton kobiton = new MockKobiton();
  final FakeTime time = new FakeTime();
  @TempDir Path scratch;
  Sandbox sandbox;
  InProcessServer server;

  @AfterEach
  void stopAll() {
    Optional.ofNullable(server).ifPresent(InProcessServer::close);
    Optional.ofNullable(sandbox).ifPresent(Sandbox::close);
    kobiton.close();
  }

  void serveMock() {
    server =
        InProcessServer.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "kobiton")
            .env(kobiton.environment())
            .startInProcess(time, "codex-mcp-client");
  }

  /** {@code settings} are the sandbox's variables, without their prefix. */
  void serveSandbox(Map<String, String> settings) {
    Map<String, String> variables = new HashMap<>();
    settings.forEach((name, value) -> variables.put("DEVICE_DRIVE_SANDBOX_" + name, value));
    sandbox = Sandbox.start(DefaultSandbox.options(variables), time);
    server = InProcessServer.in(scratch).against(sandbox).startInProcess(time, "test-client");
  }

  ToolResult start(String udid) {
    return start(udid, "{}");
  }

  ToolResult start(String udid, String capabilities) {
    return server
        .call("startSession", "{'udid':'%s','capabilities':%s}".formatted(udid, capabilities))
        .ok();
  }

  ToolResult act(String steps) {
    return server.call("act", "{'steps':[%s]}".formatted(steps));
  }

  List<String> progressOf(int call) {
    return server.progress(call).stream().map(news -> news.path("message").asString()).toList();
  }
}

package dev.devicedrive.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TextCase;
import dev.devicedrive.testing.TextCasePhone;
import dev.devicedrive.testing.TodoMvcFlow;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the table of {@link TextCase}s against the server. The exports' tests run the same table.
 */
class TextMatchTest {
  private static final int STEPS = TextCase.allSteps("").size() + 1;

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void everyCaseHoldsInAnApp(String platform) {
    try (TextCasePhone phone = new TextCasePhone(platform);
        InProcessServer server =
            InProcessServer.in(scratch).env(phone.environment()).startInProcess()) {
      server.call("startSession", Map.of("platformName", platform, "maxIters", STEPS)).ok();

      assertThat(failures(server, TextCasePhone.LINK)).isEmpty();
    }
  }

  @Test
  @Tag("backends")
  void everyCaseHoldsInRealChrome() {
    try (StaticSite site = TextCase.site();
        ServerProcess server =
            ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start()) {
      server.call("startSession", TodoMvcFlow.onChrome(site.url("/0")).put("maxIters", STEPS)).ok();

      assertThat(failures(server, site.url("/"))).isEmpty();
    }
  }

  private static List<String> failures(ServerClient server, String urlPrefix) {
    List<String> failures = new ArrayList<>();
    for (TextCase each : TextCase.ALL) {
      ToolResult result = server.call("act", Map.of("steps", each.steps(urlPrefix)));
      if (result.isError()) {
        failures.add(each + ": " + result.text());
      }
    }
    return failures;
  }
}

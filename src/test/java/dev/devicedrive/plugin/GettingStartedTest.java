package dev.devicedrive.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Follows the walk-through with the settings, the test file, the devices and the build that it
 * names.
 */
class GettingStartedTest {
  private static final String PAGE = Pages.read(Path.of("docs/getting-started.md"));

  @Test
  void itsTestPassesOnBothPhonesAndFailsOnTheBrokenBuild(@TempDir Path scratch) {
    Launch launch = ServerProcess.in(scratch);
    for (String setting : inPage("(?m)^export (DEVICE_DRIVE_.+)")) {
      String[] nameAndValue = setting.split("=", 2);
      launch.env(nameAndValue[0], nameAndValue[1]);
    }
    Fixtures.write(
        launch.workspace().resolve(inPage("The test is `(.+?)`").get(0)),
        inPage("(?s)```json\n(.+?)```").get(0));
    String name = inPage("(?m)^device-drive run (\\S+)").get(0);
    List<String> devices = List.of(inPage("--device (.+)").get(0).split(" "));
    String broken = inPage("--app (.+)").get(0);

    try (InProcessServer server = launch.startInProcess()) {
      JsonNode passing = server.call("runTestCase", Map.of("name", name, "udids", devices)).json();
      JsonNode failing = server.call("runTestCase", Map.of("name", name, "app", broken)).json();

      assertThat(passing.at("/counts/passed").asInt()).as("%s", passing).isEqualTo(2);
      assertThat(failing.path("status").asString()).isEqualTo("failed");
      assertThat(failing.at("/results/0/step").asInt()).isEqualTo(6);
    }
  }

  private static List<String> inPage(String pattern) {
    return Pattern.compile(pattern).matcher(PAGE).results().map(found -> found.group(1)).toList();
  }
}

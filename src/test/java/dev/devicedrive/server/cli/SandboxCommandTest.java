package dev.devicedrive.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Child;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxCommandTest {
  @Test
  void itServesItsPhonesAtTheAddressThatItPrints(@TempDir Path scratch) {
    try (Child sandbox = Child.start(ServerProcess.in(scratch).command("sandbox"))) {
      sandbox.awaitStdout("with appium:udid");
      String hub = sandbox.stdout().replaceFirst("(?s).*Appium clients: (\\S+),.*", "$1");

      try (ServerClient client =
          ServerProcess.in(scratch)
              .env("DEVICE_DRIVE_PROVIDERS", "webdriver")
              .env("DEVICE_DRIVE_WEBDRIVER_URL", hub)
              .startInRealTime()) {
        assertThat(client.call("startSession", "{'platformName':'Android'}").ok().list())
            .contains("Browse as guest");
      }
    }
  }
}

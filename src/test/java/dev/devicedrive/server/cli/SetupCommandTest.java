package dev.devicedrive.server.cli;

import static dev.devicedrive.testing.MockKobiton.KEY;
import static dev.devicedrive.testing.MockKobiton.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupCommandTest {
  @AutoClose private final MockKobiton kobiton = new MockKobiton();
  @TempDir Path scratch;

  @Test
  void savesAnAcceptedKeyPrivatelyAndARunningServerUsesIt() throws IOException {
    Launch launch = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "kobiton");
    try (ServerProcess server = launch.start()) {
      assertThat(server.call("listApps").error()).isEqualTo("NO_CREDENTIALS");

      Finished setup = launch.pipe("demo\r\n " + KEY + " \r\n" + kobiton.url() + "/\r\n", "setup");

      assertThat(setup.exitCode()).as(setup.stderr()).isZero();
      assertThat(setup.stdout() + setup.stderr()).contains("accepts demo").doesNotContain(KEY);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file(launch))))
          .isEqualTo("rw-------");
      assertThat(server.call("listApps").ok().field("total")).isEqualTo("1");
    }
  }

  @Test
  void savesNothingThatKobitonRefusesOrThatIsMissing() {
    kobiton.on("GET /v1/users/me", refusal(401, "Bad key " + KEY));
    Launch launch = ServerProcess.in(scratch).env("KOBITON_PORTAL", kobiton.url());

    Finished refused = launch.pipe("demo\n" + KEY, "setup");
    Finished empty = launch.run("setup");

    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.stderr()).contains("refused", "Nothing was saved").doesNotContain(KEY);
    assertThat(empty.exitCode()).isEqualTo(1);
    assertThat(kobiton.requests()).hasSize(1);
    assertThat(file(launch)).doesNotExist();
  }

  private static Path file(Launch launch) {
    return launch.home().resolve(".kobiton/.credentials");
  }
}

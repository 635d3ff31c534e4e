package dev.devicedrive.testcase.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.Gitea;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The suite that docs/tests.md teaches, run as CI would against a real Gitea in real Chrome. */
class GiteaSuiteTest {
  private static final Path SUITE =
      Path.of("src/test/resources/dev/devicedrive/testcase/replay/gitea");

  @Test
  @Tag("backends")
  void itPassesThreeTimesOnOneDatabaseAndFailsOnceIssuesAreTurnedOff(@TempDir Path scratch)
      throws IOException {
    Launch launch =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "chrome")
            .env("DEVICE_DRIVE_SECRET_PASSWORD", Gitea.PASSWORD);
    try (Stream<Path> files = Files.walk(SUITE)) {
      files
          .filter(Files::isRegularFile)
          .forEach(
              file ->
                  Fixtures.write(
                      launch.workspace().resolve(".kobiton/tests").resolve(SUITE.relativize(file)),
                      StoredText.of(file)));
    }

    try (Gitea gitea = new Gitea()) {
      String base = "BASE=" + gitea.url();
      for (int time = 1; time <= 3; time++) {
        Finished run = launch.run("run", ".", "--var", base);
        assertThat(run.stdout().lines()).as("run %d: %s", time, run).contains("6 passed");
        assertThat(run.exitCode()).isZero();
      }

      gitea.restartWith("[repository]\nDISABLED_REPO_UNITS = repo.issues\n");
      Finished off = launch.run("run", "issue", "star", "--var", base);

      assertThat(off.stdout()).contains("failed  issue", "Step 3 ", "1 passed, 1 failed");
      assertThat(off.exitCode()).isEqualTo(1);
    }
    assertThat(StoredText.holding(launch.workspace(), Gitea.PASSWORD)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shared/sign-in.json", "issue.json", "profile.json", "names.csv"})
  void theDocsShowItsFilesAsTheyAre(String file) {
    assertThat(Path.of("docs/tests.md"))
        .content(StandardCharsets.UTF_8)
        .contains(StoredText.of(SUITE.resolve(file)));
  }
}

package dev.devicedrive.testcase.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Where a run took place, for comparing its timings with those of others. */
record RunEnvironment(Settings settings, Path workspace) {
  private static final int GIT_SECONDS = 3;

  boolean isCi() {
    return Stream.of("CI", "JENKINS_URL", "TF_BUILD", "TEAMCITY_VERSION")
        .flatMap(name -> settings.get(name).stream())
        .anyMatch(value -> !value.equalsIgnoreCase("false") && !value.equals("0"));
  }

  /** Empty where the workspace is in no repository, or git is not there to say. */
  Optional<String> gitCommit() {
    return settings.program("git").flatMap(this::head).filter(id -> id.matches("[0-9a-f]{40,64}"));
  }

  private Optional<String> head(Path git) {
    try {
      Process process =
          new ProcessBuilder(git.toString(), "rev-parse", "HEAD")
              .directory(workspace.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        return process.waitFor(GIT_SECONDS, TimeUnit.SECONDS)
            ? Optional.of(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
            : Optional.empty();
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}

package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  @TempDir Path scratch;

  @Test
  void itsOwnVariableComesBeforeTheHostsAndThatBeforeTheCurrentFolder() {
    assertThat(root(Map.of("DEVICE_DRIVE_WORKSPACE", "own", "CLAUDE_PROJECT_DIR", "/host")))
        .isEqualTo(scratch.resolve("own"));
    assertThat(root(Map.of("DEVICE_DRIVE_WORKSPACE", " ", "CLAUDE_PROJECT_DIR", "/host")))
        .isEqualTo(Path.of("/host"));
    assertThat(root(Map.of())).isEqualTo(scratch);
  }

  @Test
  void anInstalledPluginStoresUnderHomeAndSaysSoUntilAWorkspaceIsNamed() throws IOException {
    Path plugin = Files.createDirectories(scratch.resolve(".codex/plugins/cache/device-drive"));
    Workspace workspace =
        new Workspace(new Settings(Map.of("HOME", scratch.toString()), plugin), plugin);
    assertThat(workspace.writable("sessions")).isEqualTo(scratch.resolve(".kobiton/sessions"));
    assertThat(workspace.takeNotice()).get().asString().contains("workspace");
    assertThatThrownBy(() -> workspace.moveTo(plugin.toString()))
        .hasMessageContaining("outside the plugin");
    Path project = Files.createDirectory(scratch.resolve("project"));
    workspace.moveTo(project.toString());
    assertThat(workspace.writable("sessions")).isEqualTo(project.resolve(".kobiton/sessions"));
    assertThat(workspace.takeNotice()).isEmpty();
  }

  @Test
  void aCheckoutIsAWorkspaceLikeAnyOther() {
    assertThat(new Workspace(new Settings(Map.of(), scratch), scratch).root()).isEqualTo(scratch);
  }

  @Test
  void gitSeesOnlyTheTests() throws Exception {
    Workspace workspace = new Workspace(new Settings(Map.of(), scratch), null);
    Fixtures.write(workspace.writable("sessions/a/session.json"), "{}");
    Fixtures.write(workspace.writable("tests/shop/buy.json"), "{}");
    git("init", "-q");
    assertThat(git("ls-files", "--others", "--exclude-standard").lines())
        .containsExactly(".kobiton/.gitignore", ".kobiton/tests/shop/buy.json");
  }

  private String git(String... arguments) throws Exception {
    ProcessBuilder git = new ProcessBuilder("git").directory(scratch.toFile());
    git.command().addAll(List.of(arguments));
    git.environment().keySet().retainAll(List.of("PATH"));
    return new String(git.start().getInputStream().readAllBytes(), UTF_8);
  }

  private Path root(Map<String, String> environment) {
    return new Workspace(new Settings(environment, scratch), null).root();
  }
}

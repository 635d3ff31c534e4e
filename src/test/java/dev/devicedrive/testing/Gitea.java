package dev.devicedrive.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real Gitea on loopback, with SQLite and one user. It reaches no other host. */
public final class Gitea implements AutoCloseable {
  private static final String USER = "ada";
  public static final String PASSWORD = "marker-Gitea-pw-73";

  private static final String SETTINGS =
      """
      [server]
      HTTP_ADDR = 127.0.0.1
      HTTP_PORT = %1$d
      ROOT_URL = http://127.0.0.1:%1$d/
      OFFLINE_MODE = true
      DISABLE_SSH = true
      ALLOW_GRACEFUL_RESTARTS = false
      GRACEFUL_HAMMER_TIME = 0s
      [database]
      DB_TYPE = sqlite3
      [security]
      INSTALL_LOCK = true
      [picture]
      DISABLE_GRAVATAR = true
      ENABLE_FEDERATED_AVATAR = false
      [cron]
      ENABLED = false
      [cron.update_checker]
      ENABLED = false
      [actions]
      ENABLED = false
      [log]
      logger.router.MODE =
      """;

  private final Path folder;
  private final int port = BackendProcess.freePort();
  private BackendProcess process;

  public Gitea() throws IOException {
    folder = Files.createTempDirectory("gitea");
    Files.copy(
        Backends.installed("gitea").resolve("env/bin/gitea"),
        folder.resolve("gitea"),
        StandardCopyOption.COPY_ATTRIBUTES);
    configure("");
    run("migrate");
    run(
        "admin",
        "user",
        "create",
        "--username",
        USER,
        "--password",
        PASSWORD,
        "--email",
        "ada@example.com",
        "--must-change-password=false");
    start();
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** Starts it again on the same database, with these lines added to its settings. */
  public void restartWith(String settings) throws IOException {
    process.close();
    configure(settings);
    start();
  }

  @Override
  public void close() {
    process.close();
    Folders.delete(folder);
  }

  private void start() {
    process = new BackendProcess(folder, command("web"), environment());
    process.awaitLog(log -> log.contains("Starting new Web server"));
  }

  private void configure(String more) throws IOException {
    Path settings = Files.writeString(folder.resolve("app.ini"), SETTINGS.formatted(port) + more);
    if (isRoot()) {
      UserPrincipal nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      Files.setOwner(folder, nobody);
      Files.setOwner(settings, nobody);
    }
  }

  private void run(String... arguments) {
    ProcessBuilder command = new ProcessBuilder(command(arguments)).directory(folder.toFile());
    command.environment().clear();
    command.environment().putAll(environment());
    Finished finished = Finished.run(command, new byte[0]);
    assertThat(finished.exitCode()).as("%s", finished).isZero();
  }

  /** Gitea supports only an ordinary user, so root runs its own copy as nobody. */
  private List<String> command(String... arguments) {
    List<String> words =
        new ArrayList<>(
            isRoot()
                ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                : List.of());
    words.addAll(
        List.of(
            folder + "/gitea", "--work-path", folder.toString(), "--config", folder + "/app.ini"));
    words.addAll(List.of(arguments));
    return words;
  }

  private Map<String, String> environment() {
    return Map.of("HOME", folder.toString(), "PATH", "/usr/local/bin:/usr/bin:/bin");
  }

  private static boolean isRoot() {
    return "root".equals(System.getProperty("user.name"));
  }
}

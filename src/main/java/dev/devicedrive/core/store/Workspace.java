package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The user's folder that holds {@code .kobiton/}. It can move while the process runs, so ask each
 * time.
 */
public final class Workspace {
  private static final String IGNORE_ALL_BUT_TESTS = "/*\n!/.gitignore\n!/tests/\n";

  /** These folders tell of the user's apps and accounts, so only their owner may open them. */
  private static final List<String> PRIVATE =
      List.of("sessions", "runs", "ledger", "navigation", "performance");

  private final Settings settings;
  private final @Nullable Path installation;
  private @Nullable Path root;
  private @Nullable Path restricted;
  private boolean fellBackToHome;
  private boolean noticeDue;

  /** {@code installation} is the folder that the launcher runs from, where there is one. */
  public Workspace(Settings settings, @Nullable Path installation) {
    this.settings = settings;
    this.installation = installation;
  }

  public synchronized Path root() {
    if (root == null) {
      Path chosen =
          settings
              .get("DEVICE_DRIVE_WORKSPACE")
              .or(() -> settings.get("CLAUDE_PROJECT_DIR"))
              .map(name -> path(settings.currentFolder(), name))
              .orElse(settings.currentFolder());
      fellBackToHome = isInInstalledPlugin(chosen);
      root = fellBackToHome ? settings.home() : chosen;
    }
    return root;
  }

  /** Whether the home folder stands in for a project that nobody has named. */
  synchronized boolean isStandIn() {
    return root().equals(settings.home()) && fellBackToHome;
  }

  /** Uses this folder for the rest of the process. */
  public synchronized void moveTo(String folder) {
    Path named = path(Path.of(""), folder);
    if (!named.isAbsolute() || !Files.isDirectory(named) || isInInstalledPlugin(named)) {
      throw Failure.badInput(
          "The workspace %s is not the absolute path of an existing folder outside the plugin."
              .formatted(Json.quote(folder)),
          "Pass the absolute path of the user's project.");
    }
    root = named;
    fellBackToHome = false;
    noticeDue = false;
  }

  /** A path that a user gave, relative to the workspace unless it is absolute or starts with ~. */
  public Path resolve(String name) {
    return path(root(), name);
  }

  /** A path under {@code .kobiton/} to read; nothing is created. */
  public synchronized Path stored(String relative) {
    Path store = root().resolve(".kobiton");
    if (!store.equals(restricted)) {
      restricted = store;
      // An earlier release, or a copy of the project, may have left them open to other users.
      PRIVATE.forEach(name -> OwnerOnly.restrict(store.resolve(name)));
    }
    return store.resolve(relative);
  }

  /** A path under {@code .kobiton/} to write, which is first kept out of the user's commits. */
  public synchronized Path writable(String relative) {
    Path ignore = stored(".gitignore");
    if (!Files.exists(ignore)) {
      AtomicFiles.writeForOthers(ignore, IGNORE_ALL_BUT_TESTS.getBytes(UTF_8));
    }
    noticeDue = fellBackToHome;
    return stored(relative);
  }

  /**
   * A notice for the user, returned once after files were stored in the home folder because no
   * workspace was known.
   */
  public synchronized Optional<String> takeNotice() {
    boolean due = noticeDue;
    noticeDue = false;
    return due
        ? Optional.of(
            "Stored under %s, as the server started in the plugin's folder. Pass the user's project as startSession's workspace."
                .formatted(stored("")))
        : Optional.empty();
  }

  private Path path(Path base, String name) {
    try {
      boolean inHome = name.equals("~") || name.startsWith("~/");
      return (inHome ? settings.home().resolve("." + name.substring(1)) : base.resolve(name))
          .normalize();
    } catch (InvalidPathException e) {
      throw Failure.badInput(
          "%s is not a path here: %s.".formatted(Json.quote(name), e.getReason()),
          "Correct it. Names beyond ASCII need a UTF-8 locale, which the launcher sets.");
    }
  }

  /**
   * Whether the folder is inside a host's installed copy of the plugin. A checkout that the user
   * works in does not count.
   */
  private boolean isInInstalledPlugin(Path folder) {
    Path real = real(folder);
    if (installation == null || !real.startsWith(real(installation))) {
      return false;
    }
    return settings.get("DEVICE_DRIVE_PLUGIN").isPresent()
        || real(installation)
            .toString()
            .replace('\\', '/')
            .matches(".*/(plugins|installed-plugins|extensions)/.*");
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}

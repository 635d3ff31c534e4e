package dev.devicedrive.device.kobiton.apps;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.api.Cloud;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns whatever a caller names as the app into something that a session can start with. */
public final class AppReadiness {
  private static final Pattern STORED = Pattern.compile("kobiton-store:(v?)(\\d{1,18})");

  private final Workspace workspace;

  /** Held during an upload, so that parallel starts with the same file upload it only once. */
  private final Lock uploading = new ReentrantLock();

  public AppReadiness(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A file that the user names. */
  public Path file(String name) {
    return workspace.resolve(name);
  }

  /** A store reference or URL for the app, after uploading it if it is a local file. */
  public String reference(Cloud cloud, String app, Progress progress) {
    if (STORED.matcher(app).matches() || app.matches("(?i)https?://.+")) {
      return app;
    }
    if (app.startsWith("kobiton-store:")) {
      throw Failure.badInput(
          Json.quote(app) + " is not a store reference.",
          "Write kobiton-store:v<versionId>, or kobiton-store:<appId> for the newest version.");
    }
    AppFile file = AppFile.at(file(app));
    try {
      uploading.lockInterruptibly();
    } catch (InterruptedException e) {
      throw new Cancelled();
    }
    try {
      return new Uploads(cloud).ensure(file, progress).reference();
    } finally {
      uploading.unlock();
    }
  }

  /**
   * Waits until the app is parsed. If its state cannot be read, the start goes ahead, and the hub
   * may refuse it.
   */
  public void await(Cloud cloud, String reference, Progress progress) {
    Optional<ParsingStatus> outcome;
    try {
      outcome =
          versionOf(cloud, reference)
              .map(
                  version -> new Uploads(cloud).await(version, cloud.delays().parsing(), progress));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_FOUND) {
        throw failure;
      }
      return;
    }
    if (outcome.isPresent() && !outcome.get().ready()) {
      throw notReady(cloud, outcome.get()).with("versionId", outcome.get().versionId());
    }
  }

  private static Optional<Long> versionOf(Cloud cloud, String reference) {
    Matcher stored = STORED.matcher(reference);
    if (!stored.matches()) {
      return Optional.empty();
    }
    long id = Long.parseLong(stored.group(2));
    return stored.group(1).isEmpty()
        ? new AppCatalog(cloud).get(id).newest().map(StoreApp.Version::versionId)
        : Optional.of(id);
  }

  private static Failure notReady(Cloud cloud, ParsingStatus parsing) {
    return parsing.failed()
        ? new Failure(
            ErrorCode.APP_PARSE_FAILED,
            "Kobiton could not parse the app (%s), and gives no reason.".formatted(parsing.state()),
            "Check that the build installs on a device, then upload it again.")
        : new Failure(
            ErrorCode.APP_NOT_READY,
            "The app is still %s after %d s."
                .formatted(parsing.state(), cloud.delays().parsing().toSeconds()),
            "Wait with getAppParsingStatus, then start with app " + parsing.reference() + ".");
  }
}

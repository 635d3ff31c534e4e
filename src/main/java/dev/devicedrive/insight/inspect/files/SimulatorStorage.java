package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.DirectAccess;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * A container on this machine's iOS simulator, which is a folder on our own disk. No link in it is
 * followed.
 */
final class SimulatorStorage implements ContainerStorage {
  private final Path data;
  private final String folder;

  SimulatorStorage(DirectAccess simctl, AppContainer appContainer) {
    this.folder = IosStorage.folderOf(appContainer);
    this.data =
        Path.of(simctl.run("get_app_container", List.of(appContainer.appId(), "data")).strip());
    // For an app with no data folder, simctl prints "(null)".
    if (!data.isAbsolute()) {
      throw AppFiles.missing();
    }
  }

  @Override
  public List<FileEntry> list() {
    Path root = reach(folder);
    try (Stream<Path> paths =
        Files.find(
            root,
            Integer.MAX_VALUE,
            (path, is) -> !path.equals(root) && (is.isRegularFile() || is.isDirectory()))) {
      return paths.map(path -> entry(root, path.toFile())).toList();
    } catch (IOException | UncheckedIOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public byte[] read(String path) {
    Path file = reach(folder + "/" + path);
    if (Files.isDirectory(file)) {
      throw AppFiles.folder();
    }
    if (file.toFile().length() > FileTransfer.FILE_BYTES) {
      throw FileTransfer.tooLarge("file", FileTransfer.FILE_BYTES);
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The file or folder at this path below the data folder, if only plain folders lead to it. */
  private Path reach(String path) {
    Path reached = data;
    for (String name : path.split("/", -1)) {
      reached = reached.resolve(name);
      if (!Files.exists(reached, LinkOption.NOFOLLOW_LINKS)) {
        throw AppFiles.missing();
      }
      if (!Files.isDirectory(reached, LinkOption.NOFOLLOW_LINKS)
          && !Files.isRegularFile(reached, LinkOption.NOFOLLOW_LINKS)) {
        throw AppFiles.link();
      }
    }
    return reached;
  }

  private static FileEntry entry(Path root, File file) {
    return new FileEntry(
        root.relativize(file.toPath()).toString(),
        file.isDirectory(),
        file.length(),
        Instant.ofEpochMilli(file.lastModified()).truncatedTo(ChronoUnit.SECONDS));
  }

  private static Failure unreadable(Exception cause) {
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "The simulator's folder cannot be read: " + cause,
        "Try again.",
        cause);
  }
}

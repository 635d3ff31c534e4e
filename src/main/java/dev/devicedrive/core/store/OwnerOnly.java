package dev.devicedrive.core.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes files and folders that only their owner can open. On a file system without POSIX
 * permissions, such as Windows', they take the access rules of the folder that they are in.
 */
public final class OwnerOnly {
  private static final Set<PosixFilePermission> OWNER =
      PosixFilePermissions.fromString("rwx------");

  private OwnerOnly() {}

  /** Makes the file and any missing folder above it. A file that exists is left as it is. */
  public static Path file(Path file) throws IOException {
    if (!Files.exists(file)) {
      folders(file.toAbsolutePath().resolveSibling(""));
      try {
        Files.createFile(file, permissions(file, "rw-------"));
      } catch (FileAlreadyExistsException madeByAnotherProcess) {
        return file;
      }
    }
    return file;
  }

  /** Makes a folder that must not exist yet, and any missing folder above it. */
  static Path newFolder(Path folder) throws IOException {
    folders(folder.toAbsolutePath().resolveSibling(""));
    return Files.createDirectory(folder, permissions(folder, "rwx------"));
  }

  /**
   * Closes a file, or a folder with all that is in it, to other users. A folder is closed after its
   * contents, so one that is closed already needs no visit. Links are not followed.
   */
  static void restrict(Path path) {
    try {
      PosixFileAttributes found =
          Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      Set<PosixFilePermission> permissions = new HashSet<>(found.permissions());
      if (found.isSymbolicLink() || !permissions.retainAll(OWNER)) {
        return;
      }
      if (found.isDirectory()) {
        try (Stream<Path> contents = Files.list(path)) {
          contents.forEach(OwnerOnly::restrict);
        }
      }
      Files.setPosixFilePermissions(path, permissions);
    } catch (IOException | UncheckedIOException | UnsupportedOperationException e) {
      // Another user's file, or one on a read-only disk, must still open.
      System.getLogger("device-drive").log(System.Logger.Level.DEBUG, e.toString());
    }
  }

  private static void folders(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, permissions(folder, "rwx------"));
    }
  }

  private static FileAttribute<?>[] permissions(Path path, String posix) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }
}

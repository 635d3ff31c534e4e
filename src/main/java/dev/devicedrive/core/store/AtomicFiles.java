package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.RedactedText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that a reader, or a process killed half way, sees the old one or the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /**
   * Writes a file that only its owner can read, and makes its folder if need be. A failure is
   * {@code STORE_FAILED}.
   */
  public static void write(Path file, RedactedText text) {
    write(file, text.text().getBytes(UTF_8));
  }

  static void write(Path file, byte[] bytes) {
    write(file, bytes, true);
  }

  /**
   * As {@link #write}, with the user's usual permissions, for a test or a file that CI collects.
   */
  public static void writeForOthers(Path file, RedactedText text) {
    writeForOthers(file, text.text().getBytes(UTF_8));
  }

  static void writeForOthers(Path file, byte[] bytes) {
    write(file, bytes, false);
  }

  private static void write(Path file, byte[] bytes, boolean ownerOnly) {
    String name = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    Path draft = file.resolveSibling("." + name + ".tmp");
    try {
      try {
        Files.write(ownerOnly ? OwnerOnly.file(draft) : withFolder(draft), bytes);
        Files.move(draft, file, ATOMIC_MOVE);
      } catch (IOException e) {
        draft.toFile().delete();
        throw e;
      }
    } catch (IOException e) {
      throw failure("write", file, e);
    }
  }

  /** Adds a line with one write, so that lines of two processes do not mix. */
  static void appendLine(Path file, RedactedText line) {
    try (OutputStream out = Files.newOutputStream(OwnerOnly.file(file), APPEND)) {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw failure("write", file, e);
    }
  }

  /** The failure for a file that could not be read or written; {@code verb} says which. */
  public static Failure failure(String verb, Path file, IOException cause) {
    return new Failure(
        ErrorCode.STORE_FAILED,
        "Could not %s %s: %s.".formatted(verb, file, reason(cause)),
        "Free disk space or correct the folder's permissions, or set DEVICE_DRIVE_WORKSPACE to another folder.",
        cause);
  }

  static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file stands where a folder is needed";
    }
    return cause instanceof FileSystemException system && system.getReason() != null
        ? system.getReason()
        : String.valueOf(cause.getMessage());
  }

  /** Makes the file's folder if need be, and returns the file. */
  private static Path withFolder(Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return file;
  }
}

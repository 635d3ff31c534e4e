package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Texts;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A JSON file with a {@code formatVersion}, which several servers may read and change at once. */
public final class SharedFile<T> {
  /** File locks belong to the process, so its threads must take turns among themselves. */
  private static final Object PROCESS_LOCK = new Object();

  private final Path file;
  private final Class<T> type;
  private final int formatVersion;

  /** {@code type} is a record; the file's {@code formatVersion} is written and checked here. */
  public SharedFile(Path file, Class<T> type, int formatVersion) {
    this.file = file;
    this.type = type;
    this.formatVersion = formatVersion;
  }

  /**
   * Empty where there is no file; {@code STORE_FAILED} where it is damaged or from a later release.
   */
  public Optional<T> read() {
    try {
      JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
      long found =
          Json.number(json.path("formatVersion"))
              .orElseThrow(() -> damaged("it has no formatVersion"));
      if (found > formatVersion) {
        throw new Failure(
            ErrorCode.UNSUPPORTED,
            "%s has formatVersion %d, and this release reads up to %d."
                .formatted(file, found, formatVersion),
            "Update device-drive.");
      }
      return Optional.of(Json.MAPPER.treeToValue(json, type));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (JacksonException e) {
      throw damaged(Texts.shorten(e.getOriginalMessage(), 120));
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  /** The record must hold any text from an app or a caller as {@link RedactedText}. */
  public void write(T value) {
    AtomicFiles.write(
        file,
        Json.pretty(
                Json.object()
                    .put("formatVersion", formatVersion)
                    .setAll(Json.tree(value).asObject()))
            .getBytes(UTF_8));
  }

  /** Reads, changes and writes under a lock that other processes respect. Returns the new value. */
  public T update(Function<Optional<T>, T> change) {
    synchronized (PROCESS_LOCK) {
      Path lock = file.resolveSibling("." + file.getFileName() + ".lock");
      try {
        OwnerOnly.file(lock);
        try (RandomAccessFile open = new RandomAccessFile(lock.toFile(), "rw")) {
          acquire(open);
          T changed = change.apply(read());
          write(changed);
          return changed;
        }
      } catch (IOException e) {
        throw AtomicFiles.failure("write", file, e);
      }
    }
  }

  /** Polls, since a blocking lock would be closed by the interrupt that cancels a call. */
  private static void acquire(RandomAccessFile open) throws IOException {
    for (int attempt = 0; open.getChannel().tryLock() == null; attempt++) {
      if (attempt > 5_000 && !Thread.currentThread().isInterrupted()) {
        throw new IOException("another process holds its lock and does not let go");
      }
      LockSupport.parkNanos(2_000_000);
    }
  }

  private Failure damaged(String why) {
    return new Failure(
        ErrorCode.STORE_FAILED,
        "%s is damaged: %s.".formatted(file, why),
        "Repair that file or move it away; other files are not affected.");
  }
}

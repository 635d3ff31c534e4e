package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ProcessId;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.provider.DeviceLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Which of this machine's devices this user's servers are driving. A lock keeps two live servers
 * apart. A file beside it names the device's Appium, which outlives a server that was killed or
 * that left a {@code keepAlive} session. Another names the process of a device that a server
 * booted.
 */
final class DeviceClaims {
  private static final String FILE = "claim.json";
  private static final String BOOT_FILE = "booted.json";

  private final Path root;
  private final DeviceLocks locks;

  /** A lock for each device that this server booted and wants kept up. */
  private final DeviceLocks.Held boots;

  /**
   * The Appium on a device. {@code preload.cjs} reads {@code server} and {@code idleSeconds}.
   *
   * @param driverPort the port that adb forwards to the device; 0 on iOS
   * @param idleSeconds how long Appium waits for a request once its server is gone; 0 for ever
   * @param sessionId empty until the session has started
   * @param booted set if a server of ours booted the device
   */
  record Running(
      ProcessId appium,
      int port,
      int driverPort,
      long idleSeconds,
      String sessionId,
      boolean keepAlive,
      @Nullable PoweredOn booted) {
    Running serving(String session, boolean kept) {
      return new Running(appium, port, driverPort, idleSeconds, session, kept, booted);
    }
  }

  /** The contents of a device's file. */
  record Claim(String udid, String platformName, ProcessId server, @Nullable Running running) {
    private boolean isKeptAlive() {
      return running != null && running.keepAlive() && running.appium().find().isPresent();
    }

    boolean isLive() {
      return server.find().isPresent() || isKeptAlive();
    }
  }

  DeviceClaims(Path root, DeviceLocks locks) {
    this.root = root;
    this.locks = locks;
    this.boots = locks.forSession("booted");
  }

  /** A device that this server has locked. */
  final class Held {
    private final String udid;
    private final String platformName;
    private final DeviceLocks.Held lock;

    private Held(String udid, String platformName, DeviceLocks.Held lock) {
      this.udid = udid;
      this.platformName = platformName;
      this.lock = lock;
    }

    String udid() {
      return udid;
    }

    /** For the files of the device's processes. */
    Path folder() {
      return folderOf(udid);
    }

    /** Also locks another id of the same device. False if a live server has that. */
    boolean alsoLock(String id) {
      return lock.take(id);
    }

    /** Records this server as the device's, with its Appium if it has one yet. */
    void write(@Nullable Running running) {
      store(FILE, new Claim(udid, platformName, ProcessId.of(ProcessHandle.current()), running));
    }

    /**
     * Lets a later server shut the device down, if its process proves that it is still this boot.
     */
    void noteBoot(PoweredOn device) {
      if (device.process() != null) {
        boots.take(device.process().toString());
        store(BOOT_FILE, device);
      }
    }

    private void store(String file, Object value) {
      try {
        Path written = Files.createDirectories(folder()).resolve(file + ".new");
        Files.writeString(written, Json.compact(value));
        Files.move(written, folder().resolve(file), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new Failure(
            ErrorCode.STORE_FAILED,
            "%s cannot be written: %s".formatted(folder(), e),
            "Make it writable, or set XDG_CACHE_HOME to another folder.",
            e);
      }
    }

    /** Frees the device. Appium's log goes too, since it is not redacted. */
    void release() {
      AppiumProcess.log(folder()).toFile().delete();
      folder().resolve(FILE).toFile().delete();
      unlock();
    }

    /** Leaves the file as it is. */
    void unlock() {
      lock.release();
    }
  }

  /** Empty if a live server, this one included, has the device. */
  Optional<Held> lock(String udid, String platformName) {
    DeviceLocks.Held lock = locks.forSession("device");
    return lock.take(udid) ? Optional.of(new Held(udid, platformName, lock)) : Optional.empty();
  }

  Optional<Claim> of(String udid) {
    return read(folderOf(udid).resolve(FILE), "server", Claim.class);
  }

  List<Claim> all() {
    return files(FILE).flatMap(file -> read(file, "server", Claim.class).stream()).toList();
  }

  /** Gives up this server's booted devices, and returns all that still run and no server wants. */
  synchronized List<PoweredOn> unwantedBoots() {
    boots.release();
    try {
      return files(BOOT_FILE)
          .flatMap(file -> read(file, "process", PoweredOn.class).stream())
          .filter(device -> !device.hasEnded() && boots.take(String.valueOf(device.process())))
          .toList();
    } finally {
      boots.release();
    }
  }

  private Stream<Path> files(String name) {
    return Stream.ofNullable(root.toFile().listFiles())
        .flatMap(Arrays::stream)
        .map(folder -> folder.toPath().resolve(name));
  }

  private static <T> Optional<T> read(Path file, String requiredField, Class<T> type) {
    try {
      return Json.parse(ProgramRunner.read(file))
          .filter(json -> json.hasNonNull(requiredField))
          .map(json -> Json.MAPPER.treeToValue(json, type));
    } catch (JacksonException damaged) {
      return Optional.empty();
    }
  }

  /** A udid comes from a device, so it is not used as a name. */
  private Path folderOf(String udid) {
    return root.resolve(Texts.sha256(udid).substring(0, 16));
  }
}

package dev.devicedrive.device.provider;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Texts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Which of a server's devices have a session of this user's, in any process. Appium ends a device's
 * session when another starts on it. Each device is one byte of a locked file, so the operating
 * system frees it however its process dies, and a lock on the whole file stands for any device.
 */
public final class DeviceLocks {
  private final String server;

  /** Never closed, since closing any handle on a file drops all of this process's locks on it. */
  private final Map<String, FileChannel> files = new HashMap<>();

  public DeviceLocks(String server) {
    this.server = server;
  }

  /** The locks of one session. */
  public final class Held {
    private final String platform;
    private final Map<String, FileLock> locks = new HashMap<>();

    private Held(String platform) {
      this.platform = platform;
    }

    /**
     * Locks a device by its udid or name, or all devices if that is empty. False if it is already
     * locked.
     */
    public synchronized boolean take(String device) {
      if (locks.containsKey(device)) {
        return true;
      }
      try {
        FileLock lock =
            device.isEmpty()
                ? file(platform).tryLock()
                : file(platform)
                    .tryLock(Long.parseLong(Texts.sha256(device).substring(0, 12), 16), 1, false);
        if (lock != null) {
          locks.put(device, lock);
        }
        return lock != null;
      } catch (OverlappingFileLockException heldByThisProcess) {
        return false;
      } catch (IOException e) {
        throw failure(e);
      }
    }

    /** Replaces the lock on all devices with a lock on the one that the server chose. */
    public synchronized void narrowTo(String udid) {
      Optional.ofNullable(locks.remove("")).ifPresent(DeviceLocks::release);
      if (!udid.isEmpty()) {
        take(udid);
      }
    }

    public synchronized void release() {
      locks.values().forEach(DeviceLocks::release);
      locks.clear();
    }
  }

  /** A new session's locks, with none taken yet. */
  public Held forSession(String platformName) {
    return new Held(platformName.toLowerCase(Locale.ROOT));
  }

  private synchronized FileChannel file(String platform) throws IOException {
    FileChannel file = files.get(platform);
    if (file == null) {
      String key = Texts.sha256(System.getProperty("user.name") + " " + server + " " + platform);
      Path path =
          Path.of(
              System.getProperty("java.io.tmpdir"),
              "device-drive-" + key.substring(0, 16) + ".lock");
      file =
          FileChannel.open(
              path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
      files.put(platform, file);
    }
    return file;
  }

  private static void release(FileLock lock) {
    try {
      lock.release();
    } catch (IOException e) {
      LoggerFactory.getLogger(DeviceLocks.class).warn(failure(e).getMessage());
    }
  }

  private static Failure failure(IOException cause) {
    return new Failure(
        ErrorCode.STORE_FAILED,
        "The lock that keeps two sessions off one device failed: " + cause,
        "Make the temporary folder writable.",
        cause);
  }
}

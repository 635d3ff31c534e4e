package dev.devicedrive.core.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which sessions this process drives. Each is held by a file lock, so the operating system frees it
 * when its process dies, however it dies. A process needs exactly one of these: closing any other
 * handle on a locked file would drop the lock.
 */
public final class SessionLocks {
  private final Map<Path, RandomAccessFile> held = new HashMap<>();

  /** Takes the session; false where a live server, this one included, already has it. */
  public synchronized boolean take(SessionFolder folder) {
    if (held.containsKey(folder.path())) {
      return false;
    }
    Path lock = folder.path().resolve(".lock");
    try {
      // On a read-only disk a shared lock still tells whether a live server has the session.
      boolean readOnly = Files.exists(lock) && !Files.isWritable(lock);
      RandomAccessFile file =
          new RandomAccessFile(OwnerOnly.file(lock).toFile(), readOnly ? "r" : "rw");
      try {
        if (file.getChannel().tryLock(0, Long.MAX_VALUE, readOnly) != null) {
          held.put(folder.path(), file);
        }
      } finally {
        if (!held.containsKey(folder.path())) {
          file.close();
        }
      }
      return held.containsKey(folder.path());
    } catch (OverlappingFileLockException heldByAnotherServerInThisProcess) {
      return false;
    } catch (IOException e) {
      throw AtomicFiles.failure("write", lock, e);
    }
  }

  /** Whether no live server has the session. */
  public synchronized boolean isFree(SessionFolder folder) {
    boolean free = take(folder);
    if (free) {
      release(folder);
    }
    return free;
  }

  public synchronized void releaseAll() {
    List.copyOf(held.keySet()).forEach(this::release);
  }

  public void release(SessionFolder folder) {
    release(folder.path());
  }

  private synchronized void release(Path folder) {
    RandomAccessFile file = held.remove(folder);
    if (file != null) {
      try {
        file.close();
      } catch (IOException e) {
        throw AtomicFiles.failure("write", folder, e);
      }
    }
  }
}

package dev.devicedrive.insight.inspect.files;

import java.util.List;

/** One container as a platform reaches it. */
sealed interface Storage permits AndroidStorage, IosStorage {
  /** Everything in it, at any depth. */
  List<Entry> list();

  /** The bytes of the file at a path that {@link Shelf#holds}. */
  byte[] read(String path);
}

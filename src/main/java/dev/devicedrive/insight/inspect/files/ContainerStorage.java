package dev.devicedrive.insight.inspect.files;

import java.util.List;

/** One container as a platform reaches it. */
sealed interface ContainerStorage permits AndroidStorage, IosStorage, SimulatorStorage {
  /** Everything in it, at any depth. */
  List<FileEntry> list();

  /** The bytes of the file at a path that {@link AppContainer#holds}. */
  byte[] read(String path);
}

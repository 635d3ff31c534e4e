package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.ProcessId;
import org.jspecify.annotations.Nullable;

/**
 * A device that we booted.
 *
 * @param udid an emulator's name until adb has seen it
 * @param process its own process, if that is known
 */
record PoweredOn(String platformName, String udid, String name, @Nullable ProcessId process) {
  /** Whether it has been shut down since, so that whatever now runs under its udid is not ours. */
  boolean hasEnded() {
    return process != null && process.find().isEmpty();
  }
}

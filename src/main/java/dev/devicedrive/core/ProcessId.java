package dev.devicedrive.core;

import java.time.Instant;
import java.util.Optional;

/** Names a process to another one. Process ids are used again, so it also has the start time. */
public record ProcessId(long pid, long startMillis) {
  /** Linux derives a start time from the boot time, which two readers can round differently. */
  private static final long SLACK_MILLIS = 2000;

  public static ProcessId of(ProcessHandle process) {
    return new ProcessId(
        process.pid(), process.info().startInstant().map(Instant::toEpochMilli).orElse(0L));
  }

  /** The process, if it still runs. One that has ended but has not been reaped has no command. */
  public Optional<ProcessHandle> find() {
    return ProcessHandle.of(pid)
        .filter(found -> startMillis > 0 && found.info().command().isPresent())
        .filter(found -> Math.abs(of(found).startMillis() - startMillis) <= SLACK_MILLIS);
  }
}

package dev.devicedrive.core;

/** Tells the caller of a long call what it is waiting for. Safe to call from any thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = message -> {};

  void report(String message);
}

package dev.devicedrive.core.store;

/** The logs that a session keeps. One line can belong to several. */
public enum LogKind {
  /** What the app or the page logged, and what the system logged about it. */
  APP,
  /** The phone's whole log. */
  DEVICE,
  /** Crashes, ANRs and uncaught exceptions. */
  CRASH,
  /** What JavaScript or Dart wrote to its console. */
  CONSOLE,
  /** A page's requests. */
  NETWORK
}

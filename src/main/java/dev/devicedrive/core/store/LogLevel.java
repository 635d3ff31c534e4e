package dev.devicedrive.core.store;

/** How serious a line of a log is, from least to most. */
public enum LogLevel {
  DEBUG,
  INFO,
  WARN,
  ERROR
}

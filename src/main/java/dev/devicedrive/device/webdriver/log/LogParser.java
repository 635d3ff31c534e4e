package dev.devicedrive.device.webdriver.log;

import java.util.List;

/** Reads one log of one session. It may remember earlier entries, such as a process's start. */
public interface LogParser {
  /** {@code appId} is empty where the app under test is not known. */
  List<LogItem> parse(List<LogEntry> entries, String appId);

  /** False for a line that {@link #parse} passes over since it has an unknown format. */
  default boolean understands(LogEntry entry) {
    return true;
  }
}

package dev.devicedrive.insight.logs;

import dev.devicedrive.device.kobiton.sessions.LogText;
import dev.devicedrive.device.webdriver.log.LogEntry;
import dev.devicedrive.device.webdriver.log.LogItem;
import dev.devicedrive.device.webdriver.log.LogType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The device's log and crash reports in a cloud's artifacts. The WebDriver server's own log is not
 * read.
 */
final class CloudLogs {
  private static final Pattern CRASH_REPORT = Pattern.compile("(?i).*\\.(ips|crash)");

  private CloudLogs() {}

  /** Empty where no file is a device's log. {@code appId} is empty where it is not known. */
  static List<LogItem> items(LogText log, String appId) {
    List<LogItem> items = new ArrayList<>();
    log.files()
        .forEach(
            (name, text) -> {
              if (CRASH_REPORT.matcher(name).matches()) {
                items.addAll(
                    LogType.CRASH_REPORTS
                        .parser(false)
                        .parse(List.of(LogEntry.ofLine(text)), appId));
              } else if (!LogText.isServersFile(name)) {
                // Each parser passes over the lines that are not in its format.
                List<LogEntry> lines = text.lines().map(LogEntry::ofLine).toList();
                Stream.of(LogType.LOGCAT, LogType.SYSLOG)
                    .forEach(type -> items.addAll(type.parser(false).parse(lines, appId)));
              }
            });
    return items;
  }
}

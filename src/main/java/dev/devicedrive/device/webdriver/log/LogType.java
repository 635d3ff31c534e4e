package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.store.LogKind;
import java.util.List;

/** The logs that drivers offer, with the kinds of line that each can hold. */
public enum LogType {
  LOGCAT("logcat", LogKind.APP, LogKind.DEVICE, LogKind.CRASH, LogKind.CONSOLE),
  SYSLOG("syslog", LogKind.APP, LogKind.DEVICE, LogKind.CRASH, LogKind.CONSOLE),
  CRASH_REPORTS("crashlog", LogKind.CRASH),
  CHROME_CONSOLE("browser", LogKind.APP, LogKind.CRASH, LogKind.CONSOLE, LogKind.NETWORK),
  SAFARI_CONSOLE("safariConsole", LogKind.APP, LogKind.CRASH, LogKind.CONSOLE, LogKind.NETWORK),
  CHROME_REQUESTS("performance", LogKind.NETWORK);

  private final String wireName;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<LogKind> kinds;

  LogType(String wireName, LogKind... kinds) {
    this.wireName = wireName;
    this.kinds = List.of(kinds);
  }

  String wireName() {
    return wireName;
  }

  public List<LogKind> kinds() {
    return kinds;
  }

  /**
   * {@code requestsListed} says that {@link #CHROME_REQUESTS} is read too, and has the failed ones.
   */
  public LogParser parser(boolean requestsListed) {
    return switch (this) {
      case LOGCAT -> new Logcat();
      case SYSLOG -> new IosSyslog();
      case CRASH_REPORTS -> new IosCrashReports();
      case CHROME_CONSOLE, SAFARI_CONSOLE -> new BrowserConsole(requestsListed);
      case CHROME_REQUESTS -> new ChromeRequests();
    };
  }
}

package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A line of a log, or several that belong together, with nothing masked yet.
 *
 * @param millis as in {@link LogEntry}
 */
public record LogItem(
    long millis, Set<LogKind> kinds, LogLevel level, String text, Optional<Fault> fault) {
  /**
   * What makes an item a problem of the app.
   *
   * @param summary the few lines that say most
   * @param pid the process that crashed or froze, if one did; it may be logged more than once
   * @param proof whether it proves that the app itself has just stopped, as the crash of a helper
   *     process or a report that is written later does not
   */
  public record Fault(AppProblem.Kind kind, String summary, String pid, boolean proof) {
    static Fault of(AppProblem.Kind kind, String summary) {
      return new Fault(kind, summary, "", false);
    }
  }

  /** An item that is in these logs, and also in those that its fault puts it in. */
  static LogItem of(
      long millis, LogLevel level, String text, Optional<Fault> fault, LogKind... logs) {
    Set<LogKind> kinds = EnumSet.noneOf(LogKind.class);
    kinds.addAll(List.of(logs));
    fault.ifPresent(found -> kinds.add(LogKind.APP));
    fault
        .filter(found -> found.kind().stopsApp() || found.kind() == AppProblem.Kind.EXCEPTION)
        .ifPresent(found -> kinds.add(LogKind.CRASH));
    return new LogItem(millis, kinds, fault.isPresent() ? LogLevel.ERROR : level, text, fault);
  }

  /** A line of the phone's log in an unknown format. */
  public static LogItem unparsed(LogEntry entry) {
    return of(entry.millis(), LogLevel.INFO, entry.message(), Optional.empty(), LogKind.DEVICE);
  }

  /** The same text, as a line of the phone's log that says nothing of this session's app. */
  public LogItem asHistory() {
    return new LogItem(millis, Set.of(LogKind.DEVICE), level, text, Optional.empty());
  }
}

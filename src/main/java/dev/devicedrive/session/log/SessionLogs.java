package dev.devicedrive.session.log;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.StoredLogs;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.device.webdriver.log.LogEntry;
import dev.devicedrive.device.webdriver.log.LogFetcher;
import dev.devicedrive.device.webdriver.log.LogItem;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import dev.devicedrive.device.webdriver.log.LogParser;
import dev.devicedrive.device.webdriver.log.LogType;
import dev.devicedrive.device.webdriver.log.Logcat;
import dev.devicedrive.session.log.SessionProblems.Found;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches one session's logs, stores them, and passes on the problems in them. Not thread-safe. */
public final class SessionLogs {
  /** How long after the start of an action its crash or its failed request is waited for. */
  private static final Duration LATE_EFFECTS = Duration.ofSeconds(1);

  private final Driver driver;
  private final Time time;
  private final Supplier<App> app;
  private final LogFetcher fetcher;
  private final StoredLogs stored;
  private final LogMasking masking;
  private final Timeline timeline;
  private final SessionProblems problems;
  private final Instant sessionStart;
  private final Map<LogType, LogParser> parsers = new EnumMap<>(LogType.class);
  private final Map<LogType, Instant> lastFetched = new EnumMap<>(LogType.class);
  private final WebViewExceptions webViews = new WebViewExceptions();
  private Deadline lateEffects;
  private boolean upToDate;
  private boolean linesLost;

  /** The last crash or ANR in the log that no failure has been given as its cause. */
  private @Nullable Fault cause;

  private @Nullable Fault newStop;

  /** The last crash or ANR in Android's log, of whichever app. */
  private String lastStopReport = "";

  /** A crash was told without its cause, so one in the next fetch is that and not another. */
  private boolean causeIsLate;

  /** The app under test. {@code id} is empty until it is known. */
  public record App(String id, boolean launched, boolean crashed) {}

  public SessionLogs(
      Driver driver,
      SessionFolder folder,
      Instant sessionStart,
      int lastIteration,
      Supplier<App> app,
      Time time) {
    this.driver = driver;
    this.time = time;
    this.app = app;
    this.lateEffects = Deadline.after(time, Duration.ZERO);
    this.sessionStart = sessionStart;
    this.fetcher = new LogFetcher(driver.wire());
    this.stored = new StoredLogs(folder);
    this.masking = new LogMasking(folder.redactor());
    this.timeline = new Timeline(time, lastIteration);
    this.problems = new SessionProblems(folder);
  }

  public SessionProblems problems() {
    return problems;
  }

  /** {@code acts} is false for an iteration that only looks or waits, and so causes no problem. */
  public void began(int iteration, boolean acts) {
    timeline.began(iteration, acts);
    upToDate = false;
    if (acts) {
      lateEffects = Deadline.after(time, LATE_EFFECTS);
    }
  }

  public void awaitLateEffects() {
    time.sleep(lateEffects.left());
  }

  /** A driver gives each line once, so those that a {@code raw} step takes are lost here. */
  public void noteRawCommand(String path) {
    linesLost |= path.endsWith("/log");
  }

  /** As {@link #fetchCurrent}, unless that was done in this iteration. */
  public void fetchOnce() {
    if (!upToDate) {
      fetchCurrent();
    }
  }

  /** As {@link #fetchCurrent}, if that has not been done for so long. */
  public void fetchEvery(Duration interval) {
    if (lastFetched.values().stream().allMatch(last -> last.plus(interval).isBefore(time.now()))) {
      fetchCurrent();
    }
  }

  /**
   * Only local Chrome has a log of all requests. It holds no problems, so no reply waits for it.
   */
  public void fetchRequests() {
    if (driver.kind().local()) {
      fetch(LogType.CHROME_REQUESTS);
    }
  }

  public void fetchAll() {
    types().forEach(this::fetch);
    fetchRequests();
    upToDate = true;
  }

  /** A crash or an ANR that the log has shown since this was last called. */
  public Optional<AppProblem.Kind> takeNewStop() {
    Optional<AppProblem.Kind> kind = Optional.ofNullable(newStop).map(Fault::kind);
    newStop = null;
    return kind;
  }

  /** Whether the last app that Android's log shows to have crashed or frozen is another one. */
  public boolean lastStopIsAnotherApps() {
    fetchCurrent();
    String tested = app.get().id();
    // An app's process may have any name, so a report that mentions the app anywhere is its own.
    return !lastStopReport.isEmpty() && !lastStopReport.contains(tested);
  }

  /** Called while no error dialog shows: what the log has said so far explains no later one. */
  public void forgetLastStop() {
    lastStopReport = "";
  }

  /**
   * The first line of what the log says of the crash that has just been seen. Where it says
   * nothing, the crash becomes a problem with the given text.
   */
  public Optional<String> causeOfCrash(AppProblem.Kind kind, String text) {
    if (cause == null || !cause.proof()) {
      fetchCurrent();
    }
    if (cause == null && driver.kind().device() == Platform.IOS) {
      fetch(LogType.CRASH_REPORTS);
    }
    Optional<String> logged =
        Optional.ofNullable(cause)
            .map(fault -> masking.summary(fault.summary()).text().lines().findFirst().orElse(""));
    if (logged.isEmpty()) {
      problems.add(
          List.of(new Found(new Fault(kind, text, "", false), text, timeline.latest().cause())));
    }
    causeIsLate = logged.isEmpty();
    cause = null;
    newStop = null;
    return logged;
  }

  /** Carries out {@code noProblems}, which passes only on a whole log of what is being tested. */
  public void requireNoProblems() {
    awaitLateEffects();
    LogType needed = types().get(0);
    boolean fetched = fetch(needed);
    types().stream().skip(1).filter(type -> type != LogType.CRASH_REPORTS).forEach(this::fetch);
    upToDate = true;
    boolean lost = linesLost;
    linesLost = false;
    timeline.began(timeline.latest().iteration(), true);
    problems.check();
    if (!fetched && !fetcher.offers(needed)) {
      throw Failure.unsupported(
          "This server gives no log of the %s, so noProblems cannot be checked."
              .formatted(driver.platform() == Platform.WEB ? "page's console" : "device"),
          needed == LogType.SAFARI_CONSOLE
              ? "Start the session with the capability showSafariConsoleLog set to false, which makes XCUITest keep it."
              : "Expect something of the screen. On Kobiton, getLogs reads the log once the session has ended.");
    }
    if (driver.platform() != Platform.WEB && app.get().id().isEmpty()) {
      throw Failure.unsupported(
          "The session has no app yet, so no problem can be told to be its own.",
          "Start the app with launchApp first.");
    }
    if (lost) {
      throw new Failure(
          ErrorCode.OUTCOME_UNKNOWN,
          "No problem was found, but some of the log was lost or is in an unknown format.",
          "Repeat the steps and check again. Appium keeps only the last 10,000 lines between two calls.");
    }
  }

  /** The logs of the session, starting with that of what is showing. */
  private List<LogType> types() {
    boolean page = driver.platform() == Platform.WEB;
    return switch (driver.kind().device()) {
      case WEB -> List.of(LogType.CHROME_CONSOLE);
      case ANDROID ->
          page ? List.of(LogType.CHROME_CONSOLE, LogType.LOGCAT) : List.of(LogType.LOGCAT);
      case IOS ->
          page
              ? List.of(LogType.SAFARI_CONSOLE, LogType.SYSLOG, LogType.CRASH_REPORTS)
              : List.of(LogType.SYSLOG, LogType.CRASH_REPORTS);
    };
  }

  /** Fetches the log of the app or the page that is showing. */
  public void fetchCurrent() {
    types().stream()
        .filter(type -> type != LogType.CRASH_REPORTS && fetcher.offers(type))
        .findFirst()
        .ifPresent(this::fetch);
    upToDate = true;
  }

  /** Says whether the log could be read. */
  private boolean fetch(LogType type) {
    Optional<LogFetcher.Fetched> fetched = fetcher.fetch(type);
    boolean holdsProblems = type != LogType.CHROME_REQUESTS && type != LogType.CRASH_REPORTS;
    if (fetched.isEmpty()) {
      linesLost |= holdsProblems && fetcher.offers(type);
      return false;
    }
    List<LogEntry> entries = fetched.get().entries();
    LogParser parser = parsers.computeIfAbsent(type, unused -> type.parser(driver.kind().local()));
    boolean understood = entries.isEmpty() || entries.stream().anyMatch(parser::understands);
    List<LogItem> items =
        understood
            ? parser.parse(entries, app.get().id())
            : entries.stream().map(LogItem::unparsed).toList();
    linesLost |= !understood;
    items.stream()
        .filter(item -> type == LogType.LOGCAT && item.level() == LogLevel.ERROR)
        .flatMap(item -> Logcat.stopReport(item).stream())
        .forEach(report -> lastStopReport = report);
    Instant last = lastFetched.put(type, time.now());
    if (last == null && type == LogType.LOGCAT) {
      items = withoutHistory(items);
    } else {
      linesLost |= holdsProblems && !fetched.get().whole();
    }
    Instant since = last == null ? sessionStart : last;
    store(type, items, since);
    noteProblems(type, items, since);
    return true;
  }

  /**
   * Logcat begins with all that the phone remembers, which has the crashes and the typed text of
   * earlier sessions. At a session's start, its own lines begin where its app was launched.
   */
  private List<LogItem> withoutHistory(List<LogItem> items) {
    long start = sessionStart.toEpochMilli();
    if (timeline.latest().iteration() > 1) {
      return items.stream().filter(item -> item.millis() == 0 || item.millis() >= start).toList();
    }
    App tested = app.get();
    int launch =
        IntStream.range(0, items.size())
            .filter(i -> tested.launched() && Logcat.isStartOf(items.get(i), tested.id()))
            .max()
            .orElse(tested.crashed() ? 0 : items.size());
    return Stream.concat(
            items.subList(0, launch).stream()
                .filter(item -> item.millis() >= start)
                .map(LogItem::asHistory),
            items.subList(launch, items.size()).stream())
        .toList();
  }

  private void store(LogType type, List<LogItem> items, Instant since) {
    Map<LogItem, StoredLogs.Entry> masked = new HashMap<>();
    for (LogKind kind : LogKind.values()) {
      if (type.kinds().contains(kind)
          || items.stream().anyMatch(item -> item.kinds().contains(kind))) {
        Iterator<StoredLogs.Entry> newestFirst =
            IntStream.range(0, items.size())
                .mapToObj(i -> items.get(items.size() - 1 - i))
                .filter(item -> item.kinds().contains(kind))
                .map(
                    item ->
                        masked.computeIfAbsent(
                            item,
                            unused ->
                                new StoredLogs.Entry(
                                    timeline.at(item.millis(), since).iteration(),
                                    item.level(),
                                    masking.entry(item.text()))))
                .iterator();
        try {
          stored.append(kind, newestFirst);
        } catch (Failure failure) {
          // Writing the iteration's own files reports the same fault.
          System.getLogger("device-drive").log(System.Logger.Level.WARNING, failure.getMessage());
        }
      }
    }
  }

  private void noteProblems(LogType type, List<LogItem> items, Instant since) {
    List<Found> found =
        items.stream()
            .flatMap(
                item ->
                    item
                        .fault()
                        .filter(fault -> !webViews.isRepeat(type, fault))
                        .map(
                            fault ->
                                new Found(
                                    fault, item.text(), timeline.at(item.millis(), since).cause()))
                        .stream())
            .toList();
    if (found.stream().anyMatch(it -> it.fault().kind().stopsApp())) {
      lastStopReport = "";
    }
    List<Fault> stops =
        problems.add(found).stream()
            .map(Found::fault)
            .filter(fault -> fault.kind().stopsApp())
            .toList();
    Optional<Fault> proven = stops.stream().filter(Fault::proof).findFirst();
    if (!causeIsLate) {
      newStop = proven.orElse(newStop);
      cause =
          proven
              .or(() -> Optional.ofNullable(cause).filter(Fault::proof))
              .or(() -> stops.stream().findFirst())
              .orElse(null);
    }
    causeIsLate = false;
  }
}

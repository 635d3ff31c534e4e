package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.store.AppProblem.Kind;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads Android's log. A line is the app's if its process is, which the log itself tells when the
 * process starts. The driver's own lines are left out, since they hold typed text.
 */
public final class Logcat implements LogParser {
  private static final List<Pattern> FORMATS =
      List.of(
          Pattern.compile(
              "(?s)(?<time>[\\d-]+ [\\d:.]+) +(?:\\S+ +)?(?<pid>\\d+) +\\d+ (?<level>[VDIWEFA]) (?<tag>.*?) *:(?: |$)(?<text>.*)"),
          Pattern.compile(
              "(?s)(?<time>[\\d-]+ [\\d:.]+ |)(?<level>[VDIWEFA])/(?<tag>[^(]*?) *\\( *(?<pid>\\d+)\\):(?: |$)(?<text>.*)"));
  private static final Pattern PROCESS_START = Pattern.compile("Start proc (\\d+):([\\w.:]+)");

  /** The first line of a crash, a native crash's stack, an ANR or Flutter's report of an error. */
  private static final Pattern REPORT_START =
      Pattern.compile("FATAL EXCEPTION|\\*\\*\\* \\*\\*\\*|ANR in |.{0,9}EXCEPTION CAUGHT BY");

  private static final Pattern JAVA_CRASH =
      Pattern.compile("(?m)^Process: (?<name>[\\w.:]+), PID: (?<pid>\\d+)");
  private static final Pattern NATIVE_STACK =
      Pattern.compile("(?m)^pid: (?<pid>\\d+),.*>>> (?<name>[\\w.:]+) <<<");
  private static final Pattern ANR =
      Pattern.compile("^ANR in (?<name>[\\w.:]+)(?:.*\nPID: )?(?<pid>\\d*)");
  private static final Pattern STOP_REPORT =
      Pattern.compile("ActivityManager.*: ANR in .*|FATAL EXCEPTION.*\nProcess: (?s:.*)");
  private static final Pattern SIGNAL = Pattern.compile("^Fatal signal .*?(?:\\(([^()]+)\\))?$");
  private static final Pattern FRAME = Pattern.compile("\\s|at |#\\d|Caused by");

  /** Linux keeps only the end of a process's name. */
  private static final int SHORT_NAME = 15;

  private static final int MOST_PROCESSES = 2000;
  private static final int MOST_LINES = 200;
  private static final String DRIVER_TAG = "appium";

  private final Map<String, String> processNames = new LinkedHashMap<>();

  /** A line, and the lines of the same message or report that follow it. */
  private record Message(
      long millis,
      String time,
      String pid,
      char level,
      String tag,
      String prefix,
      List<String> lines) {
    String first() {
      return lines.get(0);
    }

    boolean isContinuedBy(Message next) {
      return tag.equals(next.tag)
          && level == next.level
          && lines.size() < MOST_LINES
          && !REPORT_START.matcher(next.first()).lookingAt()
          && (REPORT_START.matcher(first()).lookingAt()
              || ("EF".indexOf(level) >= 0
                  && (FRAME.matcher(next.first()).lookingAt()
                      || (!time.isEmpty() && time.equals(next.time) && !Consoles.isConsole(tag)))));
    }
  }

  /** Whether the item says that Android has started the app. */
  public static boolean isStartOf(LogItem item, String appId) {
    Matcher start = PROCESS_START.matcher(item.text());
    return start.find() && start.group(2).equals(appId);
  }

  /**
   * What the item says of a crash or an ANR of any app. Of an ANR that is its first line, since the
   * rest lists every busy process.
   */
  public static Optional<String> stopReport(LogItem item) {
    return STOP_REPORT.matcher(item.text()).results().findFirst().map(MatchResult::group);
  }

  @Override
  public List<LogItem> parse(List<LogEntry> entries, String appId) {
    List<Message> messages = messages(entries);
    Set<Message> contents = httpContents(messages);
    List<LogItem> items = new ArrayList<>();
    for (Message message : messages) {
      learnProcess(message, appId);
      if (!holdsInput(message) && !contents.contains(message)) {
        items.add(item(message, appId));
      }
    }
    return items;
  }

  @Override
  public boolean understands(LogEntry entry) {
    return entry.message().startsWith("--------- ") || message(entry).isPresent();
  }

  private static List<Message> messages(List<LogEntry> entries) {
    List<Message> messages = new ArrayList<>();
    Map<String, Message> lastOfTag = new HashMap<>();
    for (LogEntry entry : entries) {
      Optional<Message> parsed = message(entry);
      if (parsed.isEmpty()) {
        continue;
      }
      Message line = parsed.get();
      Message last = lastOfTag.get(line.pid() + line.tag());
      if (last != null && last.isContinuedBy(line)) {
        last.lines().add(line.first());
      } else {
        messages.add(line);
        lastOfTag.put(line.pid() + line.tag(), line);
      }
    }
    return messages;
  }

  private static Optional<Message> message(LogEntry entry) {
    String line = entry.message().stripTrailing();
    return FORMATS.stream()
        .map(format -> format.matcher(line))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            found ->
                new Message(
                    entry.millis(),
                    found.group("time"),
                    found.group("pid"),
                    found.group("level").charAt(0),
                    found.group("tag"),
                    line.substring(0, found.start("text")),
                    new ArrayList<>(List.of(found.group("text")))));
  }

  private void learnProcess(Message message, String appId) {
    Matcher start = PROCESS_START.matcher(message.first());
    if (message.tag().equals("ActivityManager") && start.lookingAt()) {
      processNames.put(start.group(1), start.group(2));
    } else if (message.tag().equals(DRIVER_TAG)) {
      processNames.putIfAbsent(message.pid(), "io.appium.");
    } else if (isShortNameOf(message.tag(), appId)) {
      // Android's runtime logs under the name of its process.
      processNames.put(message.pid(), appId);
    }
    if (processNames.size() > MOST_PROCESSES) {
      processNames.values().removeIf(name -> !isOf(name, appId));
    }
  }

  /**
   * The driver logs what it types, and OkHttp's logger the headers and bodies between its arrows.
   */
  private boolean holdsInput(Message message) {
    return message.tag().equals(DRIVER_TAG)
        || processNames.getOrDefault(message.pid(), "").startsWith("io.appium.")
        || (message.tag().toLowerCase(Locale.ROOT).startsWith("okhttp")
            && !message.first().matches("(?s)(-->|<--) .*"));
  }

  /** The headers and bodies that OkHttp's logger writes where an app gives it a tag of its own. */
  private static Set<Message> httpContents(List<Message> messages) {
    Set<Message> contents = Collections.newSetFromMap(new IdentityHashMap<>());
    Map<String, List<Message>> sinceArrow = new HashMap<>();
    for (Message message : messages) {
      String writer = message.pid() + message.tag();
      if (message.first().startsWith("--> ") || message.first().startsWith("<-- ")) {
        List<Message> between = sinceArrow.put(writer, new ArrayList<>());
        if (between != null && message.first().startsWith("END ", "--> ".length())) {
          contents.addAll(between);
        }
      } else if (sinceArrow.containsKey(writer)) {
        sinceArrow.get(writer).add(message);
      }
    }
    return contents;
  }

  private LogItem item(Message message, String appId) {
    String text = String.join("\n", message.lines());
    String process = processNames.get(message.pid());
    boolean console =
        Consoles.isConsole(message.tag())
            && (!message.tag().equals("chromium") || text.contains(":CONSOLE"));
    // Where the app's start was not seen, a console of no known process is taken for the app's.
    boolean ofApp =
        process == null
            ? console && !appId.isEmpty() && !processNames.containsValue(appId)
            : isOf(process, appId);
    LogLevel level =
        switch (message.level()) {
          case 'V', 'D' -> LogLevel.DEBUG;
          case 'I' -> LogLevel.INFO;
          case 'W' -> LogLevel.WARN;
          default -> LogLevel.ERROR;
        };
    List<LogKind> kinds = new ArrayList<>(List.of(LogKind.DEVICE));
    if (ofApp
        || (!appId.isEmpty()
            && message.tag().matches("Activity(Task)?Manager")
            && text.contains(appId))) {
      kinds.add(LogKind.APP);
    }
    if (ofApp && console) {
      kinds.add(LogKind.CONSOLE);
    }
    Optional<Fault> fault =
        ofApp && console
            ? Consoles.fault(text, level == LogLevel.ERROR)
            : stop(message, text, appId);
    return LogItem.of(
        message.millis(), level, message.prefix() + text, fault, kinds.toArray(LogKind[]::new));
  }

  /** The crash or the ANR of the app that the message reports. */
  private Optional<Fault> stop(Message message, String text, String appId) {
    List<String> lines = message.lines();
    String process = processNames.getOrDefault(message.pid(), "");
    return switch (message.tag()) {
      case "AndroidRuntime" ->
          named(JAVA_CRASH, text, appId, Kind.CRASH, javaCause(lines))
              .or(
                  () ->
                      Optional.of(
                              new Fault(
                                  Kind.CRASH,
                                  javaCause(lines),
                                  message.pid(),
                                  process.equals(appId)))
                          .filter(
                              fault -> text.startsWith("FATAL EXCEPTION") && isOf(process, appId)));
      case "DEBUG" ->
          named(
                  NATIVE_STACK,
                  text,
                  appId,
                  Kind.CRASH,
                  select(lines, "signal .*|Abort message.*| +#00 .*"))
              .map(fault -> new Fault(fault.kind(), fault.summary(), fault.pid(), false));
      case "ActivityManager" ->
          named(ANR, text, appId, Kind.ANR, select(lines, "ANR in .*|Reason: .*"));
      case "libc" -> {
        Matcher signal = SIGNAL.matcher(message.first());
        boolean fatal = signal.matches();
        boolean main =
            process.equals(appId)
                || (fatal && isShortNameOf(Objects.requireNonNullElse(signal.group(1), ""), appId));
        yield Optional.of(new Fault(Kind.CRASH, message.first(), message.pid(), main))
            .filter(fault -> fatal && !appId.isEmpty() && (main || isOf(process, appId)));
      }
      default -> Optional.empty();
    };
  }

  /** The fault of a report that names its process, if that is one of the app's. */
  private static Optional<Fault> named(
      Pattern process, String text, String appId, Kind kind, String summary) {
    Matcher found = process.matcher(text);
    return found.find() && isOf(found.group("name"), appId)
        ? Optional.of(
            new Fault(kind, summary, found.group("pid"), found.group("name").equals(appId)))
        : Optional.empty();
  }

  /** The innermost exception and its first frames, since Android wraps it in general ones. */
  private static String javaCause(List<String> lines) {
    List<String> stack =
        lines.stream().filter(line -> !line.matches("(FATAL EXCEPTION|Process: ).*")).toList();
    int cause =
        IntStream.range(0, stack.size())
            .filter(i -> stack.get(i).startsWith("Caused by: "))
            .max()
            .orElse(0);
    return stack.isEmpty()
        ? lines.get(0)
        : String.join("\n", stack.subList(cause, stack.size())).replaceFirst("^Caused by: ", "");
  }

  private static String select(List<String> lines, String pattern) {
    return lines.stream().filter(line -> line.matches(pattern)).collect(Collectors.joining("\n"));
  }

  /** An app's further processes have names such as {@code com.shop:sync}. */
  private static boolean isOf(String process, String appId) {
    return !appId.isEmpty() && (process.equals(appId) || process.startsWith(appId + ":"));
  }

  private static boolean isShortNameOf(String name, String appId) {
    return !appId.isEmpty()
        && name.length() >= Math.min(SHORT_NAME, appId.length())
        && appId.endsWith(name);
  }
}

package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.store.AppProblem.Kind;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads the system log of an iPhone or a simulator. A line is the app's if the system has logged
 * its process id beside the bundle id, or its process is named as the bundle id ends. The driver's
 * own lines are left out, since they hold typed text.
 */
final class IosSyslog implements LogParser {
  private static final List<Pattern> FORMATS =
      List.of(
          Pattern.compile(
              "(?s)\\w{3} +\\d+ [\\d:.]+ \\S+ (?<name>[^(\\[]+)(?:\\([^\\[]*\\))?\\[(?<pid>\\d+)\\] <(?<level>\\w+)>: ?(?<text>.*)"),
          Pattern.compile(
              "(?s)[\\d-]+ [\\d:.]+ (?<level>[A-Z][a-z]?) +(?<name>[^\\[]+)\\[(?<pid>\\d+):\\w+\\] (?:\\(\\w+\\) )?(?<text>.*)"));
  private static final Pattern PROCESS =
      Pattern.compile("\\[app(?:lication)?<([\\w.-]+)[^>]*>:(\\d+)\\]");
  private static final Pattern DRIVER = Pattern.compile("WebDriverAgent.*|testmanagerd");
  private static final Pattern FATAL =
      Pattern.compile(
          "\\*\\*\\* Terminating app due to uncaught exception|\\S+\\.swift:\\d+: (?:Fatal error|Precondition failed)");
  private static final Pattern CATEGORY = Pattern.compile("^\\[[\\w.]+:\\w+\\] ");
  private static final int MOST_LINES = 200;

  private final Set<String> appPids = new HashSet<>();

  /** A line, and those after it that have no start of their own. */
  private record Message(long millis, Matcher start, List<String> more) {}

  @Override
  public List<LogItem> parse(List<LogEntry> entries, String appId) {
    List<Message> messages = new ArrayList<>();
    for (LogEntry entry : entries) {
      Optional<Matcher> start = start(entry);
      if (start.isPresent()) {
        messages.add(new Message(entry.millis(), start.get(), new ArrayList<>()));
      } else if (!messages.isEmpty()
          && messages.get(messages.size() - 1).more().size() < MOST_LINES) {
        messages.get(messages.size() - 1).more().add(entry.message());
      }
      PROCESS
          .matcher(entry.message())
          .results()
          .filter(process -> process.group(1).equals(appId))
          .forEach(process -> appPids.add(process.group(2)));
    }
    return messages.stream()
        .filter(message -> !DRIVER.matcher(message.start().group("name")).matches())
        .map(message -> item(message, appId))
        .toList();
  }

  @Override
  public boolean understands(LogEntry entry) {
    return start(entry).isPresent();
  }

  private static Optional<Matcher> start(LogEntry entry) {
    return FORMATS.stream()
        .map(format -> format.matcher(entry.message()))
        .filter(Matcher::matches)
        .findFirst();
  }

  private LogItem item(Message message, String appId) {
    Matcher start = message.start();
    String more = message.more().stream().map(line -> "\n" + line).collect(Collectors.joining());
    LogLevel level =
        switch (start.group("level")) {
          case "Debug", "Db" -> LogLevel.DEBUG;
          case "Warning" -> LogLevel.WARN;
          case "Error", "Fault", "Critical", "E", "F" -> LogLevel.ERROR;
          default -> LogLevel.INFO;
        };
    String whole = start.group() + more;
    String name = start.group("name").replace(" ", "").toLowerCase(Locale.ROOT);
    boolean script = start.group("text").startsWith("[com.facebook.react.log:javascript]");
    boolean console = script || start.group("text").startsWith("flutter: ");
    // Where the app's process was not seen, a console is taken for the app's.
    if (!(console && appPids.isEmpty() && !appId.isEmpty())
        && !appPids.contains(start.group("pid"))
        && !appId.toLowerCase(Locale.ROOT).endsWith("." + name)) {
      return LogItem.of(message.millis(), level, whole, Optional.empty(), LogKind.DEVICE);
    }
    String text = CATEGORY.matcher(start.group("text")).replaceFirst("") + more;
    if (FATAL.matcher(text).lookingAt()) {
      return LogItem.of(
          message.millis(),
          level,
          whole,
          Optional.of(
              new Fault(
                  Kind.CRASH,
                  text.lines().findFirst().orElseThrow().replaceFirst("^\\*+ ", ""),
                  start.group("pid"),
                  true)),
          LogKind.DEVICE);
    }

    Optional<Fault> fault = Consoles.fault(text, script && level == LogLevel.ERROR);
    return console || fault.isPresent()
        ? LogItem.of(
            message.millis(), level, whole, fault, LogKind.DEVICE, LogKind.APP, LogKind.CONSOLE)
        : LogItem.of(message.millis(), level, whole, fault, LogKind.DEVICE, LogKind.APP);
  }
}

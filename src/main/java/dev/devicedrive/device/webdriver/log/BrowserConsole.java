package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.store.AppProblem.Kind;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Reads the console of Chrome or Safari, which also has uncaught exceptions and failed requests.
 *
 * @param requestsListed whether another log has every request, so that none is listed twice
 */
record BrowserConsole(boolean requestsListed) implements LogParser {
  /** Chromedriver writes an address, then a line and a column that count from 0, or a dash. */
  private static final Pattern CHROME =
      Pattern.compile("(?s)(\\S+) (?:(\\d{1,9})(?::\\d+)?|-) (.*)");

  private static final Pattern STRING =
      Pattern.compile("(?<!\\S)\"(?:[^\"\\\\]++|\\\\.)*+\"(?!\\S)");
  private static final String FAILED_LOAD = "Failed to load resource: ";

  /** Chrome cuts the middle out of a long exception, and half a secret would not be recognised. */
  private static final Pattern AROUND_A_CUT = Pattern.compile("\\S{0,64}…\\S{0,64}");

  /** What the browser asks for by itself, and its extensions. */
  private static final Pattern NOT_THE_PAGES =
      Pattern.compile(
          "[^?]*/(favicon\\.ico|apple-touch-icon[\\w-]*\\.png)|(chrome|devtools)[\\w-]*:.*");

  private record Message(String source, String url, String line, String text) {}

  @Override
  public List<LogItem> parse(List<LogEntry> entries, String appId) {
    return entries.stream().map(this::item).toList();
  }

  private LogItem item(LogEntry entry) {
    Message message = ofSafari(entry).orElseGet(() -> ofChrome(entry));
    LogLevel level =
        switch (entry.level()) {
          case "SEVERE" -> LogLevel.ERROR;
          case "WARNING" -> LogLevel.WARN;
          case "DEBUG" -> LogLevel.DEBUG;
          default -> LogLevel.INFO;
        };
    boolean request = message.source().equals("network");
    String text = request ? failedRequest(message) : withPlace(message);
    Kind kind = request ? Kind.REQUEST : isUncaught(message) ? Kind.EXCEPTION : Kind.CONSOLE;
    boolean noise =
        NOT_THE_PAGES.matcher(message.url()).matches() || message.source().equals("intervention");
    Optional<Fault> fault =
        Optional.of(Fault.of(kind, text)).filter(found -> level == LogLevel.ERROR && !noise);
    String line = Spelling.snake(level) + ": " + text;
    return request && !requestsListed
        ? LogItem.of(
            entry.millis(), level, line, fault, LogKind.APP, LogKind.CONSOLE, LogKind.NETWORK)
        : LogItem.of(entry.millis(), level, line, fault, LogKind.APP, LogKind.CONSOLE);
  }

  private static Optional<Message> ofSafari(LogEntry entry) {
    return Optional.of(entry.message())
        .filter(text -> text.startsWith("{"))
        .flatMap(Json::parse)
        .map(
            json ->
                new Message(
                    json.path("source").asString(""),
                    json.path("url").asString(""),
                    json.path("line").asString(""),
                    json.path("text").asString("")));
  }

  private static Message ofChrome(LogEntry entry) {
    Matcher parts = CHROME.matcher(entry.message());
    if (!parts.matches()) {
      return new Message(entry.source(), "", "", entry.message());
    }
    String text = parts.group(3);
    // Some hubs leave the source out.
    String source =
        !entry.source().isEmpty()
            ? entry.source()
            : text.startsWith(FAILED_LOAD)
                ? "network"
                : text.startsWith("Uncaught") ? "javascript" : "console-api";
    String line =
        parts.group(2) == null ? "" : String.valueOf(Integer.parseInt(parts.group(2)) + 1);
    return new Message(
        source,
        parts.group(1),
        line,
        source.equals("console-api") ? unquoted(text) : AROUND_A_CUT.matcher(text).replaceAll("…"));
  }

  /** Chrome also gives a request that CORS blocks the source {@code javascript}, and no line. */
  private static boolean isUncaught(Message message) {
    return message.source().equals("javascript") && !message.line().matches("0?");
  }

  private static String failedRequest(Message message) {
    return message
            .text()
            .replace(FAILED_LOAD, "")
            .replace("the server responded with a status of", "HTTP")
        + " "
        + message.url();
  }

  private static String withPlace(Message message) {
    boolean placed =
        message.url().contains(":")
            && !message.line().isEmpty()
            && !message.text().contains("\n    at ");
    // A query may hold a token, and says nothing of the place.
    return placed
        ? "%s (%s:%s)"
            .formatted(message.text(), message.url().replaceFirst("[?#].*", ""), message.line())
        : message.text();
  }

  /** Chromedriver writes each text that was logged as JSON. */
  private static String unquoted(String arguments) {
    return STRING
        .matcher(arguments)
        .replaceAll(
            quoted ->
                Matcher.quoteReplacement(
                    Json.parse(quoted.group()).map(JsonNode::asString).orElse(quoted.group())));
  }
}

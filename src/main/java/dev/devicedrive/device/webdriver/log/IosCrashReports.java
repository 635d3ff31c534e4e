package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Reads the app's crash reports, each of which is one entry: an {@code .ips} file, which is a line
 * of JSON followed by more JSON or by text, or an older {@code .crash} file, which is text.
 */
final class IosCrashReports implements LogParser {
  private static final Pattern IDENTIFIER = Pattern.compile("(?m)^Identifier: +(\\S+)");
  private static final Pattern PID = Pattern.compile("(?m)^Process: .*\\[(\\d+)\\]");
  private static final Pattern TEXT_PARTS =
      Pattern.compile(
          "(?m)^Exception Type:.*|^(?:Last Exception Backtrace|Thread \\d+ Crashed):.*(?:\n.+)*+");

  @Override
  public List<LogItem> parse(List<LogEntry> entries, String appId) {
    return entries.stream().flatMap(entry -> item(entry, appId).stream()).toList();
  }

  private static Optional<LogItem> item(LogEntry entry, String appId) {
    String report = entry.message().replace("\r\n", "\n");
    String[] parts = report.split("\n", 2);
    JsonNode header = Json.parse(parts[0]).orElseGet(Json::object);
    Optional<JsonNode> body =
        Json.parse(parts[parts.length - 1]).filter(json -> json.has("exception"));
    String text =
        body.map(IosCrashReports::ofJson)
            .orElseGet(
                () ->
                    TEXT_PARTS
                        .matcher(report)
                        .results()
                        .map(MatchResult::group)
                        .collect(Collectors.joining("\n")));
    // Other reports, such as one of high processor use, have no exception.
    if (text.isEmpty()
        || !Json.text(header.path("bundleID"))
            .or(() -> group(IDENTIFIER, report))
            .equals(Optional.of(appId))) {
      return Optional.empty();
    }
    String pid =
        body.map(json -> json.path("pid").asString("")).or(() -> group(PID, report)).orElse("");
    return Optional.of(
        LogItem.of(
            entry.millis(),
            LogLevel.ERROR,
            text,
            Optional.of(new Fault(AppProblem.Kind.CRASH, text, pid, false))));
  }

  private static String ofJson(JsonNode report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s (%s)"
            .formatted(
                report.at("/exception/type").asString(""),
                report.at("/exception/signal").asString("")));
    report.path("asi").forEach(notes -> notes.forEach(note -> lines.add(note.asString(""))));
    JsonNode frames =
        report.has("lastExceptionBacktrace")
            ? report.path("lastExceptionBacktrace")
            : report.path("threads").path(report.path("faultingThread").asInt(0)).path("frames");
    for (JsonNode frame : frames) {
      String image =
          report
              .path("usedImages")
              .path(frame.path("imageIndex").asInt(-1))
              .path("name")
              .asString("?");
      String place =
          Json.text(frame.path("sourceFile"))
              .map(file -> " (" + file + ":" + frame.path("sourceLine").asString("") + ")")
              .orElse("");
      lines.add(
          "  "
              + image
              + " "
              + frame.path("symbol").asString("+" + frame.path("imageOffset").asString(""))
              + place);
    }
    return String.join("\n", lines);
  }

  private static Optional<String> group(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(found -> found.group(1)).findFirst();
  }
}

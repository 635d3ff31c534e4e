package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.Json;
import tools.jackson.databind.JsonNode;

/**
 * One entry as a driver gives it. Text that it lacks is empty.
 *
 * @param millis when the driver received it, by the driver's clock; 0 where it does not say
 * @param source in a browser, the part that logged it, such as {@code network}
 */
public record LogEntry(long millis, String level, String source, String message) {
  /** A line of a log file. */
  public static LogEntry ofLine(String line) {
    return new LogEntry(0, "", "", line);
  }

  static LogEntry of(JsonNode json) {
    return json.isString()
        ? ofLine(json.asString())
        : new LogEntry(
            Json.number(json.path("timestamp")).orElse(0L),
            json.path("level").asString(""),
            json.path("source").asString(""),
            json.path("message").asString(""));
  }
}

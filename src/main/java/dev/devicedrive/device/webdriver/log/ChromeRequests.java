package dev.devicedrive.device.webdriver.log;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Makes a line for each request out of Chrome's network events: its method, its address and its
 * status. Headers and bodies are never read.
 */
final class ChromeRequests implements LogParser {
  private static final int MOST_PENDING = 1000;

  /** The method and the address of each request that has no answer yet, by its id. */
  private final Map<String, String> pending = new LinkedHashMap<>();

  @Override
  public List<LogItem> parse(List<LogEntry> entries, String appId) {
    List<LogItem> items = new ArrayList<>();
    for (LogEntry entry : entries) {
      JsonNode event = Json.parse(entry.message()).orElseGet(Json::object).path("message");
      JsonNode params = event.path("params");
      String id = params.path("requestId").asString("");
      switch (event.path("method").asString("")) {
        case "Network.requestWillBeSent" -> {
          // A redirect goes on under the same id.
          answered(entry, id, params.at("/redirectResponse/status").asString(""), false)
              .ifPresent(items::add);
          sent(id, params.path("request"));
        }
        case "Network.responseReceived" -> {
          int status = params.at("/response/status").asInt(0);
          answered(entry, id, String.valueOf(status), status >= 400).ifPresent(items::add);
        }
        case "Network.loadingFailed" ->
            answered(
                    entry,
                    id,
                    params.path("errorText").asString(""),
                    !params.path("canceled").asBoolean(false))
                .ifPresent(items::add);
        default -> {}
      }
    }
    return items;
  }

  private void sent(String id, JsonNode request) {
    String url = request.path("url").asString("");
    if (url.startsWith("http")) {
      pending.put(id, request.path("method").asString("") + " " + url);
    }
    if (pending.size() > MOST_PENDING) {
      pending.remove(pending.keySet().iterator().next());
    }
  }

  private Optional<LogItem> answered(LogEntry entry, String id, String result, boolean failed) {
    return Optional.ofNullable(pending.remove(id))
        .map(
            request ->
                LogItem.of(
                    entry.millis(),
                    failed ? LogLevel.ERROR : LogLevel.INFO,
                    request + " " + result,
                    Optional.empty(),
                    LogKind.NETWORK));
  }
}

package dev.devicedrive.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Texts;
import java.util.Optional;
import okhttp3.Headers;
import org.jsoup.Jsoup;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** A whole HTTP response, of any status. */
@SuppressWarnings("ArrayRecordComponent")
public record HttpResult(int status, Headers headers, byte[] body) {
  public boolean ok() {
    return status >= 200 && status < 300;
  }

  /** The body as JSON, or empty where it is something else, such as a gateway's page. */
  public Optional<JsonNode> json() {
    return Json.parse(body);
  }

  /** Whether the body is HTML, as from a gateway or proxy that answers in a server's place. */
  public boolean isPage() {
    return start().startsWith("<") && !start().startsWith("<?xml");
  }

  /** A few words on a body that is not what was expected, for a message. */
  public String summary() {
    String start = start();
    if (start.isEmpty()) {
      return "HTTP " + status + " with no body";
    }
    if (isPage()) {
      return "HTTP %d with an HTML page, probably a gateway's or proxy's: %s"
          .formatted(status, Json.quote(Texts.shorten(Jsoup.parse(start).text(), 120)));
    }
    String words = start.startsWith("<") ? Jsoup.parse(start.replace("><", "> <")).text() : start;
    return "HTTP " + status + ": " + Json.quote(Texts.shorten(words, 200));
  }

  /** Whether the body is JSON of so many parts that its tree could fill the heap. */
  boolean hasTooManyTokens() {
    if (body.length <= Limits.JSON_TOKENS) {
      return false;
    }
    try (JsonParser parser = Json.MAPPER.createParser(body)) {
      int tokens = 0;
      while (tokens <= Limits.JSON_TOKENS && parser.nextToken() != null) {
        tokens++;
      }
      return tokens > Limits.JSON_TOKENS;
    } catch (JacksonException notJson) {
      return false;
    }
  }

  private String start() {
    return new String(body, 0, Math.min(body.length, 4000), UTF_8).strip();
  }
}

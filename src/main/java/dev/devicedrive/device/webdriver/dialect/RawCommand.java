package dev.devicedrive.device.webdriver.dialect;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A caller's own WebDriver command, which can reach nothing outside its session. */
public record RawCommand(Method method, String path, ObjectNode body) {
  /** Plain segments only: no dot segments, and no escapes for dots, slashes or percent signs. */
  private static final Pattern SEGMENT =
      Pattern.compile("(?!\\.+$)(?:[\\w.:@=+,~-]|%(?!2[eEfF5]|5[cC]|[01])\\p{XDigit}{2})++");

  /** The standard's commands. Chrome's own can read local files and start other programs. */
  private static final Set<String> SAFE_IN_A_LOCAL_BROWSER =
      Set.of(
          "actions",
          "alert",
          "back",
          "cookie",
          "element",
          "elements",
          "execute",
          "forward",
          "frame",
          "print",
          "refresh",
          "screenshot",
          "shadow",
          "source",
          "timeouts",
          "title",
          "url",
          "window");

  private static final Pattern TYPING_SCRIPT =
      Pattern.compile("\\s*mobile:\\s*(type|keys|replaceElementValue)\\s*");

  /** The methods of WebDriver. */
  public enum Method {
    GET,
    POST,
    DELETE
  }

  public RawCommand {
    path = path.startsWith("/") ? path : "/" + path;
    for (String segment : path.substring(1).split("/", -1)) {
      if (!SEGMENT.matcher(segment).matches()) {
        throw Failure.badInput(
            "The path %s is not a command below this session."
                .formatted(Json.quote(Texts.shorten(path, 120))),
            "Give plain segments, such as /execute/sync. To end the session, call control.");
      }
    }
  }

  public boolean onlyReads() {
    return method == Method.GET;
  }

  /** The text that it types, by any of the commands that can; empty for other commands. */
  public Optional<String> typedText() {
    if (method != Method.POST) {
      return Optional.empty();
    }
    if (path.endsWith("/value") || path.equals("/keys") || path.endsWith("/replace_value")) {
      return Json.text(body.path("text")).or(() -> joined(body.path("value").valueStream()));
    }
    if (path.equals("/actions")) {
      return joined(
          body.findParents("value").stream()
              .filter(action -> action.path("type").asString("").equals("keyDown"))
              .map(action -> action.path("value")));
    }
    if (TYPING_SCRIPT.matcher(body.path("script").asString("")).matches()) {
      JsonNode arguments =
          body.path("args").isArray() ? body.path("args").path(0) : body.path("args");
      return Json.text(arguments.path("text"))
          .or(
              () ->
                  joined(
                      arguments
                          .path("keys")
                          .valueStream()
                          .map(key -> key.has("key") ? key.get("key") : key)));
    }
    return Optional.empty();
  }

  private static Optional<String> joined(Stream<JsonNode> keys) {
    return Optional.of(keys.map(key -> key.asString("")).collect(Collectors.joining()))
        .filter(text -> !text.isEmpty());
  }

  /** Sends it, at most once unless it only reads, and returns the driver's value. */
  public JsonNode sendTo(Driver driver, boolean sensitive) {
    if (driver.kind().local()) {
      keepOffThisMachine(driver);
    }
    if (onlyReads()) {
      return driver.wire().get(path);
    }
    JsonNode value =
        driver.wire().send(method.name(), path, method == Method.POST ? body : null, sensitive);
    if (path.endsWith("/context")) {
      Json.text(body.path("name")).ifPresent(driver::noteContext);
    }
    return value;
  }

  private void keepOffThisMachine(Driver driver) {
    String command = path.split("/", -1)[1];
    if (path.contains("%")
        || !(SAFE_IN_A_LOCAL_BROWSER.contains(command) || path.startsWith("/se/log"))) {
      throw refusal("takes only standard WebDriver commands");
    }
    if (command.equals("url")
        && !onlyReads()
        && !body.path("url").asString("").matches("(?is)https?://.*")) {
      throw refusal("opens only http and https");
    }
    if (command.equals("element") && !onlyReads() && path.endsWith("/value")) {
      String type = path.replaceFirst("/value$", "/property/type");
      if (driver.wire().get(type).asString("").equalsIgnoreCase("file")) {
        throw refusal("does not fill file inputs");
      }
    }
  }

  private static Failure refusal(String rule) {
    return Failure.badInput(
        "Local Chrome %s, so that no file of this machine reaches a page or the model."
            .formatted(rule),
        "Serve what you need over http, and use the standard commands.");
  }
}

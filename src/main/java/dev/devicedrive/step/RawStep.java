package dev.devicedrive.step;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A caller's own WebDriver command, which can reach nothing outside its session.
 *
 * @param namesMethod false where the method follows from whether there is a body
 */
public record RawStep(Method method, boolean namesMethod, String path, ObjectNode body)
    implements Step.WithoutTarget {
  /** Plain segments only: no dot segments, and no escapes for dots, slashes or percent signs. */
  private static final Pattern SEGMENT =
      Pattern.compile("(?!\\.+$)(?:[\\w.:@=+,~-]|%(?!2[eEfF5]|5[cC]|[01])\\p{XDigit}{2})++");

  private static final Pattern TYPING_SCRIPT =
      Pattern.compile("\\s*mobile:\\s*(type|keys|replaceElementValue)\\s*");

  /** The methods of WebDriver. */
  public enum Method {
    GET,
    POST,
    DELETE
  }

  public RawStep {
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

  static RawStep parse(Fields fields) {
    return new RawStep(
        fields.choice("method", Method.class).orElse(fields.has("body") ? Method.POST : Method.GET),
        fields.text("method").isPresent(),
        fields.requiredText("path"),
        fields.object("body").orElseGet(Json::object));
  }

  @Override
  public Action action() {
    return Action.RAW;
  }

  @Override
  public Traits traits() {
    return new Traits(
        Set.of(Trait.ENTERS_TEXT), typedText().isPresent() ? List.of("body") : List.of());
  }

  @Override
  public void accept(StepVisitor visitor) {
    visitor.visit(this);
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
}

package dev.devicedrive.screen.web;

import static dev.devicedrive.screen.web.PageScriptResult.flag;
import static dev.devicedrive.screen.web.PageScriptResult.number;
import static dev.devicedrive.screen.web.PageScriptResult.text;

import dev.devicedrive.screen.Point;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Parses what the page script says about touching an item. A page can tamper with any of it. */
final class AimJson {
  private static final Map<String, String> COVERS =
      Map.of("dialog", "a dialog", "bar", "a bar", "overlay", "an overlay");

  private AimJson() {}

  /** {@code count} is the number of items, which bounds each index. */
  static Aim parse(JsonNode item, int count) {
    JsonNode cover = item.path("cover");
    return new Aim(
        COVERS.getOrDefault(text(cover.path("kind")), ""),
        index(cover.path("item"), count),
        index(item.path("rival"), count),
        flag(item, "unsure"),
        item.path("parts")
            .valueStream()
            .map(part -> new Aim.Part(text(part.path("text")), point(part.path("touch"))))
            .toList(),
        chooser(item.path("chooser")),
        flag(item, "option"));
  }

  static Optional<Point> point(JsonNode pair) {
    return pair.isArray()
        ? Optional.of(new Point(number(pair.path(0)), number(pair.path(1))))
        : Optional.empty();
  }

  private static Optional<Chooser> chooser(JsonNode json) {
    List<String> options = json.path("options").valueStream().map(PageScriptResult::text).toList();
    return switch (text(json.path("kind"))) {
      case "opener" -> Optional.of(new Chooser.Opener(options));
      case "number" -> Optional.of(new Chooser.NumberField());
      case "wheel" ->
          Optional.of(
              new Chooser.Wheel(
                  options,
                  number(json.path("index")),
                  Math.max(1, number(json.path("rowHeight"))),
                  flag(json, "scrolls")));
      case "track" ->
          Optional.of(
              new Chooser.Track(
                  decimal(json.path("min")),
                  decimal(json.path("max")),
                  json.has("value") ? decimal(json.path("value")) : Double.NaN,
                  decimal(json.path("step")),
                  json.path("ends").valueStream().flatMap(end -> point(end).stream()).toList()));
      default -> Optional.empty();
    };
  }

  private static double decimal(JsonNode node) {
    double value = node.asDouble(0);
    return Double.isFinite(value) ? value : 0;
  }

  private static int index(JsonNode node, int count) {
    return node.isInt() && node.intValue() >= 0 && node.intValue() < count ? node.intValue() : -1;
  }
}

package dev.devicedrive.testing;

import dev.devicedrive.core.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A row of {@code text-cases.json}, the table that the server and both exports must agree with.
 *
 * @param use {@code target}, {@code near} or {@code expect}
 * @param labels what the screen shows: buttons, rows with a Pick button, or texts
 * @param finds which label is found, counted from 1; 0 for none
 */
public record TextCase(String use, String asked, List<String> labels, int finds) {
  public static final List<TextCase> ALL =
      List.of(
          Json.MAPPER.readValue(
              TextCase.class.getResourceAsStream("text-cases.json"), TextCase[].class));

  /** The steps of all cases. A case's URL is the prefix and its index. */
  public static List<Map<String, String>> allSteps(String urlPrefix) {
    return ALL.stream().flatMap(each -> each.steps(urlPrefix).stream()).toList();
  }

  /** A page for each case, at a slash and its index. */
  public static StaticSite site() {
    return StaticSite.ofPages(
        ALL.stream().collect(Collectors.toMap(each -> "/" + ALL.indexOf(each), TextCase::html)));
  }

  /** Steps that pass only if the case holds. A tap makes the screen say what was picked. */
  public List<Map<String, String>> steps(String urlPrefix) {
    Map<String, String> step =
        new HashMap<>(
            switch (use) {
              case "target" -> Map.of("target", asked);
              case "near" -> Map.of("target", "Pick", "near", asked);
              default -> Map.of("text", asked);
            });
    boolean taps = finds > 0 && !use.equals("expect");
    step.put("action", taps ? "tap" : "expect");
    if (finds == 0) {
      step.put("state", "gone");
    }
    return List.of(
        Map.of("action", "openUrl", "text", urlPrefix + ALL.indexOf(this)),
        step,
        Map.of("action", "expect", "target", status(taps ? finds : 0)));
  }

  String status(int picked) {
    return "Screen%dChoice%d".formatted(ALL.indexOf(this), picked);
  }

  static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }

  private String html() {
    StringBuilder page =
        new StringBuilder("<!doctype html><meta name=viewport content='width=device-width'><ul>");
    for (int row = 1; row <= labels.size(); row++) {
      String label = escaped(labels.get(row - 1));
      String button = "<button onclick=\"out.textContent = '" + status(row) + "'\">";
      page.append("<li>")
          .append(
              switch (use) {
                case "target" -> button + label + "</button>";
                case "near" -> "<span>" + label + "</span> " + button + "Pick</button>";
                default -> label;
              })
          .append("</li>\n");
    }
    return page + "</ul><p id=out>" + status(0) + "</p>";
  }
}

package dev.devicedrive.golden;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import tools.jackson.databind.node.ObjectNode;

/** Every file of a workspace's {@code .kobiton} folder, as one text. */
final class StoredFiles {
  private static final Pattern NAME_ONLY = Pattern.compile(".*\\.(png|xml|lock|schema\\.json)");
  private static final int LONG_VALUE = 200;

  private final Placeholders placeholders;
  private final Map<String, String> firstSeenIn = new HashMap<>();

  StoredFiles(Placeholders placeholders) {
    this.placeholders = placeholders;
  }

  String describe(Path folder) throws IOException {
    Map<String, Path> byName = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> byName.put(placeholders.hide(folder.relativize(file).toString()), file));
    }
    StringBuilder text = new StringBuilder();
    String heading = "";
    for (Map.Entry<String, Path> file : byName.entrySet()) {
      String name = file.getKey();
      String parent = name.substring(0, name.lastIndexOf('/') + 1);
      if (!parent.equals(heading)) {
        heading = parent;
        text.append("\n# ").append(heading).append('\n');
      }
      text.append(name.substring(parent.length())).append('\n');
      text.append(placeholders.hide(content(name, file.getValue())).indent(2));
    }
    return text.toString();
  }

  private String content(String name, Path file) throws IOException {
    if (NAME_ONLY.matcher(name).matches()) {
      return "";
    }
    String text = Files.readString(file);
    if (name.endsWith(".html")) {
      return visibleText(text);
    }
    return name.contains("/iter-") ? oneLine(name, text) : text;
  }

  /** An iteration's file on one line, with a long value that came before replaced by its place. */
  private String oneLine(String name, String text) {
    ObjectNode json = (ObjectNode) Json.MAPPER.readTree(text);
    for (String field : List.copyOf(json.propertyNames())) {
      String value = json.get(field).toString();
      String first = value.length() < LONG_VALUE ? null : firstSeenIn.putIfAbsent(value, name);
      if (first != null) {
        json.put(field, "as in " + first);
      }
    }
    return json.toString();
  }

  /** One line for each fact, card, row and paragraph; the enlarged pictures start hidden. */
  private static String visibleText(String html) {
    Document page = Jsoup.parse(html);
    page.select("[popover]").remove();
    page.select("dt, dd, span, small, strong").after(" ");
    for (Element line :
        page.select(
            "h1, h2, header > p, dl > div, tr, summary, li, main > p, section > p, footer > p")) {
      line.after("¶");
    }
    return page.title() + "\n" + page.body().text().replaceAll(" ?(¶ ?)+", "\n");
  }
}

package dev.devicedrive.golden;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Replaces what is random or belongs to this machine. An id keeps one numbered placeholder, such as
 * {@code <uuid-2>}, so the text still shows which ids are the same.
 */
final class Placeholders {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern RUN = Pattern.compile("(?<=\\b\\d{8}-\\d{6}-)\\p{XDigit}{8}\\b");
  private static final Pattern CLOUD_ID = Pattern.compile("(?:(?<=:v)|(?<![\\w.]))[1-9]\\d{11}\\b");

  private final Path scratch;
  private final Map<String, String> byValue = new LinkedHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  Placeholders(Path scratch) {
    this.scratch = scratch;
  }

  String hide(String text) {
    String plain =
        text.replace(scratch.toString(), "<scratch>")
            .replaceAll("127\\.0\\.0\\.1:\\d+", "127.0.0.1:<port>")
            .replaceAll("\\bstart-\\p{XDigit}{8}\\b", "start-<random>")
            .replaceAll("(?<=-)\\p{XDigit}{8}(?=\\.json)", "<random>")
            .replaceAll("(\"(account|generation|jdkVersion)\": ?\")[^\"]+", "$1<$2>")
            .replaceAll("(\"accounts\": \\{\\s*\")\\p{XDigit}+", "$1<account>")
            // The size of a PNG depends on the JDK's compression.
            .replaceAll("(\"pngBytes\": ?)[1-9]\\d*", "$1<bytes>");
    return number("id", CLOUD_ID, number("run", RUN, number("uuid", UUID_TEXT, plain)));
  }

  /** Puts the ids back, so that a call can name what an earlier reply gave. */
  String reveal(String text) {
    String revealed = text;
    for (Map.Entry<String, String> id : byValue.entrySet()) {
      revealed = revealed.replace(id.getValue(), id.getKey());
    }
    return revealed;
  }

  private String number(String kind, Pattern ids, String text) {
    return ids.matcher(text)
        .replaceAll(
            id ->
                byValue.computeIfAbsent(
                    id.group(),
                    unused -> "<%s-%d>".formatted(kind, counts.merge(kind, 1, Integer::sum))));
  }
}

package dev.devicedrive.insight.inspect;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code simctl listapps}, which prints an old-style property list with one field a line. */
final class SimctlApps {
  /** An app's own fields are indented by eight spaces, and its closing brace by four. */
  private static final Pattern ENTRY = Pattern.compile("(?m)^ {4}};");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:U(\\p{XDigit}{4})|(.))");

  record App(String id, String name, boolean user) {}

  private SimctlApps() {}

  static List<App> parse(String output) {
    return ENTRY
        .splitAsStream(output)
        .map(
            entry ->
                new App(
                    field(entry, "CFBundleIdentifier").orElse(""),
                    field(entry, "CFBundleDisplayName")
                        .or(() -> field(entry, "CFBundleName"))
                        .orElse(""),
                    field(entry, "ApplicationType").filter("User"::equals).isPresent()))
        .filter(app -> !app.id().isEmpty())
        .toList();
  }

  private static Optional<String> field(String entry, String name) {
    return Pattern.compile("(?m)^ {8}" + name + " = (\"?)(.*)\\1;$")
        .matcher(entry)
        .results()
        .findFirst()
        .map(value -> ESCAPE.matcher(value.group(2)).replaceAll(SimctlApps::unescaped));
  }

  private static String unescaped(MatchResult escape) {
    return Matcher.quoteReplacement(
        escape.group(1) == null
            ? escape.group(2)
            : Character.toString(Integer.parseInt(escape.group(1), 16)));
  }
}

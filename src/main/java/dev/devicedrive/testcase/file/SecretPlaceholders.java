package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** How a test names the secrets that it does not hold. */
public final class SecretPlaceholders {
  /**
   * Stands for a credential in a test's start or in a URL to open; its group is the secret's name.
   */
  public static final Pattern PLACEHOLDER =
      Pattern.compile("\\$\\{" + Settings.SECRET_PREFIX + "(\\w+)}");

  private SecretPlaceholders() {}

  public static String placeholder(String name) {
    return "${" + Settings.SECRET_PREFIX + name + "}";
  }

  /** The value as a live step would find it: by the name as written, else in capitals. */
  public static Optional<String> value(String name, Map<String, String> secrets) {
    return Optional.ofNullable(
        secrets.getOrDefault(name, secrets.get(name.toUpperCase(Locale.ROOT))));
  }

  /** A copy with the secrets in place of their placeholders. All of them must be set. */
  public static ObjectNode fill(ObjectNode json, Map<String, String> secrets) {
    String filled =
        PLACEHOLDER
            .matcher(Json.compact(json))
            .replaceAll(
                match -> {
                  String quoted = Json.quote(value(match.group(1), secrets).orElseThrow());
                  return Matcher.quoteReplacement(quoted.substring(1, quoted.length() - 1));
                });
    return Json.MAPPER.readTree(filled).asObject();
  }

  static String fill(String text, Map<String, String> secrets) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            match -> Matcher.quoteReplacement(value(match.group(1), secrets).orElseThrow()));
  }

  static List<String> namedIn(String text) {
    return PLACEHOLDER.matcher(text).results().map(name -> name.group(1)).toList();
  }
}

package dev.devicedrive.core.store;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides secrets in stored text and leaves its structure alone, since a secret may be a word such as
 * "password" or a number such as 1080.
 */
final class StoredTextRedaction {
  private static final Pattern TAG_OR_TEXT =
      Pattern.compile("(</?[A-Za-z_][^<>\"']*+(?:(?:\"[^\"]*+\"|'[^']*+')[^<>\"']*+)*+>)|<?[^<]*+");
  private static final Pattern ATTRIBUTE = Pattern.compile("([^\\s=\"']++)=(\"[^\"]*+\"|'[^']*+')");
  private static final Pattern AFTER_THE_TIME = Pattern.compile("(?m) .*$");
  private static final Set<String> STRUCTURE =
      Set.of("bounds", "x", "y", "width", "height", "index", "class", "type");

  private StoredTextRedaction() {}

  /** The text as it should be stored under this file name. */
  static String of(String name, String text, Redactor redactor) {
    String hidden = redactor.apply(text);
    if (hidden.equals(text)) {
      return text;
    }
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "json" -> Json.parse(text).map(redactor::apply).map(Json::pretty).orElse(hidden);
      case "log" -> replace(AFTER_THE_TIME, text, line -> redactor.apply(line.group()));
      case "xml" ->
          replace(
              TAG_OR_TEXT,
              text,
              part ->
                  part.group(1) == null
                      ? redactor.apply(part.group())
                      : tag(part.group(), redactor));
      default -> hidden;
    };
  }

  private static String tag(String tag, Redactor redactor) {
    return replace(
        ATTRIBUTE,
        tag,
        attribute ->
            STRUCTURE.contains(attribute.group(1))
                ? attribute.group()
                : attribute.group(1) + "=" + redactor.apply(attribute.group(2)));
  }

  private static String replace(
      Pattern pattern, String text, Function<MatchResult, String> change) {
    return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(change.apply(match)));
  }
}

package dev.devicedrive.session.log;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.core.redact.UrlTokens;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes a log's text fit to keep: without secrets, credentials or control characters, and short.
 */
public record LogMasking(Redactor redactor) {
  private static final int LONGEST_LINE = 1000;
  private static final int LONGEST_ENTRY = 8000;
  private static final int SUMMARY_LINES = 3;
  private static final int LONGEST_SUMMARY = 300;

  private static final Pattern CONTROL =
      Pattern.compile("\\e\\[[\\d;]*m|[\\p{Cntrl}\\u0085\\u2028\\u2029&&[^\n\t]]");
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)((?:authorization|cookie)s?\\\\?[\"']?\\h*[:=]\\h*).+|(\\bbearer\\h+)[\\w.~+/=-]{8,}");

  /** A name and what leads to its value, as in JSON, a query, a header or an object's text. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w-])([\\w-]{2,40}+)(\\\\*+[\"']?\\h*+(?:=>?|:)\\h*+)");

  private static final Pattern VALUE =
      Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|\\\\\".*?\\\\\"|'[^'\\n]*+'|[^\\s&,;]++");

  /** What follows a colon in a sentence, as in "Bad password: too short". */
  private static final Pattern WORD_OR_SIGN =
      Pattern.compile("\\p{L}\\p{Ll}{0,14}[.:]?|\\p{Punct}{1,3}");

  private static final Pattern LOGCAT_LEVEL = Pattern.compile("\\d [VDIWEFA] ");

  /** An entry of a log, which may have many lines. */
  public RedactedText entry(String text) {
    return redactor.compose(
        hide -> {
          // The cuts come last, since half a secret would not be recognised.
          String lines =
              masked(text, hide)
                  .lines()
                  .map(line -> Texts.shorten(line, LONGEST_LINE))
                  .collect(Collectors.joining("\n"));
          return Texts.shorten(lines, LONGEST_ENTRY);
        });
  }

  /** The first lines of a problem. */
  RedactedText summary(String text) {
    return redactor.compose(
        hide ->
            Texts.shorten(
                masked(text, hide)
                    .lines()
                    .map(String::strip)
                    .limit(SUMMARY_LINES)
                    .collect(Collectors.joining("\n")),
                LONGEST_SUMMARY));
  }

  private static String masked(String text, UnaryOperator<String> hide) {
    String plain =
        hide.apply(CONTROL.matcher(Texts.shorten(text, 4 * LONGEST_ENTRY)).replaceAll(""));
    String withoutHeaders =
        HEADER.matcher(UrlTokens.maskOfPage(plain)).replaceAll("$1$2" + Redactor.MASK);
    return withoutCredentials(withoutHeaders);
  }

  /** Any other value is searched too, since it may hold fields of its own. */
  private static String withoutCredentials(String text) {
    StringBuilder masked = new StringBuilder();
    Matcher name = NAME.matcher(text);
    Matcher value = VALUE.matcher(text);
    int copied = 0;
    while (name.find()) {
      if (name.start() >= copied
          && isCredential(name.group(1))
          && value.region(name.end(), text.length()).lookingAt()
          && !isSentence(text, name, value.group())) {
        masked.append(text, copied, name.end()).append(Redactor.MASK);
        copied = value.end();
      }
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** Whether a colon follows a word of a sentence, a place, a tag or an error, and not a field. */
  private static boolean isSentence(String text, MatchResult name, String value) {
    boolean inObject =
        text.startsWith("{", name.start() - 1)
            || text.startsWith("{ ", name.start() - 2)
            || text.startsWith(", ", name.start() - 2);
    boolean inPath =
        text.startsWith("/", name.start() - 1) || text.startsWith(".", name.start() - 1);
    boolean isLogcatTag =
        LOGCAT_LEVEL.matcher(text).region(Math.max(0, name.start() - 4), name.start()).matches();
    boolean isWord =
        !inObject
            && !name.group(1).matches(".*[_-].*")
            && !name.group(2).endsWith(":")
            && WORD_OR_SIGN.matcher(value).matches();
    return name.group(2).strip().equals(":")
        && (inPath || isLogcatTag || isWord || name.group(1).matches(".*(Error|Exception)"));
  }

  /** In a log, a plain {@code key} is that of a map or a keyboard. */
  private static boolean isCredential(String name) {
    return CredentialNames.isCredential(name) && !name.equalsIgnoreCase("key");
  }
}

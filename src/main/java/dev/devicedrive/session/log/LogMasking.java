package dev.devicedrive.session.log;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.core.redact.UrlTokens;
import java.util.function.UnaryOperator;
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
  private static final Pattern FIELD =
      Pattern.compile(
          "(?<![\\w-])(([\\w-]{2,40})\\\\?[\"']?\\h*(?:=|:(?=\\h*\\\\?[\"'])|(?<=-[Kk]ey|-[Tt]oken):)\\h*)(\"[^\"\n]*\"|'[^'\n]*'|[^\\s&,;]+)");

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
    return FIELD
        .matcher(withoutHeaders)
        .replaceAll(field -> isCredential(field.group(2)) ? "$1" + Redactor.MASK : "$0");
  }

  /** In a log, a plain {@code key} is that of a map or a keyboard. */
  private static boolean isCredential(String name) {
    return CredentialNames.isCredential(name) && !name.equalsIgnoreCase("key");
  }
}

package dev.devicedrive.insight.triage;

import dev.devicedrive.core.Texts;
import dev.devicedrive.device.kobiton.sessions.LogText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads commands out of the WebDriver server's log. An app can write anything into the device's
 * log, and into bodies that the server's log repeats, so only the server's files are read, and only
 * lines that begin as the server's own entry for a request or a reply.
 */
final class ServerLog {

  private static final String START =
      "[\\d:.TZ -]{0,32}(?:\\[[\\da-f]{8}\\])?(?:\\[debug\\] )?(?:\\[HTTP\\] )?";
  private static final String ROUTE = "(GET|POST|DELETE) (/\\S*+)";
  private static final Pattern REQUEST = Pattern.compile(START + "--> " + ROUTE);
  private static final Pattern STATUS = Pattern.compile(START + "<-- " + ROUTE + " (\\d{3})\\b");
  private static final Pattern ERROR = Pattern.compile(START + "<-- ([a-z ]{5,30}): (.*)");

  private ServerLog() {}

  static List<Attempt> attempts(LogText log) {
    List<Attempt> attempts = new ArrayList<>();
    log.files()
        .forEach(
            (name, text) -> {
              if (LogText.isServersFile(name)) {
                attempts.addAll(attempts(Texts.shorten(name, 80), text, log.cut()));
              }
            });
    return attempts;
  }

  /** A command, with its path as it is below the session. */
  static Attempt command(String source, String method, String path, String error, String message) {
    String below = path.replaceFirst("^.*?/session/[^/]+", "");
    boolean acts = method.equalsIgnoreCase("POST") && !below.matches(".*/(session|log|execute.*)");
    return new Attempt(source, (method + " " + below).strip(), below, acts, error, message);
  }

  private static List<Attempt> attempts(String name, String text, boolean cut) {
    List<Attempt> attempts = new ArrayList<>();
    String[] lines = text.split("\r?\n", -1);
    boolean awaitingReply = false;
    for (int i = 0; i < lines.length; i++) {
      String source =
          cut
              ? "%s, line %d from its end".formatted(name, lines.length - i)
              : "%s, line %d".formatted(name, i + 1);
      Matcher request = REQUEST.matcher(lines[i]);
      Matcher status = STATUS.matcher(lines[i]);
      Matcher error = ERROR.matcher(lines[i]);
      if (request.lookingAt()) {
        attempts.add(command(source, request.group(1), request.group(2), "", ""));
        awaitingReply = true;
      } else if (awaitingReply && status.lookingAt()) {
        String code = status.group(3).compareTo("400") < 0 ? "" : "HTTP " + status.group(3);
        attempts.set(
            attempts.size() - 1, command(source, status.group(1), status.group(2), code, ""));
        awaitingReply = false;
      } else if (awaitingReply && error.lookingAt()) {
        Attempt asked = attempts.remove(attempts.size() - 1);
        attempts.add(
            new Attempt(
                source, asked.what(), asked.path(), asked.acts(), error.group(1), error.group(2)));
        awaitingReply = false;
      }
    }
    return attempts;
  }
}

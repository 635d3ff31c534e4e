package dev.devicedrive.insight.triage;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.sessions.CloudArtifacts;
import dev.devicedrive.device.kobiton.sessions.CloudPage;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import dev.devicedrive.device.kobiton.sessions.CloudSessions.Command;
import dev.devicedrive.insight.history.SourceErrors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the cloud recorded of a session's WebDriver commands.
 *
 * @param commands empty unless the whole list could be read and understood
 * @param logged the commands in the server's log
 */
record CloudTrace(Optional<List<Attempt>> commands, List<Attempt> logged) {
  static final CloudTrace NONE = new CloudTrace(Optional.empty(), List.of());

  private static final int MOST_COMMANDS = 1000;

  static CloudTrace of(CloudSessions cloud, CloudArtifacts links, SourceErrors errors) {
    return new CloudTrace(
        errors.reading(
            "commands",
            () -> Optional.of(attempts(cloud.commands(links.session().id(), 0, MOST_COMMANDS)))),
        errors.reading("log", () -> cloud.log(links)).map(ServerLog::attempts).orElse(List.of()));
  }

  /**
   * The commands, or the server's log only if they are missing, since an app's text can imitate a
   * log line but not a command.
   */
  List<Attempt> attempts() {
    return commands.filter(all -> !all.isEmpty()).orElse(logged);
  }

  /** The log's last line about the same failure, which tells a person where to start reading. */
  Optional<Evidence> inLog(Attempt command) {
    return logged.stream()
        .filter(line -> line.failed() && line.what().equals(command.what()))
        .reduce((earlier, later) -> later)
        .filter(line -> !line.equals(command))
        .map(Attempt::evidence);
  }

  private static List<Attempt> attempts(CloudPage<Command> slice) {
    List<Attempt> attempts = new ArrayList<>();
    Set<String> worksLater = new HashSet<>();
    for (int i = slice.items().size(); i > 0; i--) {
      LenientJson data = new LenientJson(slice.items().get(i - 1).data());
      attempt(i, data)
          .ifPresent(
              attempt -> {
                // A wait repeats one request until it succeeds, so the earlier tries are not
                // failures.
                String request = attempt.what() + data.at("body", "requestBody").json();
                if (!attempt.failed()) {
                  worksLater.add(request);
                }
                if (!attempt.failed() || !worksLater.contains(request)) {
                  attempts.add(0, attempt);
                }
              });
    }
    if (slice.more() || (attempts.isEmpty() && !slice.items().isEmpty())) {
      throw new Failure(
          slice.more() ? ErrorCode.LIMIT_EXCEEDED : ErrorCode.UNSUPPORTED,
          slice.more()
              ? "The session has more commands than triage reads, so they were left out."
              : "The session's commands are in a form that triage cannot read.",
          "Read them in the session's explorer.");
    }
    return attempts;
  }

  /**
   * Reads one command, whose format is not documented. Errors are never looked for in a request's
   * body or a successful reply's value.
   */
  private static Optional<Attempt> attempt(int number, LenientJson data) {
    LenientJson answer = data.inside("response");
    String method = data.text("method").orElse("");
    long status = answer.number("statusCode", "status").orElse(0L);
    LenientJson fault = status >= 400 ? answer.inside("value") : answer;
    String error = fault.text("error").orElse(status >= 400 ? "HTTP " + status : "");
    return data.text("path", "url")
        .map(
            path ->
                ServerLog.command(
                    "command " + number, method, path, error, fault.text("message").orElse("")));
  }
}

package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The test cases in the cloud, and turning a finished session into one. */
public final class CloudTestCases {
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Twice the longest time by which a record is known to have trailed its session's end. */
  private static final Duration RECORD_WAIT = Duration.ofMinutes(2);

  private static final Set<String> NOT_CLEAN = Set.of("TERMINATED", "TIMEOUT", "ERROR");

  private final Cloud cloud;

  /**
   * A test case that the cloud has saved.
   *
   * @param testCaseId null where the cloud's reply did not show it
   * @param warning why the test case still has its session's name, if it does
   */
  public record Saved(@Nullable String testCaseId, @Nullable String warning) {}

  public CloudTestCases(Cloud cloud) {
    this.cloud = cloud;
  }

  /** Waits until the session is complete, saves it at most once, then names the case. */
  public Saved save(long kobitonSessionId, String name, String intent, Progress progress) {
    awaitComplete(kobitonSessionId, progress);
    LenientJson reply =
        cloud.hosted().change("saveTestCase", intent, Map.of("sessionId", kobitonSessionId));
    Optional<String> id = idIn(reply);
    if (id.isEmpty()) {
      return new Saved(null, "Kobiton gave no id for the case, so it keeps its session's name.");
    }
    try {
      List<Map<String, String>> rename = List.of(Map.of("action", "update_info", "name", name));
      cloud
          .hosted()
          .change(
              "updateTestCase", intent, Map.of("testCaseId", id.get(), "modifications", rename));
      return new Saved(id.get(), null);
    } catch (Failure failure) {
      return new Saved(id.get(), "The case may keep its session's name. " + failure.getMessage());
    }
  }

  /** One page as Kobiton gives it. {@code filter} holds its own arguments. */
  public LenientJson list(Map<String, Object> filter, String intent) {
    return cloud.hosted().read("listTestCases", intent, filter);
  }

  /** A test case with its steps and its app, as Kobiton gives it. */
  public LenientJson get(String id, Optional<Long> version, String intent) {
    Map<String, Object> arguments = new HashMap<>(Map.of("testCaseId", id, "includeAppData", true));
    version.ifPresent(number -> arguments.put("version", number));
    return cloud.hosted().read("getTestCase", intent, arguments);
  }

  private void awaitComplete(long id, Progress progress) {
    Deadline deadline = Deadline.after(cloud.time(), RECORD_WAIT);
    while (isStillRunning(id)) {
      if (deadline.passed()) {
        throw new Failure(
            ErrorCode.TIMEOUT,
            "Kobiton still calls the session running after %d s, and converts only a complete one."
                .formatted(RECORD_WAIT.toSeconds()),
            "Call saveTestCase again in a minute, with overwrite.");
      }
      Duration waited = RECORD_WAIT.minus(deadline.left());
      progress.report(
          "Waiting for Kobiton to complete the session (%d s)".formatted(waited.toSeconds()));
      deadline.pause(cloud.delays().pauseAfter(waited));
    }
  }

  /**
   * Throws for a session that can never convert. If its record cannot be read, the save will tell.
   */
  private boolean isStillRunning(long id) {
    CloudSession session;
    try {
      session = new CloudSessions(cloud).get(id);
    } catch (Failure unreadable) {
      return false;
    }
    if (NOT_CLEAN.contains(session.state())) {
      throw Failure.unsupported(
          "Kobiton has the session as %s, and converts only one that ended cleanly."
              .formatted(session.state()),
          "Replay the local file with runTestCase, or drive the flow again and end it with control.");
    }
    return session.running() || session.lagging();
  }

  private static Optional<String> idIn(LenientJson reply) {
    LenientJson body = reply.inside("data", "result");
    return body.text("testCaseId")
        .or(() -> body.inside("testCase").text("id"))
        .or(
            () ->
                UUID.matcher(reply.json().toString())
                    .results()
                    .map(MatchResult::group)
                    .findFirst());
  }
}

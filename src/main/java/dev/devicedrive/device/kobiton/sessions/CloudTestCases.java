package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a finished session into a test case in the cloud. */
public final class CloudTestCases {
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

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

  /** Saves at most once, then names the case. Only a session that ended cleanly converts. */
  public Saved save(long kobitonSessionId, String name, String intent) {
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

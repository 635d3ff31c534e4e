package dev.devicedrive.testcase.save;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.kobiton.CloudSelector;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.sessions.CloudTestCases;
import dev.devicedrive.device.provider.KobitonSource;
import dev.devicedrive.device.provider.SessionHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Saves a session as a test case in Kobiton. Failures are returned in the reply, never thrown. */
record CloudCopy(
    CloudSelector clouds, SessionRecord record, SessionHandle handle, Progress progress) {

  /** {@code unrecorded} are the numbers of the steps that Kobiton did not record. */
  ObjectNode save(String name, List<Integer> unrecorded) {
    try {
      Long number = record.kobitonSessionId();
      if (number == null) {
        return refused("The session was not on Kobiton.");
      }
      return obstacle().map(CloudCopy::refused).orElseGet(() -> convert(number, name, unrecorded));
    } catch (Failure failure) {
      boolean inDoubt = failure.code() == ErrorCode.OUTCOME_UNKNOWN;
      ObjectNode json = inDoubt ? Json.object() : Json.object().put("saved", false);
      return json.put("error", failure.code().name())
          .put("message", failure.getMessage())
          .put(
              "next",
              inDoubt
                  ? "Look in Kobiton's portal before you save again: the case may exist."
                  : failure.next());
    }
  }

  private Optional<String> obstacle() {
    if (KobitonSource.isBasicAppium(handle.requested())) {
      return Optional.of(
          "Kobiton never converts a session with kobiton:runtime appium. For its copy, drive the flow again without that capability.");
    }
    SessionRecord.End end = record.end();
    if (end == null) {
      return Optional.of(
          "Kobiton converts only a session that has ended. End it with control done, then call saveTestCase again.");
    }
    if (end.outcome() == SessionRecord.Outcome.TERMINATED) {
      return Optional.of(
          "The session was terminated, and Kobiton converts only one that ended cleanly.");
    }
    if (end.outcome() != SessionRecord.Outcome.GONE && !end.deleted()) {
      return Optional.of(
          "The session's end is unconfirmed. Call control with its sessionId, then saveTestCase again.");
    }
    return end.outcome() == SessionRecord.Outcome.GONE
        ? Optional.of("The session was lost, and Kobiton converts only one that ended cleanly.")
        : Optional.empty();
  }

  private ObjectNode convert(long number, String name, List<Integer> unrecorded) {
    Optional<KobitonProvider> cloud =
        clouds.named(record.provider()).filter(provider -> provider.isOfThisAccount(handle));
    if (cloud.isEmpty()) {
      return refused("The session was on another account, or on a sandbox that has ended.");
    }
    String intent = record.intent().isBlank() ? "Save the session as a test case" : record.intent();
    CloudTestCases.Saved saved = cloud.get().testCases().save(number, name, intent, progress);
    List<String> warnings = new ArrayList<>();
    Optional.ofNullable(saved.warning()).ifPresent(warnings::add);
    if (!unrecorded.isEmpty()) {
      warnings.add(
          "Kobiton did not record step %s, so its copy is incomplete and may not replay; the local file is whole."
              .formatted(unrecorded.stream().map(String::valueOf).collect(joining(", "))));
    }
    ObjectNode json = Json.object().put("saved", true).put("testCaseId", saved.testCaseId());
    return json.put("warning", warnings.isEmpty() ? null : String.join(" ", warnings))
        .removeNulls();
  }

  private static ObjectNode refused(String why) {
    return Json.object().put("saved", false).put("message", why);
  }
}

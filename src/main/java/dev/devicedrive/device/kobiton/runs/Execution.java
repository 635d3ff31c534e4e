package dev.devicedrive.device.kobiton.runs;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.api.LenientJson;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One test case on one device in a run, as Kobiton's reply has it. */
record Execution(LenientJson row) {
  /** In the order in which a reader wants them. */
  enum Result {
    FAILED,
    BLOCKED,
    TERMINATED,
    UNKNOWN,
    RUNNING,
    QUEUED,
    PASSED
  }

  private static final Set<String> QUEUED = Set.of("NEW", "SCHEDULED");
  private static final Set<String> RUNNING =
      Set.of(
          "RUNNING",
          "UPLOADING_IMAGE",
          "NETWORK_PAYLOAD_SCANNING",
          "BLOCKED_RESUMING",
          "TERMINATING");

  /** Whether this is one of the statuses that are known to come before the end. */
  static boolean isUnderWay(String status) {
    return QUEUED.contains(status) || RUNNING.contains(status);
  }

  static String statusOf(LenientJson row) {
    return row.text("status").orElse("").toUpperCase(Locale.ROOT);
  }

  boolean isOver() {
    return statusOf(row).equals("COMPLETED");
  }

  /** {@code COMPLETED} only says that it is over. It has passed if no failure is named. */
  Result result() {
    String status = statusOf(row);
    if (isUnderWay(status)) {
      return QUEUED.contains(status) ? Result.QUEUED : Result.RUNNING;
    }
    if (!isOver()) {
      return status.equals("BLOCKED_WAITING") ? Result.BLOCKED : Result.UNKNOWN;
    }
    String failure = row.text("failureType").orElse("").toUpperCase(Locale.ROOT);
    if (failure.startsWith("TERMINATED_BY")) {
      return Result.TERMINATED;
    }
    boolean clean = failure.equals("NONE") || (isBlank("failureType") && isBlank("executionError"));
    return clean ? Result.PASSED : Result.FAILED;
  }

  /** The result, then each of Kobiton's fields, then the links that they lead to. */
  ObjectNode toJson(Account account) {
    ObjectNode json = Json.object().put("result", Spelling.snake(result()));
    row.json()
        .forEachEntry(
            (name, value) -> json.set(name.equals("result") ? "kobitonResult" : name, value));
    row.number("executionSessionId")
        .ifPresent(id -> json.put("explorerUrl", account.explorerUrl(id)));
    if (result() == Result.BLOCKED) {
      json.put("liveViewUrl", account.liveViewUrl(row.number("assignedDeviceId")));
    }
    return json;
  }

  private boolean isBlank(String field) {
    JsonNode value = row.at(field).json();
    return value.isEmpty() && value.asString("").isEmpty();
  }
}

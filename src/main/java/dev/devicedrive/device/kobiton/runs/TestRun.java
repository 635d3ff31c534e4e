package dev.devicedrive.device.kobiton.runs;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.runs.Execution.Result;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A run as Kobiton reported it at one moment. */
final class TestRun {
  private final String id;
  private final LenientJson reply;
  private final LenientJson body;
  private final List<Execution> executions;

  TestRun(String id, LenientJson reply) {
    this.id = id;
    this.reply = reply;
    this.body = reply.inside("data", "result").inside("testRun");
    this.executions =
        listed().rows().orElse(List.of()).stream()
            .map(Execution::new)
            .sorted(Comparator.comparing(Execution::result))
            .toList();
  }

  /** A run that lists no execution has not been scheduled yet, unless its own status is an end. */
  boolean isOver() {
    String own = Execution.statusOf(body);
    if (executions.isEmpty()) {
      return listed().rows().isPresent() && (own.equals("COMPLETED") || ownFailure().isPresent());
    }
    return executions.stream().allMatch(Execution::isOver) && !Execution.isUnderWay(own);
  }

  /** Whether an execution waits for a person, so that more waiting will not end it. */
  boolean isBlocked() {
    return has(Result.BLOCKED);
  }

  String progress() {
    return "%d of %d executions are over"
        .formatted(executions.stream().filter(Execution::isOver).count(), executions.size());
  }

  /** The verdict and the failures come first, since a long reply is cut at its end. */
  ObjectNode toJson(Cloud cloud) {
    ObjectNode json = Json.object().put("testRunId", id).put("status", Spelling.snake(status()));
    ObjectNode counts = json.putObject("counts");
    ArrayNode rows = json.putArray("executions");
    for (Execution execution : executions) {
      String result = Spelling.snake(execution.result());
      counts.put(result, counts.path(result).asInt(0) + 1);
      rows.add(execution.toJson(cloud.account()));
    }
    json.put("hint", hint()).removeNulls();
    json.set("kobiton", otherFields());
    return Simulated.mark(json, cloud.simulates(reply));
  }

  private Result status() {
    if (isOver()) {
      return executions.stream()
          .map(Execution::result)
          .filter(result -> result != Result.PASSED)
          .findFirst()
          .or(this::ownFailure)
          .orElse(executions.isEmpty() ? Result.UNKNOWN : Result.PASSED);
    }
    if (isBlocked()) {
      return Result.BLOCKED;
    }
    if (has(Result.UNKNOWN) || listed().rows().isEmpty()) {
      return Result.UNKNOWN;
    }
    return executions.stream().allMatch(one -> one.result() == Result.QUEUED)
        ? Result.QUEUED
        : Result.RUNNING;
  }

  /**
   * What the run says of itself. Its statuses are not published, so they are read by their words.
   */
  private Optional<Result> ownFailure() {
    String own = Execution.statusOf(body);
    if (own.matches(".*(TERMINATED|CANCELL?ED|ABORTED).*")) {
      return Optional.of(Result.TERMINATED);
    }
    return own.matches(".*(FAIL|ERROR).*") ? Optional.of(Result.FAILED) : Optional.empty();
  }

  private @Nullable String hint() {
    return switch (status()) {
      case FAILED -> "triageSession and getSessionArtifacts take a failed execution's session id.";
      case BLOCKED ->
          "An execution holds its device and waits for a person. Give the user its liveViewUrl, or call terminateTestRun.";
      case UNKNOWN ->
          "Kobiton's reply does not show how the run stands. Do not take it for a pass.";
      case QUEUED, RUNNING -> "It is not over. getTestRun with waitSeconds waits for it.";
      case PASSED, TERMINATED -> null;
    };
  }

  private boolean has(Result result) {
    return executions.stream().anyMatch(one -> one.result() == result);
  }

  private LenientJson listed() {
    return body.at("revisitExecutions", "executions");
  }

  /** The whole reply but for the executions, which are shown already. */
  private JsonNode otherFields() {
    TestRun copy = new TestRun(id, new LenientJson(reply.json().deepCopy()));
    JsonNode shown = copy.listed().json();
    if (!executions.isEmpty() && copy.body.json() instanceof ObjectNode fields) {
      fields.properties().stream()
          .filter(field -> field.getValue().equals(shown))
          .map(Map.Entry::getKey)
          .findFirst()
          .ifPresent(fields::remove);
    }
    return copy.reply.json();
  }
}

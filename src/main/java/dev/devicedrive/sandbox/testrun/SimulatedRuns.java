package dev.devicedrive.sandbox.testrun;

import static dev.devicedrive.sandbox.cloud.HostedMcp.required;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.cloud.CloudState;
import dev.devicedrive.sandbox.cloud.HostedMcp;
import dev.devicedrive.sandbox.cloud.SimulatedDevice;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.hub.SimulatedHub;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The test runs, and the hosted tools and the route about them. */
public final class SimulatedRuns {
  private record Run(
      String id, String name, String description, List<SimulatedExecution> executions) {
    boolean isOver() {
      return executions.stream().allMatch(SimulatedExecution::isOver);
    }
  }

  private final CloudState cloud;
  private final SimulatedHub hub;
  private final SimulatedTestCases testCases;
  private final Time time;
  private final Map<String, Run> runs = new LinkedHashMap<>();

  public SimulatedRuns(
      CloudState cloud, SimulatedHub hub, SimulatedTestCases testCases, Time time) {
    this.cloud = cloud;
    this.hub = hub;
    this.testCases = testCases;
    this.time = time;
  }

  public Map<String, HostedMcp.Handler> tools() {
    return Map.of(
        "createTestRun", this::create,
        "listTestRuns", (arguments, user) -> list(arguments),
        "getTestRun", (arguments, user) -> get(required(arguments, "testRunId")),
        "terminateTestRun", (arguments, user) -> terminate(required(arguments, "testRunId")));
  }

  /** Brings every run up to the present. Called before each request. */
  public synchronized void catchUp() {
    runs.values()
        .forEach(run -> run.executions().forEach(one -> one.catchUp(cloud, hub, time.now())));
  }

  public synchronized ObjectNode get(String id) {
    Run run = run(id);
    ObjectNode json = summary(run).put("simulated", true);
    json.putArray("revisit_executions")
        .addAll(run.executions().stream().map(SimulatedExecution::toJson).toList());
    return json;
  }

  private synchronized ObjectNode create(JsonNode arguments, String user) {
    JsonNode tests = selected(arguments.path("testSelection"), "TEST_CASE", "testCaseSelections");
    JsonNode devices =
        selected(arguments.path("deviceSelection"), "INDIVIDUAL_DEVICES", "specificDevices");
    Optional<Long> appVersionId = Json.number(arguments.at("/appSelections/0/appVersionId"));
    List<SimulatedExecution> executions = new ArrayList<>();
    for (JsonNode test : tests) {
      for (JsonNode device : devices) {
        executions.add(
            new SimulatedExecution(
                testCases.get(test), device(required(device, "udid")), appVersionId, user));
      }
    }
    Run run =
        new Run(
            UUID.randomUUID().toString(),
            arguments.path("name").asString("Test run"),
            arguments.path("description").asString(""),
            executions);
    runs.put(run.id(), run);
    catchUp();
    return summary(run);
  }

  private synchronized ObjectNode list(JsonNode arguments) {
    return HostedMcp.page(
        "test_runs", arguments, runs.values().stream().map(SimulatedRuns::summary).toList());
  }

  private synchronized ObjectNode terminate(String id) {
    Run run = run(id);
    if (run.isOver()) {
      throw new RejectedRequest(400, "A finished test run cannot be terminated");
    }
    run.executions().forEach(one -> one.terminate(cloud));
    return summary(run);
  }

  private Run run(String id) {
    return Optional.ofNullable(runs.get(id))
        .orElseThrow(() -> new RejectedRequest(404, "Test run not found"));
  }

  private SimulatedDevice device(String udid) {
    return cloud.devicePool().devices().stream()
        .filter(device -> device.udid().equals(udid))
        .findFirst()
        .orElseThrow(() -> new RejectedRequest(404, "Device " + udid + " not found"));
  }

  private static JsonNode selected(JsonNode selection, String type, String list) {
    if (!selection.path("type").asString("").equals(type) || selection.path(list).isEmpty()) {
      throw new RejectedRequest(
          400, "The sandbox takes only the type %s, with %s".formatted(type, list));
    }
    return selection.path(list);
  }

  private static ObjectNode summary(Run run) {
    return Json.object()
        .put("id", run.id())
        .put("name", run.name())
        .put("description", run.description())
        .put("status", run.isOver() ? "COMPLETED" : "RUNNING");
  }
}

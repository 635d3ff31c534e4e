package dev.devicedrive.device.kobiton.runs;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.devices.CloudDevices;
import dev.devicedrive.device.kobiton.sessions.CloudTestCases;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One {@code createTestRun}: fills in what the test cases know, and asks once. */
public final class RunCreation {
  private final Cloud cloud;
  private final RunOrder order;
  private final String intent;

  /** Goes into the run's description, so that the run is known for ours if the reply is lost. */
  private final String mark =
      "device-drive run-%08x".formatted(ThreadLocalRandom.current().nextInt());

  private final Map<String, LenientJson> testCases = new LinkedHashMap<>();

  public RunCreation(Cloud cloud, RunOrder order, String intent) {
    this.cloud = cloud;
    this.order = order;
    this.intent = intent;
  }

  /** Returns the run's id and Kobiton's reply. A run whose call was cancelled is terminated. */
  public ObjectNode send() {
    Map<String, Object> arguments = arguments();
    LenientJson reply;
    try {
      reply = cloud.hosted().change("createTestRun", intent, arguments);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
        throw failure;
      }
      reply = marked().orElseThrow(() -> inDoubt(failure.getMessage()));
    }
    LenientJson answer = reply;
    String id =
        idIn(answer)
            .or(() -> marked().flatMap(RunCreation::idIn))
            .orElseThrow(
                () ->
                    inDoubt("Kobiton did not refuse, but named no run.")
                        .with("kobiton", answer.json()));
    if (Thread.currentThread().isInterrupted()) {
      CleanupRetry.on(
          cloud.time(),
          () -> new TestRuns(cloud).terminate(id, "Stop a run whose creation was cancelled"));
      Cancelled.check();
    }
    ObjectNode json =
        Json.object()
            .put("testRunId", id)
            .put("hint", "getTestRun with waitSeconds waits for its result.");
    return Simulated.mark(json.set("kobiton", answer.json()), cloud.simulates(answer));
  }

  private Map<String, Object> arguments() {
    List<Map<String, Object>> devices = devices();
    for (String id : order.testCaseIds()) {
      testCases.put(
          id,
          new CloudTestCases(cloud)
              .get(id, order.version(), intent)
              .inside("data", "result")
              .inside("testCase"));
    }
    Map<String, Object> arguments =
        new HashMap<>(
            Map.of(
                "name",
                name(),
                "description",
                mark,
                "testSelection",
                tests(),
                "deviceSelection",
                Map.of("type", "INDIVIDUAL_DEVICES", "specificDevices", devices),
                "deviceAllocationStrategy",
                "CROSS_DEVICE"));
    List<Map<String, Object>> apps = apps();
    if (!apps.isEmpty()) {
      arguments.put("appSelections", apps);
    }
    return arguments;
  }

  private String name() {
    return order.name().orElse(mark);
  }

  private Map<String, Object> tests() {
    if (order.testSuiteId().isPresent()) {
      return Map.of("type", "TEST_SUITE", "testSuiteId", order.testSuiteId().get());
    }
    List<Map<String, Object>> selections = new ArrayList<>();
    testCases.forEach(
        (id, testCase) ->
            selections.add(
                order
                    .version()
                    .or(
                        () ->
                            testCase.number(
                                "version", "currentVersion", "latestVersion", "versionCode"))
                    .map(version -> Map.<String, Object>of("testCaseId", id, "version", version))
                    .orElseGet(() -> Map.of("testCaseId", id))));
    return Map.of("type", "TEST_CASE", "testCaseSelections", selections);
  }

  /** Kobiton must be told whether each device is one of its public ones. */
  private List<Map<String, Object>> devices() {
    Set<String> own = udidsOf(Group.PRIVATE);
    Set<String> shared = own.containsAll(order.udids()) ? Set.of() : udidsOf(Group.CLOUD);
    List<Map<String, Object>> devices = new ArrayList<>();
    for (String udid : order.udids()) {
      if (!own.contains(udid) && !shared.contains(udid)) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "Kobiton lists no device %s. No run was created."
                .formatted(Json.quote(Texts.shorten(udid, 100))),
            "Take a udid from listDevices.");
      }
      devices.add(Map.of("udid", udid, "isCloud", !own.contains(udid)));
    }
    return devices;
  }

  private Set<String> udidsOf(Group group) {
    return new CloudDevices(cloud)
        .list(group).stream().map(Device::udid).collect(Collectors.toSet());
  }

  /** The build that was asked for, or else the one that each test case names, if it names one. */
  private List<Map<String, Object>> apps() {
    if (order.appVersionId().isPresent()) {
      List<String> packages =
          testCases.values().stream().flatMap(one -> packageOf(one).stream()).distinct().toList();
      String appPackage =
          order
              .appPackage()
              .or(() -> packages.stream().findFirst().filter(only -> packages.size() == 1))
              .orElseThrow(
                  () ->
                      Failure.badInput(
                          "It is not known which app appVersionId replaces. No run was created.",
                          "Add appPackage, such as com.example.app."));
      return List.of(app(appPackage, order.appVersionId().get()));
    }
    Map<String, Long> newest = new LinkedHashMap<>();
    for (LenientJson testCase : testCases.values()) {
      packageOf(testCase)
          .ifPresent(
              name ->
                  Json.number(testCase.find("appVersionId").json())
                      .ifPresent(version -> newest.merge(name, version, Math::max)));
    }
    return newest.entrySet().stream().map(build -> app(build.getKey(), build.getValue())).toList();
  }

  private static Map<String, Object> app(String appPackage, long versionId) {
    return Map.of("appPackage", appPackage, "appVersionId", versionId);
  }

  private static Optional<String> packageOf(LenientJson testCase) {
    return Json.text(testCase.find("appPackage").json())
        .or(() -> Json.text(testCase.find("packageName").json()));
  }

  /** The listed run that carries our mark. */
  private Optional<LenientJson> marked() {
    Map<String, Object> filter =
        new HashMap<>(Map.of("keyword", name(), "sortBy", "createdAt", "sortType", "DESC"));
    testCases.values().stream()
        .flatMap(one -> one.number("teamId").stream())
        .findFirst()
        .ifPresent(team -> filter.put("teamId", team));
    return CleanupRetry.uncancelled(
        () ->
            cloud
                .hosted()
                .read("listTestRuns", "Find a run whose creation got no reply", filter)
                .json()
                .findParents("name")
                .stream()
                .map(LenientJson::new)
                .filter(
                    row ->
                        Stream.of("name", "description")
                            .anyMatch(field -> row.text(field).filter(mark::equals).isPresent()))
                .findFirst());
  }

  private Failure inDoubt(String message) {
    return new Failure(
        ErrorCode.OUTCOME_UNKNOWN,
        message,
        "Do not create it again yet, which could run and bill twice. Ask the user to look for the run %s in Kobiton's portal."
            .formatted(Json.quote(name())));
  }

  private static Optional<String> idIn(LenientJson reply) {
    return Json.text(reply.find("testRunId").json())
        .or(() -> reply.inside("data", "result").inside("testRun").text("id"));
  }
}

package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.provider.AppPlatform;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.AppChoice;
import dev.devicedrive.testcase.file.SecretValues;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** How a test's sessions start: as its recording did, or on another device or build. */
final class TestSessionPlans {
  private static final Set<String> OF_ONE_DEVICE = Set.of("udid", "deviceName", "platformVersion");
  private static final Set<String> OF_ONE_PLATFORM = Set.of("platformName", "automationName");

  private final SecretValues secrets;
  private final Supplier<Fleet> fleet;

  /** By udid. A provider is asked once for a whole run. */
  private final Map<String, Optional<String>> platformNames = new ConcurrentHashMap<>();

  TestSessionPlans(Settings settings, Supplier<Fleet> fleet) {
    this.secrets = new SecretValues(settings.secrets());
    this.fleet = fleet;
  }

  /** Refuses the whole run now, before any device is paid for. */
  void checkSecrets(List<TestCase> tests) {
    secrets.require(
        tests.stream().flatMap(test -> test.secrets().stream()), "no session was started");
  }

  /** Refuses a test that cannot run on that device, naming its file. */
  SessionPlan plan(TestCase test, Variables variables, Optional<String> udid, RunRequest request) {
    ObjectNode start = test.start(variables, secrets);
    udid.filter(asked -> !asked.equals(start.path("udid").asString("")))
        .ifPresent(other -> moveTo(other, start));
    try {
      chooseApp(start, request.app());
      return plan(test, start, request);
    } catch (Failure failure) {
      throw TestFiles.atStart(test, failure);
    }
  }

  private void chooseApp(ObjectNode start, AppChoice ofRun) {
    AppChoice own = AppChoice.parse(start.path("app"));
    if (own.equals(AppChoice.NONE) && ofRun.equals(AppChoice.NONE)) {
      return;
    }

    String udid = start.path("udid").asString("");
    Optional<String> listed = udid.isEmpty() ? Optional.empty() : platformName(udid);
    Optional<Platform> platform =
        listed
            .map(name -> AppPlatform.named(name).orElse(Platform.WEB))
            .or(
                () ->
                    start.findValuesAsString("platformName").stream()
                        .findFirst()
                        .flatMap(AppPlatform::named));
    String device = udid.isEmpty() ? "the platform that the test names" : udid;
    Optional<String> app = ofRun.on(platform).or(() -> own.on(platform));
    if (app.isEmpty() && (!own.equals(AppChoice.NONE) || platform.isEmpty())) {
      throw Failure.badInput(
          platform
                  .map(
                      known ->
                          "No app is given for %s, which %s needs."
                              .formatted(Spelling.snake(known), device))
                  .orElse(
                      "There is an app for each platform, and nothing says which platform this device has.")
              + " No session was started.",
          "Give an app for each platform of the run, and name a listed device or set start.platformName.");
    }

    app.ifPresent(
        chosen -> {
          platform.ifPresent(known -> AppPlatform.requireFit(chosen, known, device));
          if (ofRun.on(platform).isPresent()) {
            forget(start, Set.of("app"));
          }
          start.put("app", chosen);
        });
  }

  private static SessionPlan plan(TestCase test, ObjectNode start, RunRequest request) {
    String intent = "Replay " + test.name() + (test.intent().isEmpty() ? "" : ": " + test.intent());
    return SessionPlan.forReplay(new Fields(start), intent, request.clientName());
  }

  /** Whether the WebDriver server is a Grid, which queues the sessions that it has no slot for. */
  boolean serverQueues() {
    return fleet.get().queuesStartsWithoutUdid();
  }

  private void moveTo(String udid, ObjectNode start) {
    forget(start, OF_ONE_DEVICE);
    start.put("udid", udid);
    ObjectNode unpinned = start.deepCopy();
    forget(unpinned, OF_ONE_PLATFORM);
    if (!unpinned.equals(start) && isOfOtherPlatform(udid, start)) {
      start.removeAll().setAll(unpinned);
    }
  }

  /** A plain Appium server lists no devices, and needs the recorded platform. */
  private boolean isOfOtherPlatform(String udid, ObjectNode start) {
    String recorded = start.findValuesAsString("platformName").stream().findFirst().orElse("");
    return platformName(udid).filter(name -> !name.equalsIgnoreCase(recorded)).isPresent();
  }

  private Optional<String> platformName(String udid) {
    return platformNames.computeIfAbsent(
        udid,
        id -> {
          try {
            return Optional.of(fleet.get().device(id).platformName())
                .filter(name -> !name.isEmpty());
          } catch (Failure unlisted) {
            return Optional.empty();
          }
        });
  }

  /** Takes the names out of the start and its capabilities, with or without a vendor's prefix. */
  private static void forget(ObjectNode start, Set<String> names) {
    start.remove(names);
    for (String holder : List.of("/capabilities", "/capabilities/appium:options")) {
      start
          .at(holder)
          .asObjectOpt()
          .ifPresent(
              capabilities ->
                  capabilities.remove(
                      capabilities.propertyNames().stream()
                          .filter(name -> names.contains(name.substring(name.indexOf(':') + 1)))
                          .toList()));
    }
  }
}

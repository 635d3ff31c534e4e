package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Settings;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.session.SessionPlan;
import dev.devicedrive.testcase.file.SecretPlaceholders;
import dev.devicedrive.testcase.file.TestCase;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** How a test's sessions start: as its recording did, or on another device or build. */
final class TestSessionPlans {
  private static final Set<String> OF_ONE_DEVICE = Set.of("udid", "deviceName", "platformVersion");
  private static final Set<String> OF_ONE_PLATFORM = Set.of("platformName", "automationName");

  private final Settings settings;
  private final Supplier<Fleet> fleet;

  TestSessionPlans(Settings settings, Supplier<Fleet> fleet) {
    this.settings = settings;
    this.fleet = fleet;
  }

  /** Refuses the whole run now, before any device is paid for. */
  void checkSecrets(List<TestCase> tests) {
    List<String> missing =
        tests.stream()
            .flatMap(test -> test.secrets().stream())
            .filter(name -> SecretPlaceholders.value(name, settings.secrets()).isEmpty())
            .map(name -> Settings.SECRET_PREFIX + name)
            .distinct()
            .toList();
    if (!missing.isEmpty()) {
      throw Failure.badInput(
              "%s %s not set, so no session was started."
                  .formatted(String.join(", ", missing), missing.size() == 1 ? "is" : "are"),
              "Have the user set it where device-drive starts; never ask for the value.")
          .with("secrets", missing);
    }
  }

  SessionPlan plan(TestCase test, Optional<String> udid, RunRequest request) {
    ObjectNode start = SecretPlaceholders.fill(test.start(), settings.secrets());
    udid.filter(asked -> !asked.equals(start.path("udid").asString("")))
        .ifPresent(other -> moveTo(other, start));
    request
        .app()
        .ifPresent(
            app -> {
              forget(start, Set.of("app"));
              start.put("app", app);
            });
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
    try {
      Device device = fleet.get().device(udid);
      return !device.platformName().equalsIgnoreCase(recorded);
    } catch (Failure unlisted) {
      return false;
    }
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

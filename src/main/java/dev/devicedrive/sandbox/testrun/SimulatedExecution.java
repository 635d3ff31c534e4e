package dev.devicedrive.sandbox.testrun;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.cloud.CloudState;
import dev.devicedrive.sandbox.cloud.SimulatedDevice;
import dev.devicedrive.sandbox.cloud.SimulatedSession;
import dev.devicedrive.sandbox.hub.RecordingPlayer;
import dev.devicedrive.sandbox.hub.RecordingPlayer.Ending;
import dev.devicedrive.sandbox.hub.SimulatedHub;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.testrun.SimulatedTestCases.SavedCase;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One test case on one device. It waits until the device is free, then replays the case. */
final class SimulatedExecution {
  /** What described the recorded session and its device, and not the test. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile("(\\w+:)?(udid|deviceName|platformVersion|sessionName|sessionDescription)");

  private final String id = UUID.randomUUID().toString();
  private final SavedCase testCase;
  private final SimulatedDevice device;
  private final Optional<Long> appVersionId;
  private final String user;
  private @Nullable RecordingPlayer player;
  private @Nullable Ending ending;

  SimulatedExecution(
      SavedCase testCase, SimulatedDevice device, Optional<Long> appVersionId, String user) {
    this.testCase = testCase;
    this.device = device;
    this.appVersionId = appVersionId;
    this.user = user;
  }

  boolean isOver() {
    return ending != null;
  }

  void catchUp(CloudState cloud, SimulatedHub hub, Instant now) {
    if (isOver()) {
      return;
    }
    if (player == null && cloud.devicePool().isFree(device, user)) {
      player = new RecordingPlayer(hub, capabilities(), user, testCase.steps(), now);
    }
    if (player != null) {
      player.catchUp(now).ifPresent(how -> end(cloud, how, Event.Ending.DELETED));
    }
  }

  void terminate(CloudState cloud) {
    if (!isOver()) {
      end(cloud, new Ending("TERMINATED_BY_USER", null), Event.Ending.TERMINATED);
    }
  }

  ObjectNode toJson() {
    return Json.object()
        .put("id", id)
        .put("test_case_id", testCase.id())
        .put("status", ending != null ? "COMPLETED" : player != null ? "RUNNING" : "SCHEDULED")
        .put("failure_type", ending == null ? null : ending.failureType())
        .put("execution_session_id", session().map(SimulatedSession::id).orElse(null))
        .put("assigned_device_id", device.id())
        .put("execution_error", ending == null ? null : ending.error());
  }

  private void end(CloudState cloud, Ending how, Event.Ending ofSession) {
    ending = how;
    session().ifPresent(record -> cloud.sessions().end(record, ofSession));
  }

  private Optional<SimulatedSession> session() {
    return Optional.ofNullable(player).flatMap(RecordingPlayer::session);
  }

  private ObjectNode capabilities() {
    ObjectNode json = Json.object();
    testCase
        .source()
        .startRequest()
        .desired()
        .forEachEntry(
            (name, value) -> {
              if (!NOT_INHERITED.matcher(name).matches()) {
                json.set(name, value);
              }
            });
    appVersionId.ifPresent(version -> json.put("appium:app", "kobiton-store:v" + version));
    return json.put("appium:udid", device.udid()).put("kobiton:sessionName", testCase.name());
  }
}

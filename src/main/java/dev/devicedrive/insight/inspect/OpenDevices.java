package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.session.Session;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The devices on which this server has a session; only those can be asked anything. */
public final class OpenDevices {
  private final Supplier<List<Session>> held;
  private final Supplier<Fleet> fleet;
  private final Time time;

  public OpenDevices(Supplier<List<Session>> held, Supplier<Fleet> fleet, Time time) {
    this.held = held;
    this.fleet = fleet;
    this.time = time;
  }

  /**
   * The id by which resources know a session's device: its udid, or if it has none, the session's.
   */
  public static String idOf(SessionHandle handle) {
    return handle.device().udid().isEmpty() ? handle.sessionId() : handle.device().udid();
  }

  /** Whether this is the device's udid or number, or the id of its session. */
  static boolean isCalled(SessionHandle handle, String id) {
    Long number = handle.device().deviceId();
    return idOf(handle).equalsIgnoreCase(id)
        || handle.sessionId().equals(id)
        || (number != null && number.toString().equals(id));
  }

  /** The device's latest session. The failure tells an unknown device from an idle one. */
  public Session session(String deviceId) {
    return sessions().stream()
        .filter(session -> isCalled(session.handle(), deviceId))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> idle(deviceId));
  }

  /**
   * Reads from the session's device between steps. The reply or failure is marked if the device is
   * simulated.
   */
  public ObjectNode ask(Session session, Function<DeviceProbe, ObjectNode> reading) {
    boolean simulated = session.handle().device().simulated();
    try {
      ObjectNode reply = session.inspect(driver -> reading.apply(new DeviceProbe(driver)));
      return simulated ? reply.put("simulated", true) : reply;
    } catch (Failure failure) {
      throw simulated ? failure.with("simulated", true) : failure;
    }
  }

  /** What every reply about a session's device begins with. */
  public static ObjectNode heading(Session session, DeviceProbe probe) {
    ObjectNode json = Json.object().put("deviceId", idOf(session.handle()));
    return json.put("platform", Spelling.snake(probe.platform()));
  }

  List<Session> sessions() {
    return held.get().stream()
        .filter(session -> session.record().state() != SessionRecord.State.ENDED)
        .toList();
  }

  String now() {
    return time.now().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  private Failure idle(String deviceId) {
    Failure failure =
        new Failure(
            ErrorCode.NO_SUCH_SESSION,
            "The device %s has no open session in this server."
                .formatted(Json.quote(Texts.shorten(deviceId, 100))),
            "Call startSession on it, or screen with the sessionId of one that was left open.");
    try {
      return fleet.get().device(deviceId).simulated() ? failure.with("simulated", true) : failure;
    } catch (Failure unlisted) {
      return unlisted.code() == ErrorCode.BAD_INPUT
              && fleet.get().providerOfUnlisted(deviceId).isEmpty()
          ? unlisted
          : failure;
    }
  }
}

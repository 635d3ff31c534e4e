package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DirectAccess;
import dev.devicedrive.device.provider.Fleet;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.session.Session;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The devices that can be asked: those with a session of this server, and this machine's own. */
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
        || (!id.isEmpty() && handle.device().avd().equalsIgnoreCase(id))
        || (number != null && number.toString().equals(id));
  }

  /** The device that is being asked. {@code id} is the one by which resources know it. */
  public record Asked(String id, Device device, DeviceProbe probe) {
    /** What every reply about a device begins with. */
    public ObjectNode heading() {
      return Json.object().put("deviceId", id).put("platform", Spelling.snake(probe.platform()));
    }
  }

  /** As {@link #read}, and the reply or failure is marked if the device is simulated. */
  public ObjectNode ask(String deviceId, Function<Asked, ObjectNode> reading) {
    boolean simulated =
        session(deviceId).filter(it -> it.handle().device().simulated()).isPresent();
    try {
      return Simulated.mark(read(deviceId, reading), simulated);
    } catch (Failure failure) {
      throw simulated ? failure.with("simulated", true) : failure;
    }
  }

  /** Reads from the device: between the steps of its latest session, or else with no session. */
  public <T> T read(String deviceId, Function<Asked, T> reading) {
    Optional<Session> session = session(deviceId);
    if (session.isEmpty()) {
      return reading.apply(withoutSession(deviceId));
    }
    SessionHandle handle = session.get().handle();
    Optional<DirectAccess> direct = fleet.get().directAccess(handle.device());
    return session
        .get()
        .inspect(
            driver ->
                reading.apply(
                    new Asked(idOf(handle), handle.device(), new DeviceProbe(driver, direct))));
  }

  List<Session> sessions() {
    return held.get().stream()
        .filter(session -> session.record().state() != SessionRecord.State.ENDED)
        .toList();
  }

  String now() {
    return time.now().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  private Optional<Session> session(String deviceId) {
    return sessions().stream()
        .filter(session -> isCalled(session.handle(), deviceId))
        .reduce((earlier, later) -> later);
  }

  /** The failure tells an unknown device from one that needs a session. */
  private Asked withoutSession(String deviceId) {
    Failure idle =
        new Failure(
            ErrorCode.NO_SUCH_SESSION,
            "The device %s has no open session in this server."
                .formatted(Json.quote(Texts.shorten(deviceId, 100))),
            "Call startSession on it, or screen with the sessionId of one that was left open.");
    Device device;
    try {
      device = fleet.get().device(deviceId);
    } catch (Failure unlisted) {
      throw unlisted.code() == ErrorCode.BAD_INPUT
              && fleet.get().providerOfUnlisted(deviceId).isEmpty()
          ? unlisted
          : idle;
    }
    Optional<DirectAccess> direct = fleet.get().directAccess(device);
    if (direct.isEmpty()) {
      throw device.simulated() ? idle.with("simulated", true) : idle;
    }
    Platform platform = device.platformName().equals("iOS") ? Platform.IOS : Platform.ANDROID;
    return new Asked(device.udid(), device, new DeviceProbe(platform, Optional.empty(), direct));
  }
}

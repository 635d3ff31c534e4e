package dev.devicedrive.session;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.StoredDevice;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.dialect.Driver;
import java.time.Instant;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** Converts between a provider's {@link SessionHandle} and the stored record. */
public final class SessionHandles {
  private SessionHandles() {}

  public static SessionHandle of(SessionFolder folder, SessionRecord record) {
    return handle(record, folder.capabilities());
  }

  /** Without the requested capabilities, which a file of their own holds. */
  public static SessionHandle bare(SessionRecord record) {
    return handle(record, Json.object());
  }

  private static SessionHandle handle(SessionRecord record, ObjectNode requested) {
    return new SessionHandle(
        record.sessionId(),
        record.kobitonSessionId(),
        device(record),
        requested,
        record.granted(),
        record.liveViewUrl(),
        record.resume());
  }

  /** The session's device. Its state is unknown, since the record does not follow it. */
  public static Device device(SessionRecord record) {
    StoredDevice stored = record.device();
    return new Device(
        stored.udid(),
        stored.deviceId(),
        stored.deviceName(),
        stored.platformName(),
        stored.platformVersion(),
        record.provider(),
        Device.State.UNKNOWN,
        stored.virtual(),
        stored.simulated(),
        null);
  }

  static SessionRecord record(
      SessionHandle handle, SessionPlan plan, ObjectNode start, Instant now) {
    Device device = handle.device();
    return new SessionRecord(
        handle.sessionId(),
        handle.kobitonSessionId(),
        device.provider(),
        new StoredDevice(
            device.udid(),
            device.deviceId(),
            device.deviceName(),
            device.platformName(),
            device.platformVersion(),
            device.simulated(),
            device.virtual()),
        SessionRecord.State.OPEN,
        plan.request().intent(),
        start,
        plan.maxIters(),
        plan.request().keepAlive(),
        now,
        handle.liveViewUrl(),
        null,
        null,
        handle.granted(),
        handle.resume());
  }

  static Driver.Kind kind(Lease lease) {
    SessionHandle handle = lease.handle();
    boolean local = lease.traits().contains(Lease.Trait.LOCAL_BROWSER);
    boolean browser = local || Json.text(handle.requested().path("browserName")).isPresent();
    String platform =
        Json.text(handle.requested().path("platformName"))
            .or(() -> Json.text(handle.granted().path("platformName")))
            .orElse(handle.device().platformName())
            .toLowerCase(Locale.ROOT);
    Platform device =
        switch (local ? "" : platform) {
          case "android" -> Platform.ANDROID;
          case "ios", "ipados", "tvos" -> Platform.IOS;
          default -> browser ? Platform.WEB : Platform.ANDROID;
        };
    return new Driver.Kind(device, browser, local, lease.traits().contains(Lease.Trait.RECORDED));
  }
}

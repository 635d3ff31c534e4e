package dev.devicedrive.session;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.Ticket;
import dev.devicedrive.device.webdriver.dialect.Driver;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** Between a provider's ticket and the stored record, and what a ticket says of its driver. */
public final class Tickets {
  private Tickets() {}

  public static Ticket of(SessionFolder folder, SessionRecord record) {
    return ticket(record, folder.capabilities());
  }

  /** Without the requested capabilities, which a file of their own holds. */
  public static Ticket bare(SessionRecord record) {
    return ticket(record, Json.object());
  }

  private static Ticket ticket(SessionRecord record, ObjectNode requested) {
    return new Ticket(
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
    ObjectNode json = record.device();
    return new Device(
        record.udid(),
        Json.number(json.path("deviceId")).orElse(null),
        json.path("deviceName").asString(""),
        json.path("platformName").asString(""),
        json.path("platformVersion").asString(""),
        record.provider(),
        Device.State.UNKNOWN,
        json.path("virtual").asBoolean(false),
        record.simulated(),
        null);
  }

  static SessionRecord record(Ticket ticket, SessionPlan plan, ObjectNode start, Instant now) {
    ObjectNode device = ticket.device().toJson().put("virtual", ticket.device().virtual());
    device.remove(List.of("available", "retryAfterSeconds", "provider"));
    return new SessionRecord(
        ticket.sessionId(),
        ticket.kobitonSessionId(),
        ticket.device().provider(),
        device,
        SessionRecord.State.OPEN,
        plan.request().intent(),
        start,
        plan.maxIters(),
        plan.request().keepAlive(),
        now,
        ticket.liveViewUrl(),
        null,
        null,
        ticket.granted(),
        ticket.resume());
  }

  static Driver.Kind kind(Lease lease) {
    Ticket ticket = lease.ticket();
    boolean local = lease.traits().contains(Lease.Trait.LOCAL_BROWSER);
    boolean browser = local || Json.text(ticket.requested().path("browserName")).isPresent();
    String platform =
        Json.text(ticket.requested().path("platformName"))
            .or(() -> Json.text(ticket.granted().path("platformName")))
            .orElse(ticket.device().platformName())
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

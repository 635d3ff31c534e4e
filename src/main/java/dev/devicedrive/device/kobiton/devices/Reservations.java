package dev.devicedrive.device.kobiton.devices;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.KobitonRefusal;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Device;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes and ends reservations, which only Kobiton's hosted MCP endpoint offers. */
public final class Reservations {
  private static final Pattern ID_IN_PROSE =
      Pattern.compile("(?i)reservation[ _]?(?:id)?\\W{1,4}(\\d{1,18})");
  private static final Pattern OVER =
      Pattern.compile("(?i)not.found|already|expired|no such|does not exist");

  private final Cloud cloud;

  public Reservations(Cloud cloud) {
    this.cloud = cloud;
  }

  /**
   * Reserves a device. The cloud is asked whatever the device's state, since a cooldown is only an
   * estimate. If it refuses because we hold the device already, that reservation is returned.
   */
  public Reservation reserve(Device device, int minutes, String intent) {
    LenientJson reply;
    try {
      reply =
          cloud
              .hosted()
              .change(
                  "reserveDevice",
                  intent,
                  Map.of("udid", device.udid(), "durationMinutes", minutes));
    } catch (KobitonRefusal refusal) {
      return heldAlready(device, refusal).orElseThrow(() -> refused(device, refusal));
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.OUTCOME_UNKNOWN
          ? inDoubt(device, failure.getMessage())
          : failure;
    }
    boolean cancelled = Thread.interrupted();
    long id =
        idIn(reply)
            .or(() -> new CloudDevices(cloud).holder(device.udid()))
            .orElseThrow(
                () -> inDoubt(device, "Kobiton did not refuse, but named no reservation."));
    Instant now = cloud.time().now();
    Reservation made =
        new Reservation(now, id, device.udid(), now.plus(Duration.ofMinutes(minutes)), null, null);
    cloud.ledger().note(made);
    cloud.ledger().noteCooled(device.udid(), device.deviceId(), now);
    if (cancelled) {
      end(id, "Release a device whose reservation was cancelled");
      throw new Cancelled();
    }
    return made;
  }

  /**
   * Ends a reservation, and says whether it was simulated. One of ours that is over counts as
   * ended.
   */
  public boolean end(long reservationId, String intent) {
    boolean simulated = cloud.simulated();
    try {
      simulated =
          cloud.simulates(
              cloud
                  .hosted()
                  .change("terminateReservation", intent, Map.of("reservationId", reservationId)));
    } catch (KobitonRefusal refusal) {
      if (refusal.status() != 404 && !OVER.matcher(refusal.reason()).find()) {
        throw refusal;
      }
      if (cloud.ledger().history().reservation(reservationId).isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            refusal.getMessage(),
            "Use the reservationId that reserveDevice gave.");
      }
    }
    cloud
        .ledger()
        .amend(
            history ->
                history
                    .reservation(reservationId)
                    .filter(held -> held.endedAt() == null)
                    .map(held -> held.ended(cloud.time().now())));
    return simulated;
  }

  /**
   * Our own reservation of the device, if it explains the refusal. The ledger may be out of date,
   * so it counts only if the cloud names no other reservation.
   */
  private Optional<Reservation> heldAlready(Device device, KobitonRefusal refusal) {
    return cloud
        .ledger()
        .history()
        .reservationOf(device.udid(), cloud.time().now())
        .filter(
            held ->
                device.state() == Device.State.AVAILABLE
                    && Unavailability.isMeantBy(refusal.reason()))
        .filter(
            held ->
                new CloudDevices(cloud).holder(device.udid()).orElse(held.reservationId())
                    == held.reservationId());
  }

  private Failure refused(Device device, KobitonRefusal refusal) {
    return Unavailability.isMeantBy(refusal.reason())
        ? new Unavailability(cloud).of(device, refusal.reason())
        : refusal;
  }

  private Failure inDoubt(Device device, String message) {
    return new CloudDevices(cloud)
        .holder(device.udid())
        .map(
            id ->
                new Failure(
                        ErrorCode.OUTCOME_UNKNOWN,
                        message
                            + " Reservation "
                            + id
                            + " now holds the device, and may be this one.",
                        "Do not reserve again: try startSession, and end the hold with terminateReservation afterwards.")
                    .with("reservationId", id))
        .orElseGet(
            () ->
                new Failure(
                    ErrorCode.OUTCOME_UNKNOWN,
                    message,
                    "Try startSession, which needs no reservation. A hold that was made expires by itself."));
  }

  private static Optional<Long> idIn(LenientJson reply) {
    Matcher prose = ID_IN_PROSE.matcher(reply.text("message").orElse(""));
    return Json.number(reply.find("reservationId").json())
        .or(() -> reply.find("reservation").number("id"))
        .or(
            () ->
                Optional.of(reply.inside("data", "result"))
                    .filter(row -> !row.at("deviceName").present())
                    .flatMap(row -> row.number("id")))
        .or(() -> prose.find() ? Optional.of(Long.valueOf(prose.group(1))) : Optional.empty());
  }
}

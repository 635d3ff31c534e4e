package dev.devicedrive.kobiton;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.fleet.Device;
import dev.devicedrive.fleet.Lease;
import dev.devicedrive.fleet.Ticket;
import dev.devicedrive.kobiton.api.Cloud;
import dev.devicedrive.kobiton.devices.Reservations;
import dev.devicedrive.kobiton.ledger.History.Ending;
import dev.devicedrive.kobiton.ledger.History.Reservation;
import dev.devicedrive.webdriver.Wire;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** An open session on Kobiton's hub. */
record KobitonLease(Cloud cloud, Ticket ticket) implements Lease {
  /** The name in a ticket of the id of the account that started it. */
  static final String ACCOUNT = "account";

  @Override
  public Wire wire() {
    return cloud.hub().session(ticket.sessionId());
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.RECORDED);
  }

  @Override
  public ObjectNode release(boolean deleted, boolean keepReservation) {
    ObjectNode reply = Json.object();
    Long number = ticket.kobitonSessionId();
    if (number != null) {
      reply.put("explorerUrl", cloud.account().explorerUrl(number));
      if (deleted) {
        noteEnd(number);
      }
    }
    cloud
        .ledger()
        .history()
        .reservationOf(ticket.device().udid(), cloud.time().now())
        .filter(held -> !keepReservation)
        .flatMap(this::endReservation)
        .or(cloud.ledger()::takeWarning)
        .ifPresent(warning -> reply.put("warning", warning));
    return reply;
  }

  /** A termination that is already noted stands, with its cooldown. */
  private void noteEnd(long number) {
    Device device = ticket.device();
    Instant now = cloud.time().now();
    Ending clean = new Ending(now, number, device.udid(), device.deviceId(), false, now, null);
    cloud
        .ledger()
        .amend(
            history -> {
              boolean noted =
                  history
                      .lastEndingOn(device.udid(), device.deviceId())
                      .filter(last -> last.kobitonSessionId() == number)
                      .isPresent();
              return noted ? Optional.empty() : Optional.of(clean);
            });
  }

  /** Ends it even in a cancelled call. Returns a warning if it may still hold. */
  private Optional<String> endReservation(Reservation held) {
    boolean cancelled = Thread.interrupted();
    try {
      new Reservations(cloud)
          .end(held.reservationId(), "Release the device, as its session is over");
      return Optional.empty();
    } catch (Failure | Cancelled e) {
      cancelled |= e instanceof Cancelled;
      return Optional.of(
          "Reservation %d may still hold the device; end it with terminateReservation. %s"
              .formatted(held.reservationId(), e.getMessage()));
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

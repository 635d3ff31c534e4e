package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Fleet;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Makes and ends reservations with the provider that has the device, and tells the fleet of the
 * change.
 */
public final class DeviceReservations {
  private final CloudSelector clouds;
  private final Supplier<Fleet> fleet;

  /** A reservation. {@code warning} says if it is an earlier one, or did not reach the ledger. */
  public record Reserved(Reservation reservation, Device device, Optional<String> warning) {}

  /** An ended reservation. {@code madeHere} says whether it was made from this workspace. */
  public record Ended(boolean madeHere, boolean simulated) {}

  public DeviceReservations(CloudSelector clouds, Supplier<Fleet> fleet) {
    this.clouds = clouds;
    this.fleet = fleet;
  }

  /**
   * Reserves a device. Kobiton requires a purpose, so one is supplied where the caller has none.
   */
  public Reserved reserve(String udid, int minutes, Optional<String> purpose) {
    Device device = find(udid);
    KobitonProvider cloud =
        clouds.named(device.provider()).orElseThrow(() -> noReservations(device.provider()));
    Optional<Reservation> earlier =
        cloud.history().reservationOf(device.udid(), cloud.cloud().time().now());
    Reservation reservation;
    try {
      reservation =
          cloud
              .reservations()
              .reserve(
                  device, minutes, purpose.orElse("Hold the device for an automation session"));
    } catch (Failure failure) {
      throw Simulated.mark(failure, device.simulated());
    }
    fleet.get().changed();
    Optional<String> warning =
        earlier
            .filter(reservation::equals)
            .map(held -> notRenewed(held, minutes))
            .or(cloud.cloud().ledger()::takeWarning);
    return new Reserved(reservation, device, warning);
  }

  /** Replacing a reservation frees the device for a moment, so that is left to the caller. */
  private static String notRenewed(Reservation held, int minutes) {
    return ("Nothing new was reserved. Your reservation %d already holds the device, until expiresAt and not for %d minutes from now."
            + " To change that, call terminateReservation and reserve again; someone else may take the device in between.")
        .formatted(held.reservationId(), minutes);
  }

  /**
   * Ends a reservation on the cloud where it was made, or on the first one if that is not known.
   */
  public Ended end(long reservationId, Optional<String> purpose) {
    Optional<KobitonProvider> known = clouds.withReservation(reservationId);
    KobitonProvider cloud =
        known.orElseGet(
            () -> clouds.first("Other devices are never reserved; control ends a session."));
    boolean simulated =
        cloud
            .reservations()
            .end(reservationId, purpose.orElse("Release a device that is no longer needed"));
    fleet.get().changed();
    return new Ended(known.isPresent(), simulated);
  }

  /**
   * An Appium server lists no devices, so an id that no provider lists may be one of its devices.
   */
  private Device find(String udid) {
    if (clouds.all().isEmpty()) {
      throw noReservations(String.join(" and ", fleet.get().providers()));
    }
    try {
      return fleet.get().device(udid);
    } catch (Failure failure) {
      throw fleet
          .get()
          .providerOfUnlisted(udid)
          .filter(provider -> failure.code() == ErrorCode.UNSUPPORTED)
          .map(DeviceReservations::noReservations)
          .orElse(failure);
    }
  }

  private static Failure noReservations(String provider) {
    return Failure.unsupported(
        "Devices of " + provider + " cannot be reserved.",
        "Call startSession, which needs no reservation.");
  }
}

package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Which of the Kobiton installations answers a tool. */
public final class CloudSelector {
  private final Supplier<List<KobitonProvider>> enabled;

  public CloudSelector(Supplier<List<KobitonProvider>> enabled) {
    this.enabled = enabled;
  }

  /** Those that are on, the real one first. */
  public List<KobitonProvider> all() {
    return enabled.get();
  }

  /** The one on which a reservation was made from here. */
  public Optional<KobitonProvider> withReservation(long reservationId) {
    return all().stream().filter(cloud -> made(cloud, reservationId)).findFirst();
  }

  public Optional<KobitonProvider> named(String provider) {
    return all().stream().filter(cloud -> cloud.name().equals(provider)).findFirst();
  }

  /** The first that is on; else {@code UNSUPPORTED}, with what to do {@code instead}. */
  public KobitonProvider first(String instead) {
    return all().stream()
        .findFirst()
        .orElseThrow(
            () ->
                Failure.unsupported(
                    "This needs Kobiton or the sandbox, and neither provider is on.",
                    instead
                        + " For Kobiton, the user runs `device-drive setup`; DEVICE_DRIVE_PROVIDERS turns providers on."));
  }

  private static boolean made(KobitonProvider cloud, long reservationId) {
    try {
      return cloud.history().reservation(reservationId).isPresent();
    } catch (Failure brokenCredentials) {
      return false;
    }
  }
}

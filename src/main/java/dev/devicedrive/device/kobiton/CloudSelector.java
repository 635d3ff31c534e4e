package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.Failure;
import dev.devicedrive.device.provider.DeviceProvider;
import dev.devicedrive.device.provider.Fleet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Chooses between the providers that speak Kobiton's API: the real cloud and the sandbox. */
public final class CloudSelector {
  private final Supplier<Fleet> fleet;

  public CloudSelector(Supplier<Fleet> fleet) {
    this.fleet = fleet;
  }

  /**
   * Those that are on, the real one first. While the sandbox is on, a real one with no credentials
   * is left out. One with broken credentials stays, so that its failure is not hidden by simulated
   * answers.
   */
  public List<KobitonProvider> all() {
    List<String> names = fleet.get().providers();
    List<KobitonProvider> on = onOrOff().filter(cloud -> names.contains(cloud.name())).toList();
    return on.stream().anyMatch(KobitonProvider::simulated)
        ? on.stream().filter(cloud -> cloud.setup() != DeviceProvider.Setup.MISSING).toList()
        : on;
  }

  /** Whether the provider with this name speaks Kobiton's API, be it on or off. */
  public boolean isCloud(String provider) {
    return onOrOff().anyMatch(cloud -> cloud.name().equals(provider));
  }

  /**
   * Whether a device of this cloud is simulated, as it also is where the cloud's address is a
   * sandbox's.
   */
  public boolean isSimulated(KobitonProvider cloud, String udid) {
    return cloud.simulated() || fleet.get().isSimulated(udid);
  }

  /** The one on which this workspace made the reservation. */
  public Optional<KobitonProvider> withReservation(long reservationId) {
    return all().stream().filter(cloud -> made(cloud, reservationId)).findFirst();
  }

  public Optional<KobitonProvider> named(String provider) {
    return all().stream().filter(cloud -> cloud.name().equals(provider)).findFirst();
  }

  /**
   * The first that is on. If none is, fails with {@code UNSUPPORTED} and the advice {@code
   * instead}.
   */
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

  private Stream<KobitonProvider> onOrOff() {
    return fleet.get().allProviders().stream()
        .filter(KobitonProvider.class::isInstance)
        .map(KobitonProvider.class::cast);
  }

  private static boolean made(KobitonProvider cloud, long reservationId) {
    try {
      return cloud.history().reservation(reservationId).isPresent();
    } catch (Failure brokenCredentials) {
      return false;
    }
  }
}

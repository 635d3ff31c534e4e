package dev.devicedrive.device.kobiton.devices;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.DeviceProvider.Group;
import dev.devicedrive.device.provider.DeviceRanking;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds out why a device refused, since Kobiton gives one answer for every cause. */
public final class Unavailability {
  private static final String STATES =
      "unavailable|not (\\w+ )?(available|ready)|in use|busy|booked|utili[sz]|offline|reserved|retained|clean";
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?is)device.*(%s)|no (\\w+ ){0,2}devices?\\b|pool.*(exhausted|empty)".formatted(STATES));
  private static final Pattern ANOTHER_CAUSE =
      Pattern.compile("(?i)not match|mismatch|install|signature|signing");
  private static final Pattern EMPTY_POOL = Pattern.compile("(?i)pool.{0,20}(exhausted|empty)");

  private final Cloud cloud;

  private enum Cause {
    OFFLINE("is offline"),
    COOLDOWN("is cleaning up after our last session"),
    IN_USE("is in use"),
    RESERVED("is held by a reservation that was not made here"),
    POOL_EXHAUSTED("is in a pool that has none free"),
    UNKNOWN("was refused, and its status does not tell why");

    final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  public Unavailability(Cloud cloud) {
    this.cloud = cloud;
  }

  /** Whether a refusal's words are about the device and not about the request. */
  public static boolean isMeantBy(String reason) {
    return REFUSAL.matcher(reason).find() && !ANOTHER_CAUSE.matcher(reason).find();
  }

  /** The failure for a device that Kobiton has just refused with these words. */
  public Failure of(Device asked, String reason) {
    List<Device> all = devicesNow();
    Device device =
        all.stream().filter(one -> one.udid().equals(asked.udid())).findFirst().orElse(asked);
    LedgerHistory history = cloud.ledger().history();
    Optional<Long> cooldown =
        history
            .cooldownOf(device.udid(), device.deviceId(), cloud.time().now())
            .or(() -> cleanupLeft(device, history));
    Cause cause = cause(device, cooldown.isPresent(), history, reason);
    List<Device> others = DeviceRanking.alternatives(device, all);
    String message = "%s (%s) %s.".formatted(device.deviceName(), device.udid(), cause.words);
    String wait =
        cause == Cause.COOLDOWN
            ? "Try again in about " + cooldown.orElse(0L) + " s"
            : "Try again later";
    Failure failure =
        new Failure(
                ErrorCode.DEVICE_UNAVAILABLE,
                cause == Cause.UNKNOWN ? message + " Kobiton said: " + reason : message,
                wait
                    + (others.isEmpty()
                        ? ", or choose another device with listDevices."
                        : ", or use one of the alternatives."))
            .with("cause", Spelling.snake(cause));
    if (cause == Cause.COOLDOWN) {
      failure = failure.with("retryAfterSeconds", cooldown.orElse(0L));
    }
    return failure.with("alternatives", others.stream().map(Device::toJson).toList());
  }

  /** The seconds of cleanup that may be left after our clean end, if nobody else has the device. */
  private Optional<Long> cleanupLeft(Device device, LedgerHistory history) {
    return history
        .cleanEndOn(device.udid(), device.deviceId())
        .map(
            at ->
                Duration.between(cloud.time().now(), at.plus(cloud.delays().cleanup())).toSeconds())
        .filter(
            left ->
                left > 0
                    && device.state() == Device.State.AVAILABLE
                    && !heldByAnother(device, history));
  }

  private Cause cause(Device device, boolean cooling, LedgerHistory history, String reason) {
    if (device.state() == Device.State.OFFLINE) {
      return Cause.OFFLINE;
    }
    if (cooling) {
      return Cause.COOLDOWN;
    }
    if (device.state() == Device.State.IN_USE) {
      return Cause.IN_USE;
    }
    if (device.state() == Device.State.RESERVED || heldByAnother(device, history)) {
      return Cause.RESERVED;
    }
    return EMPTY_POOL.matcher(reason).find() ? Cause.POOL_EXHAUSTED : Cause.UNKNOWN;
  }

  private boolean heldByAnother(Device device, LedgerHistory history) {
    return new CloudDevices(cloud)
        .holder(device.udid())
        .filter(id -> history.reservation(id).isEmpty())
        .isPresent();
  }

  /** A list that cannot be read must not hide the refusal. */
  private List<Device> devicesNow() {
    try {
      return new CloudDevices(cloud).list(Group.ALL);
    } catch (Failure failure) {
      return List.of();
    }
  }
}

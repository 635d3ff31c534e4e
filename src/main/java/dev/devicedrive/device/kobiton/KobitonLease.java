package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.apps.AppReadiness;
import dev.devicedrive.device.kobiton.devices.Reservations;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Ending;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Reservation;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.step.Trait;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** An open session on Kobiton's hub. */
record KobitonLease(Cloud cloud, SessionHandle handle, AppReadiness apps, Wire wire)
    implements Lease {
  /** The key in {@link SessionHandle#resume} for the id of the account that started the session. */
  static final String ACCOUNT = "account";

  /** The WebDriver paths that Kobiton turns into steps of a test case. */
  private static final Pattern RECORDED_PATHS =
      Pattern.compile(
          "/(element/[^/]+/(click|clear|value)|elements?|element/active|back|keys|actions|orientation"
              + "|context|timeouts|location|touch/(longclick|perform)"
              + "|appium/device/(hide_keyboard|press_keycode))");

  KobitonLease(Cloud cloud, SessionHandle handle, AppReadiness apps) {
    this(cloud, handle, apps, cloud.hub().session(handle.sessionId()));
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.RECORDED);
  }

  @Override
  public boolean omitsFromTestCase(String path) {
    return !RECORDED_PATHS.matcher(path).matches();
  }

  @Override
  public String referenceTo(Path build, Progress progress) {
    String reference = apps.reference(cloud, build.toString(), progress);
    apps.await(cloud, reference, progress);
    return reference;
  }

  @Override
  public ObjectNode release(boolean deleted, boolean keepReservation) {
    ObjectNode reply = Json.object();
    Long number = handle.kobitonSessionId();
    if (number != null) {
      reply.put("explorerUrl", cloud.account().explorerUrl(number));
      if (deleted) {
        noteEnd(number);
      }
    }
    cloud
        .ledger()
        .history()
        .reservationOf(handle.device().udid(), cloud.time().now())
        .filter(held -> !keepReservation)
        .flatMap(this::endReservation)
        .or(cloud.ledger()::takeWarning)
        .ifPresent(warning -> reply.put("warning", warning));
    return reply;
  }

  /**
   * Notes a clean end in the ledger, unless the session's end is already there: a forced end must
   * keep its cooldown.
   */
  private void noteEnd(long number) {
    Device device = handle.device();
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

  /**
   * Ends the reservation, with retries, which Kobiton documents as safe. Returns a warning if it
   * may still hold the device.
   */
  private Optional<String> endReservation(Reservation held) {
    long id = held.reservationId();
    return CleanupRetry.on(
            cloud.time(),
            () -> new Reservations(cloud).end(id, "Release the device, as its session is over"))
        .map(
            failure ->
                "Reservation %d may still hold the device; end it with terminateReservation. %s"
                    .formatted(id, failure.getMessage()));
  }
}

package dev.devicedrive.insight.triage;

import static dev.devicedrive.insight.history.MergedSession.toSecond;

import dev.devicedrive.device.kobiton.api.CloudDelays;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Upload;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the ledger says that the cloud was still busy with at the moment {@code at}. */
record PendingCloudWork(String provider, LedgerHistory ledger, Instant at) {
  static final String AWAIT_PARSING =
      "Start only once getAppParsingStatus says OK. After a FAILURE_* state Kobiton gives no"
          + " reason: check that the build installs, and upload it again.";
  static final String AWAIT_COOLDOWN =
      "Wait until getDeviceStatus shows no cooldown, or use another device. End sessions with"
          + " control or the driver's quit, not terminateSession.";

  String source() {
    return ".kobiton/ledger/" + provider + ".json";
  }

  /** The app's upload, if it failed parsing or had not been seen to finish. */
  Optional<Evidence> unparsed(String app) {
    return ledger
        .upload(
            upload ->
                app.equals("kobiton-store:v" + upload.versionId())
                    || app.equals("kobiton-store:" + upload.appId()))
        .filter(upload -> failed(upload) || stillParsing(upload))
        .map(
            upload ->
                new Evidence(
                    source(),
                    "Version %d (%s) was confirmed at %s, and %s."
                        .formatted(
                            upload.versionId(),
                            upload.filename(),
                            toSecond(Objects.requireNonNullElse(upload.confirmedAt(), upload.at())),
                            failed(upload)
                                ? "its parsing ended in " + upload.state()
                                : "had not been seen parsed by " + toSecond(at))));
  }

  /** The forced end whose cooldown covered that moment. */
  Optional<Evidence> cooling(String udid, @Nullable Long deviceId) {
    return ledger.endings().stream()
        .filter(end -> end.terminated() && end.wasOn(udid, deviceId))
        .filter(end -> !at.isBefore(end.at()) && at.isBefore(end.cooldownUntil()))
        .filter(end -> end.readyAt() == null || at.isBefore(end.readyAt()))
        .reduce((earlier, later) -> later)
        .map(
            end ->
                new Evidence(
                    source(),
                    "Session %d on this device was terminated at %s; the cooldown was expected to last until %s."
                        .formatted(
                            end.kobitonSessionId(),
                            toSecond(end.at()),
                            toSecond(end.cooldownUntil()))));
  }

  private static boolean failed(Upload upload) {
    return upload.state() != null && upload.state().startsWith("FAILURE");
  }

  /**
   * Whether the upload was still being parsed. One whose status was never read again counts only
   * for the usual parsing time.
   */
  private boolean stillParsing(Upload upload) {
    Instant confirmed = upload.confirmedAt();
    return confirmed != null
        && !at.isBefore(confirmed)
        && at.isBefore(confirmed.plus(CloudDelays.KOBITON.parsing()))
        && (upload.parsedAt() == null || at.isBefore(upload.parsedAt()));
  }
}

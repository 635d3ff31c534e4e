package dev.devicedrive.device.kobiton;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.FailedStart;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import dev.devicedrive.device.kobiton.sessions.CloudSessions;
import dev.devicedrive.device.provider.Capabilities;
import dev.devicedrive.device.provider.Device;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Sessions that the hub made but whose reply was lost. They cost money and cannot be driven. Each
 * start marks its session's description, and only a session with that mark is ever ended.
 */
final class OrphanSessions {
  private static final String MARK = "device-drive ";

  /** A hub may take 15 minutes to make a session, which then idles for 30. */
  private static final Duration LONGEST_LIFE = Duration.ofMinutes(45);

  private final Cloud cloud;
  private final CloudSessions sessions;

  OrphanSessions(Cloud cloud) {
    this.cloud = cloud;
    this.sessions = new CloudSessions(cloud);
  }

  /**
   * Adds the start's id to the session's description. An id copied from an earlier start is
   * removed, or this session would be taken for that start's orphan and ended.
   */
  static Capabilities marked(Capabilities capabilities, String startId) {
    String own =
        capabilities.text("sessionDescription").orElse("").replaceAll(MARK + "start-\\w+", "");
    return capabilities.with(
        "kobiton:sessionDescription", (own.strip() + " " + MARK + startId).strip());
  }

  /**
   * Looks for the session that a start with a lost reply may have made, ends it if it is provably
   * ours, and returns a failure that says what was found.
   */
  Failure afterLostReply(Failure lost, String startId, Device device, Instant asked) {
    Optional<Long> ours = find(startId, device.udid());
    if (ours.isPresent()) {
      return ended(lost, ours.get(), device);
    }
    return CleanupRetry.uncancelled(() -> sessions.startedOn(device, asked))
        .map(
            session ->
                doubt(
                        lost,
                        "Session %d has just begun on this device, and nothing proves that it is this one."
                            .formatted(session.id()),
                        "Check with getSession that it is, and end it with terminateSession.")
                    .with("kobitonSessionId", session.id()))
        .orElseGet(
            () ->
                doubt(
                    lost,
                    "No session was found on the device so far.",
                    "Start again, which first ends one that has come late; listSessions would show it."));
  }

  /**
   * Ends the sessions on these devices that the hub made after a recent start had given up. Never
   * throws.
   */
  void endLateOnes(Predicate<String> udids) {
    Instant oldest = cloud.time().now().minus(LONGEST_LIFE);
    for (FailedStart start : cloud.ledger().history().failedStarts()) {
      if (start.at().isAfter(oldest) && udids.test(start.udid()) && isInDoubt(start)) {
        find(start.id(), start.udid())
            .ifPresent(id -> CleanupRetry.on(cloud.time(), () -> sessions.terminate(id, null)));
      }
    }
  }

  private Failure ended(Failure lost, long id, Device device) {
    return CleanupRetry.on(cloud.time(), () -> sessions.terminate(id, device))
        .map(
            refusal ->
                doubt(
                    lost,
                    "It made session %d, which cannot be driven and could not be ended: %s"
                        .formatted(id, refusal.getMessage()),
                    "End it with terminateSession."))
        .orElseGet(
            () ->
                doubt(
                        lost,
                        "It made session %d, which could not be driven and has been ended."
                            .formatted(id),
                        "Start again on another device, or on this one after its cooldown.")
                    .with("state", "ended"))
        .with("kobitonSessionId", id);
  }

  private Optional<Long> find(String startId, String udid) {
    return CleanupRetry.uncancelled(() -> sessions.marked(MARK + startId, udid))
        .map(CloudSession::id);
  }

  private static boolean isInDoubt(FailedStart start) {
    return start.error().path("error").asString("").equals(ErrorCode.OUTCOME_UNKNOWN.name())
        && !start.error().has("state");
  }

  private static Failure doubt(Failure lost, String finding, String next) {
    return new Failure(ErrorCode.OUTCOME_UNKNOWN, lost.getMessage() + " " + finding, next);
  }
}

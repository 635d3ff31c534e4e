package dev.devicedrive.session;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.session.record.IterationWriter;
import dev.devicedrive.session.setup.DeviceSetup;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Whether a session is open, and its end. This has a lock of its own, so that a signal can end a
 * session in the middle of a step.
 */
final class SessionLifecycle {
  private static final String UNCONFIRMED =
      "The session may still run, and is left to time out. terminateSession ends it now, by force on Kobiton; control with its sessionId tries again.";

  private final Lease lease;
  private final DeviceSetup setup;
  private final SessionFolder folder;
  private final IterationWriter iterations;
  private final Time time;
  private volatile SessionRecord record;
  private @Nullable Ending ending;

  /**
   * How the end went.
   *
   * @param fields what the provider has to say, and any warning
   * @param unrecorded why the end could not be stored, though the device is free
   */
  record Ending(ObjectNode fields, Optional<Failure> unrecorded) {}

  /** Whether the device session is known to be over, and what the provider has to say. */
  record Freed(boolean ended, ObjectNode fields) {}

  SessionLifecycle(
      Lease lease,
      DeviceSetup setup,
      SessionFolder folder,
      SessionRecord record,
      IterationWriter iterations,
      Time time) {
    this.lease = lease;
    this.setup = setup;
    this.folder = folder;
    this.record = record;
    this.iterations = iterations;
    this.time = time;
  }

  SessionRecord record() {
    return record;
  }

  /** Throws if the session has ended, and reopens it if it is blocked. */
  synchronized void proceed() {
    if (record.state() == SessionRecord.State.ENDED) {
      throw gone(record);
    }
    if (record.state() == SessionRecord.State.BLOCKED) {
      store(record.opened());
    }
  }

  synchronized void block(String reason) {
    if (ending == null) {
      store(record.blocked(reason));
    }
  }

  /**
   * Ends the session with WebDriver's DELETE, only once. DELETE is sent even if the session seems
   * gone, since Appium may have lost only its driver.
   */
  synchronized Ending end(Outcome outcome, String reason, boolean keepReservation) {
    if (ending != null) {
      return ending;
    }
    // Only Kobiton has a route that ends a session by force, and it goes by the session's number.
    boolean forced = outcome == Outcome.TERMINATED && record.kobitonSessionId() != null;
    String notUndone =
        forced ? "" : setup.end(outcome == Outcome.SERVER_STOPPED || outcome == Outcome.TERMINATED);
    Freed freed =
        forced
            ? new Freed(true, lease.release(true, keepReservation))
            : free(lease, time, keepReservation);
    ObjectNode fields = freed.fields();
    if (!notUndone.isEmpty()) {
      fields.put("warning", (fields.path("warning").asString("") + " " + notUndone).strip());
    }
    iterations.note(
        "ended (%s): %s%s"
            .formatted(
                outcome.word(),
                reason,
                fields.has("warning") ? " " + fields.get("warning").asString() : ""));
    String explorer = Json.text(fields.path("explorerUrl")).orElse(null);
    Optional<Failure> unrecorded = Optional.empty();
    try {
      store(
          record.ended(
              new SessionRecord.End(outcome, time.now(), freed.ended(), explorer), reason));
    } catch (Failure failure) {
      unrecorded = Optional.of(failure);
    }
    ending = new Ending(fields, unrecorded);
    return ending;
  }

  static Failure gone(SessionRecord record) {
    return new Failure(
        ErrorCode.SESSION_GONE,
        describeEnd(record),
        "Start another with startSession; getSession still reads this one.");
  }

  /** How a session ended, in words for the agent. */
  static String describeEnd(SessionRecord record) {
    SessionRecord.End end = record.end();
    return "Session %s has ended (%s)."
            .formatted(
                Json.quote(record.sessionId()), end == null ? "unknown" : end.outcome().word())
        + (end != null && end.outcome() == Outcome.IDLE ? " " + record.reason() : "")
        + (record.isUnconfirmed() ? " Its DELETE failed. " + UNCONFIRMED : "");
  }

  /** The failure for an end that could not be stored. */
  static Failure unrecordedEnd(Failure cause, SessionRecord record) {
    return cause
        .at(
            record.isUnconfirmed()
                ? UNCONFIRMED + " That was not recorded"
                : "The device session was ended, but that was not recorded")
        .with("state", record.stateWord());
  }

  /**
   * Ends the device session and releases its lease. A failed DELETE is retried, since repeating it
   * is harmless. Kobiton's terminate route is no fallback: it costs a cooldown and the test case.
   */
  static Freed free(Lease lease, Time time, boolean keepReservation) {
    Optional<Failure> refusal = CleanupRetry.on(time, () -> lease.wire().delete());
    boolean ended = refusal.isEmpty() || lease.traits().contains(Lease.Trait.OWN_PROCESS);
    ObjectNode fields = lease.release(ended, keepReservation);
    if (refusal.isPresent()) {
      String warning =
          "DELETE failed (%s). %s %s"
              .formatted(
                  refusal.get().getMessage(),
                  ended ? "Its driver was killed." : UNCONFIRMED,
                  fields.path("warning").asString(""));
      fields.put("warning", warning.strip());
    }
    return new Freed(ended, fields);
  }

  private void store(SessionRecord changed) {
    record = changed;
    folder.write(changed);
  }
}

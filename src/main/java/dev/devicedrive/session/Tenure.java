package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.fleet.Lease;
import dev.devicedrive.store.SessionFolder;
import dev.devicedrive.store.SessionRecord;
import dev.devicedrive.store.SessionRecord.Outcome;
import dev.devicedrive.webdriver.DriverFailure;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Whether a session is open, and its end. This has a lock of its own, so that a signal can end a
 * session in the middle of a step.
 */
final class Tenure {
  private final Lease lease;
  private final SessionFolder folder;
  private final Journal journal;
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

  Tenure(Lease lease, SessionFolder folder, SessionRecord record, Journal journal, Time time) {
    this.lease = lease;
    this.folder = folder;
    this.record = record;
    this.journal = journal;
    this.time = time;
  }

  SessionRecord record() {
    return record;
  }

  /** Throws if it has ended; a blocked session is open again from here on. */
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

  /** Ends it with WebDriver's DELETE, unless the server has already let go of it. Only once. */
  synchronized Ending end(Outcome outcome, String reason, boolean keepReservation) {
    if (ending != null) {
      return ending;
    }
    Optional<Failure> refusal =
        outcome == Outcome.GONE || outcome == Outcome.TERMINATED
            ? Optional.empty()
            : delete(lease, time);
    ObjectNode fields = lease.release(refusal.isEmpty(), keepReservation);
    refusal.ifPresent(
        failure ->
            fields.put(
                "warning",
                "DELETE failed, so the session is left to time out. " + failure.getMessage()));
    journal.note(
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
              new SessionRecord.End(outcome, time.now(), refusal.isEmpty(), explorer), reason));
    } catch (Failure failure) {
      unrecorded = Optional.of(failure);
    }
    ending = new Ending(fields, unrecorded);
    return ending;
  }

  static Failure gone(SessionRecord record) {
    SessionRecord.End end = record.end();
    return new Failure(
        ErrorCode.SESSION_GONE,
        "Session %s has ended (%s)."
            .formatted(
                Json.quote(record.sessionId()), end == null ? "unknown" : end.outcome().word()),
        "Start another with startSession; getSession still reads this one.");
  }

  /**
   * Unlike an action, a DELETE does no harm twice, so one that may have been lost is sent again.
   */
  static Optional<Failure> delete(Lease lease, Time time) {
    boolean interrupted = Thread.interrupted();
    try {
      for (int attempt = 1; ; attempt++) {
        try {
          lease.wire().delete();
          return Optional.empty();
        } catch (Failure failure) {
          if (attempt == 4 || !isPassing(failure)) {
            return Optional.of(failure);
          }
          interrupted |= pause(time, Duration.ofMillis(100L * attempt));
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean isPassing(Failure failure) {
    return failure instanceof DriverFailure answer
        ? answer.status() == 429 || answer.status() == 408 || answer.status() > 501
        : failure.code() == ErrorCode.OUTCOME_UNKNOWN;
  }

  /** Returns whether the call was cancelled meanwhile, which must not stop the clean-up. */
  private static boolean pause(Time time, Duration duration) {
    try {
      time.sleep(duration);
      return false;
    } catch (Cancelled e) {
      return true;
    }
  }

  private void store(SessionRecord changed) {
    record = changed;
    folder.write(changed);
  }
}

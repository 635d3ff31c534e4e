package dev.devicedrive.session;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionLocks;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionStarter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Ends stored sessions that no server drives: one whose files are damaged, and one whose DELETE
 * failed.
 */
final class StoredSessionCleanup {
  private final SessionDependencies dependencies;
  private final Supplier<? extends SessionStarter> leases;
  private final SessionLocks locks;

  /** For each session that this server marked as ended although its DELETE failed, a new try. */
  private final Map<Path, Runnable> retries = new ConcurrentHashMap<>();

  StoredSessionCleanup(
      SessionDependencies dependencies,
      Supplier<? extends SessionStarter> leases,
      SessionLocks locks) {
    this.dependencies = dependencies;
    this.leases = leases;
    this.locks = locks;
  }

  /** Locks the session for this server; throws if another server holds it. */
  void take(SessionFolder folder) {
    if (!locks.take(folder)) {
      throw new Failure(
          ErrorCode.NO_SUCH_SESSION,
          "Session %s is held by another running device-drive server."
              .formatted(Json.quote(String.valueOf(folder.path().getFileName()))),
          "Drive it from that server, or stop that server first.");
    }
  }

  /** Records the end of a locked session that is known to be over, and releases the lock. */
  void noteEnd(SessionFolder folder, Outcome outcome, String reason) {
    try {
      SessionRecord record = folder.record();
      if (record.state() != SessionRecord.State.ENDED) {
        folder.write(
            record.ended(
                new SessionRecord.End(outcome, dependencies.time().now(), true, null), reason));
        folder.note(dependencies.time().now(), "ended (%s): %s".formatted(outcome.word(), reason));
        dependencies.listeners().forEach(listener -> listener.concluded(folder));
      }
    } finally {
      locks.release(folder);
    }
  }

  /**
   * As {@link #noteEnd}, after the cloud was told to stop it. That also settles an unconfirmed end.
   */
  void noteForcedEnd(SessionFolder folder, boolean wasRunning, String reason) {
    retries.remove(folder.path());
    try {
      SessionRecord record = folder.record();
      SessionRecord.End end = record.end();
      if (end != null && !end.deleted()) {
        confirm(folder, record, end, wasRunning ? Outcome.TERMINATED : end.outcome());
        folder.note(dependencies.time().now(), "terminateSession confirmed its end");
      }
      noteEnd(folder, Outcome.TERMINATED, reason);
    } finally {
      locks.release(folder);
    }
  }

  private static void confirm(
      SessionFolder folder, SessionRecord record, SessionRecord.End end, Outcome outcome) {
    folder.write(
        record.ended(
            new SessionRecord.End(outcome, end.at(), true, end.explorerUrl()),
            Optional.ofNullable(record.reason()).orElse("")));
  }

  void retryLater(SessionFolder folder, SessionRecord record) {
    retries.put(folder.path(), () -> deleteAgain(folder, record));
  }

  List<Runnable> retries() {
    return List.copyOf(retries.values());
  }

  /**
   * Whether the session has ended; if its DELETE had failed, that is sent again. If its files are
   * damaged, ends it and throws a failure that describes the damage.
   */
  boolean isOver(SessionFolder folder) {
    SessionRecord record;
    try {
      record = folder.record();
      if (record.state() != SessionRecord.State.ENDED) {
        SessionHandles.of(folder, record);
        return false;
      }
    } catch (Failure damage) {
      throw damage.code() == ErrorCode.STORE_FAILED ? endDamaged(folder, damage) : damage;
    }
    deleteAgain(folder, record);
    retries.remove(folder.path());
    return true;
  }

  /** Tries again to end a session whose DELETE failed; throws if it fails again. */
  private void deleteAgain(SessionFolder folder, SessionRecord record) {
    SessionRecord.End end = record.end();
    if (end != null && !end.deleted()) {
      delete(folder, record);
      confirm(folder, record, end, end.outcome());
      folder.note(dependencies.time().now(), "a later DELETE ended it");
    }
  }

  /** Frees the device of a session that cannot be taken up. The damaged file is left as it is. */
  private Failure endDamaged(SessionFolder folder, Failure damage) {
    SessionRecord record = folder.recordOrSpare();
    take(folder);
    try {
      delete(folder, record);
      folder.forgetSecrets();
    } finally {
      locks.release(folder);
    }
    return damage
        .at("The device session was ended, but that was not recorded")
        .with("state", "ended");
  }

  private void delete(SessionFolder folder, SessionRecord record) {
    Lease lease;
    try {
      lease = leases.get().resume(SessionHandles.bare(record));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.SESSION_GONE) {
        return;
      }
      throw failure;
    }
    dependencies.setupOf(lease, folder, record).end(true);
    SessionLifecycle.Freed freed = SessionLifecycle.free(lease, dependencies.time(), false);
    if (!freed.ended()) {
      throw new Failure(
              ErrorCode.UPSTREAM_ERROR,
              freed.fields().path("warning").asString(""),
              record.kobitonSessionId() != null
                  ? "Call terminateSession."
                  : "Try again later, or tell the user that the session may hold the device until it times out.")
          .with("state", "unconfirmed");
    }
  }
}

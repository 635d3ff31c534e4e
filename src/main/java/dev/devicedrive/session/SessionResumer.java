package dev.devicedrive.session;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionLocks;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import java.util.function.BiFunction;

/** Resumes, from its files, a session that an earlier server left open. */
final class SessionResumer {
  private final SessionLocks locks;
  private final StoredSessionCleanup cleanup;
  private final BiFunction<SessionFolder, SessionRecord, Session> reconnect;

  /** {@code reconnect} reaches the device again, and adds the session to those that are held. */
  SessionResumer(
      SessionLocks locks,
      StoredSessionCleanup cleanup,
      BiFunction<SessionFolder, SessionRecord, Session> reconnect) {
    this.locks = locks;
    this.cleanup = cleanup;
    this.reconnect = reconnect;
  }

  Session resume(SessionFolder folder) {
    try {
      return lockAndReconnect(folder);
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.STORE_FAILED
          ? new Failure(
              failure.code(),
              failure.getMessage(),
              failure.next() + " control with this sessionId still frees the device.")
          : failure;
    }
  }

  private Session lockAndReconnect(SessionFolder folder) {
    openRecord(folder);
    cleanup.take(folder);
    try {
      // The previous server may have ended the session between the check above and taking the lock.
      Session session = reconnect.apply(folder, openRecord(folder));
      session.note("taken up by a new server");
      return session;
    } catch (RuntimeException | Error e) {
      if (e instanceof Failure failure && failure.code() == ErrorCode.SESSION_GONE) {
        cleanup.noteEnd(folder, Outcome.GONE, failure.getMessage());
      }
      locks.release(folder);
      throw e;
    }
  }

  private static SessionRecord openRecord(SessionFolder folder) {
    SessionRecord record = folder.record();
    if (record.state() == SessionRecord.State.ENDED) {
      throw SessionLifecycle.gone(record);
    }
    return record;
  }
}

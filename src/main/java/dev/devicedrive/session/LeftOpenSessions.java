package dev.devicedrive.session;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SessionLocks;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/** Finds the sessions of this workspace that may still run, and that no live server holds. */
final class LeftOpenSessions {
  private static final int MOST_NAMED = 20;

  /** By then a session whose DELETE failed has timed out. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(1);

  private final SessionStore store;
  private final SessionLocks locks;
  private final Time time;

  /** Folders that need not be read again. */
  private final Set<Path> over = ConcurrentHashMap.newKeySet();

  LeftOpenSessions(SessionStore store, SessionLocks locks, Time time) {
    this.store = store;
    this.locks = locks;
    this.time = time;
  }

  /**
   * Those found, newest first. A store that cannot be read fails the start, and not this search.
   */
  List<ObjectNode> find() {
    try {
      return store.contents(folder -> !over.contains(folder)).sessions().stream()
          .filter(this::mayStillRun)
          .filter(stored -> locks.isFree(stored.folder()))
          .limit(MOST_NAMED)
          .map(stored -> row(stored.record()))
          .toList();
    } catch (Failure unreadable) {
      return List.of();
    }
  }

  private boolean mayStillRun(SessionStore.Stored stored) {
    SessionRecord.End end = stored.record().end();
    if (end == null || (!end.deleted() && end.at().plus(LONGEST_TIMEOUT).isAfter(time.now()))) {
      return true;
    }
    over.add(stored.folder().path());
    return false;
  }

  private static ObjectNode row(SessionRecord record) {
    ObjectNode json =
        Json.object()
            .put("sessionId", record.sessionId())
            .put("udid", record.udid())
            .put("state", record.stateWord());
    return record.keepAlive() ? json.put("keepAlive", true) : json;
  }
}

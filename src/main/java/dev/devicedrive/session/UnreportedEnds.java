package dev.devicedrive.session;

import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ends that the agent did not ask for and that no reply has explained. */
final class UnreportedEnds {
  private final List<String> notices = new ArrayList<>();
  private @Nullable SessionRecord latest;

  /** Called for each session that has just ended. */
  synchronized void consider(Session session) {
    SessionRecord record = session.record();
    SessionRecord.End end = record.end();
    latest = session.endedBetweenCalls() ? record : null;
    // The replies of control and of a replay have a warning of their own.
    boolean hasNoWarning =
        end != null && Set.of(Outcome.MAX_ITERS, Outcome.CANCELLED).contains(end.outcome());
    if (session.endedBetweenCalls() || (record.isUnconfirmed() && hasNoWarning)) {
      notices.add(SessionLifecycle.describeEnd(record));
    }
  }

  /** What the next reply must say. Each end is told once. */
  synchronized Optional<String> takeNotice() {
    String notice = String.join(" ", notices);
    notices.clear();
    return Optional.of(notice).filter(text -> !text.isEmpty());
  }

  /** The session that a call without an id would have meant, if it ended between calls. */
  synchronized Optional<SessionRecord> latest() {
    return Optional.ofNullable(latest);
  }
}

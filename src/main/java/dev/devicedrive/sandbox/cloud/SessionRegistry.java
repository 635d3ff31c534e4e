package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.Event.Ending;
import dev.devicedrive.sandbox.log.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The open sessions and the newest ended ones. Opening books a device and ending frees it. */
public final class SessionRegistry {
  private static final int MOST_ENDED = 100;

  private final DevicePool devicePool;
  private final Duration lag;
  private final Time time;
  private final LongSupplier ids;
  private final EventLog log;
  private final List<SimulatedSession> open = new ArrayList<>();
  private final Deque<SimulatedSession> ended = new ArrayDeque<>();

  SessionRegistry(DevicePool devicePool, Duration lag, Time time, LongSupplier ids, EventLog log) {
    this.devicePool = devicePool;
    this.lag = lag;
    this.time = time;
    this.ids = ids;
    this.log = log;
  }

  /** Opens a session on the first free candidate. */
  public synchronized SimulatedSession start(
      List<SimulatedDevice> candidates, SimulatedSession.StartRequest startRequest) {
    SimulatedDevice device = devicePool.book(candidates, startRequest.user());
    SimulatedSession record =
        new SimulatedSession(ids.getAsLong(), device, startRequest, time.now());
    open.add(record);
    log.add(
        new Event.SessionCreated(record.hubId(), record.id(), device.udid(), startRequest.build()));
    return record;
  }

  /** Ends a session, and says whether it was still open. */
  public synchronized boolean end(SimulatedSession record, Ending how) {
    if (!open.remove(record)) {
      return false;
    }
    record.end(new SimulatedSession.End(how, time.now()));
    if (ended.size() == MOST_ENDED) {
      ended.removeFirst();
    }
    ended.addLast(record);
    devicePool.free(record.device(), how == Ending.TERMINATED);
    log.add(new Event.SessionEnded(record.hubId(), how));
    return true;
  }

  /** Ends the sessions whose {@code newCommandTimeout} has passed. */
  public void endIdle() {
    Instant now = time.now();
    open().stream().filter(r -> r.isIdle(now)).forEach(r -> end(r, Ending.TIMED_OUT));
  }

  public synchronized List<SimulatedSession> open() {
    return List.copyOf(open);
  }

  synchronized List<SimulatedSession> newestFirst() {
    return Stream.concat(open.stream(), ended.stream())
        .sorted(Comparator.comparingLong(SimulatedSession::id).reversed())
        .toList();
  }

  public SimulatedSession byId(long id) {
    return newestFirst().stream()
        .filter(record -> record.id() == id)
        .findFirst()
        .orElseThrow(() -> new RejectedRequest(404, "Session " + id + " not found"));
  }

  /** The state that replies show, which lags behind the real end. */
  public String shownState(SimulatedSession record) {
    return endedFor(record, lag) ? record.state() : "START";
  }

  boolean hasArtifacts(SimulatedSession record) {
    return endedFor(record, lag.multipliedBy(2));
  }

  private boolean endedFor(SimulatedSession record, Duration duration) {
    return record.end().filter(end -> !time.now().isBefore(end.at().plus(duration))).isPresent();
  }
}

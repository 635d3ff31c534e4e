package dev.devicedrive.session;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionLocks;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionStarter;
import dev.devicedrive.step.OpenUrlStep;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The sessions that this process holds: starting them, finding them, and ending them all. */
public final class Sessions {
  private static final String TERMINATED = "Stopped by terminateSession.";

  private final SessionDependencies dependencies;
  private final Supplier<? extends SessionStarter> leases;
  private final SessionStore store;
  private final SessionLocks locks = new SessionLocks();
  private final List<Session> open = new CopyOnWriteArrayList<>();
  private final Semaphore slots = new Semaphore(Limits.OPEN_SESSIONS);
  private final Map<Thread, CompletableFuture<Void>> starting = new ConcurrentHashMap<>();
  private final StoredSessionCleanup cleanup;
  private final SessionResumer resumer;
  private final LeftOpenSessions leftOpen;
  private final UnreportedEnds unreported = new UnreportedEnds();
  private final Set<SessionFolder> replaying = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  /**
   * A session whose first screen has been read, why its first URL did not open, if so, and what
   * else to tell.
   */
  public record Started(Session session, Optional<Failure> urlFailure, List<String> hints) {}

  public Sessions(
      SessionDependencies dependencies,
      Supplier<? extends SessionStarter> leases,
      SessionStore store) {
    this.dependencies = dependencies;
    this.leases = leases;
    this.store = store;
    this.cleanup = new StoredSessionCleanup(dependencies, leases, locks);
    this.resumer = new SessionResumer(locks, cleanup, this::reconnect);
    this.leftOpen = new LeftOpenSessions(store, locks, dependencies.time());
  }

  /** Starts a session. If anything fails or is cancelled once it exists, it is ended again. */
  public Started start(SessionPlan plan, Progress progress) {
    Optional<OpenUrlStep> opening = plan.opening();
    ObjectNode start = plan.toJson(dependencies.redactor());
    store.checkWritable();
    CompletableFuture<Void> pending = new CompletableFuture<>();
    starting.put(Thread.currentThread(), pending);
    try {
      Session session =
          inFreeSlot(() -> adopt(leases.get().start(plan.request(), progress), plan, start));
      try {
        checkWanted();
        List<String> hints = session.exclusively(locked -> locked.inspect(session.setup()::begin));
        hints.forEach(session::note);
        Optional<Failure> urlFailure =
            session.exclusively(locked -> locked.open(opening, progress));
        if (urlFailure
            .filter(f -> f.code() == ErrorCode.BAD_INPUT || f.code() == ErrorCode.SESSION_GONE)
            .isPresent()) {
          throw urlFailure.get();
        }
        return new Started(session, urlFailure, hints);
      } catch (RuntimeException | Error e) {
        abandon(session, e);
        throw e;
      }
    } finally {
      starting.remove(Thread.currentThread());
      pending.complete(null);
    }
  }

  /**
   * The session with this id, resumed from its files if need be; with no id, the only open one. A
   * session that a replay is driving is refused, since another caller's step would spoil the test.
   */
  public Session get(Optional<String> id) {
    if (id.isPresent()) {
      Session session = held(id.get()).orElseGet(() -> resume(id.get()));
      if (isReplaying(session)) {
        throw Failure.badInput(
            "Session %s is running a saved test.".formatted(Json.quote(id.get())),
            "Wait for runTestCase to answer, or stop it with terminateSession.");
      }
      return session;
    }
    List<Session> now = open.stream().filter(session -> !isReplaying(session)).toList();
    if (now.size() == 1) {
      return now.get(0);
    }
    if (now.isEmpty()) {
      throw unreported.latest().map(SessionLifecycle::gone).orElseGet(this::noneOpen);
    }
    throw Failure.badInput(
            "%d sessions are open, so sessionId is needed.".formatted(now.size()),
            "Pass one of sessions.")
        .with("sessions", now.stream().map(session -> brief(session.record())).toList());
  }

  /**
   * The session with this WebDriver id or Kobiton number, if this process holds it. Never waits.
   */
  public Optional<Session> held(String id) {
    return open.stream()
        .filter(session -> session.record().isCalled(id))
        .reduce((earlier, later) -> later);
  }

  public List<Session> held() {
    return List.copyOf(open);
  }

  /** Whether {@link #stop} has settings to put back or a video to fetch. */
  public boolean needsDeviceCleanup() {
    return open.stream()
        .anyMatch(session -> !session.record().keepAlive() && session.setup().needsCleanup());
  }

  /** The sessions of this workspace that may still run, and that no live server holds. */
  public List<ObjectNode> leftOpen() {
    return leftOpen.find();
  }

  /** What the next reply must say about sessions that ended unasked. */
  public Optional<String> takeNotice() {
    return unreported.takeNotice();
  }

  public boolean isStarting() {
    return !starting.isEmpty();
  }

  /**
   * Puts the device's settings back before the cloud is told to stop this session. Returns any
   * warning.
   */
  public Optional<String> prepareTermination(String id) {
    return held(id).map(session -> session.setup().end(true)).filter(warning -> !warning.isEmpty());
  }

  /**
   * Records that the cloud was told to stop this session, unless another live server holds it.
   *
   * @param wasRunning false where it turned out to be over already
   */
  public void noteTerminated(String id, boolean wasRunning) {
    Optional<Session> session = held(id);
    if (session.isPresent()) {
      session.get().end(Outcome.TERMINATED, TERMINATED, true);
      return;
    }
    store
        .find(id)
        .filter(locks::take)
        .ifPresent(folder -> cleanup.noteForcedEnd(folder, wasRunning, TERMINATED));
  }

  /**
   * Stops the call that is using a session with no forced end, and sends DELETE. Returns any
   * warning.
   */
  public Optional<String> stopAndDelete(Session session) {
    return Json.text(
        session
            .halting(() -> session.end(Outcome.TERMINATED, TERMINATED, true))
            .fields()
            .path("warning"));
  }

  /**
   * Sends DELETE at once, side by side, for every session that is not to be kept alive. A later
   * call sends nothing more.
   *
   * @return completes when they have ended, and with them any session that was still starting
   */
  public CompletableFuture<Void> stop() {
    if (stopping.compareAndSet(false, true)) {
      var unused = endAll().whenComplete((done, fault) -> stopped.complete(null));
    }
    return stopped;
  }

  /** Lets another server take up the sessions that stay open, as the end of the process would. */
  public void releaseLocks() {
    locks.releaseAll();
  }

  private CompletableFuture<Void> endAll() {
    open.forEach(session -> session.idleWatch().stop());
    Executor side = task -> Threads.named("end-session").newThread(task).start();
    Stream<CompletableFuture<Void>> again =
        cleanup.retries().stream().map(retry -> CompletableFuture.runAsync(retry, side));
    Stream<CompletableFuture<Void>> ends =
        open.stream()
            .filter(session -> !session.record().keepAlive())
            .map(
                session ->
                    CompletableFuture.runAsync(
                        () -> session.end(Outcome.SERVER_STOPPED, "The server stopped.", false),
                        side));
    return CompletableFuture.allOf(
        Stream.concat(Stream.concat(ends, again), starting.values().stream())
            .toArray(CompletableFuture<?>[]::new));
  }

  /** Ends a session whose id its caller will never learn. */
  public void abandon(Session session, Throwable why) {
    session.end(
        Outcome.CANCELLED, "The start did not complete: " + why.getMessage(), !stopping.get());
  }

  /**
   * For a caller who wants to end this session: its folder, if {@link StoredSessionCleanup#isOver}.
   */
  public Optional<SessionFolder> ended(String id) {
    return held(id).isPresent() ? Optional.empty() : store.find(id).filter(cleanup::isOver);
  }

  private boolean isReplaying(Session session) {
    return replaying.contains(session.folder());
  }

  private Session adopt(Lease lease, SessionPlan plan, ObjectNode start) {
    try {
      SessionRecord record =
          SessionHandles.record(lease.handle(), plan, start, dependencies.time().now());
      SessionFolder folder = store.create(record.sessionId());
      locks.take(folder);
      folder.writeSpare(record);
      folder.writeCapabilities(lease.handle().requested());
      folder.write(record);
      if (plan.replay()) {
        replaying.add(folder);
      }
      Session session = register(lease, folder, record);
      session.note(
          "started on %s (%s): %s".formatted(record.udid(), record.provider(), record.intent()));
      return session;
    } catch (RuntimeException | Error e) {
      SessionLifecycle.free(lease, dependencies.time(), true);
      throw e;
    }
  }

  private synchronized Session resume(String id) {
    return held(id).orElseGet(() -> resumer.resume(store.get(id)));
  }

  private Session reconnect(SessionFolder folder, SessionRecord record) {
    return inFreeSlot(
        () -> register(leases.get().resume(SessionHandles.of(folder, record)), folder, record));
  }

  private Session register(Lease lease, SessionFolder folder, SessionRecord record) {
    Session session = new Session(dependencies, lease, folder, record, this::forget);
    open.add(session);
    // A browser that we started costs nothing, and its driver never drops it.
    if (!lease.traits().containsAll(Set.of(Lease.Trait.LOCAL_BROWSER, Lease.Trait.OWN_PROCESS))) {
      session.idleWatch().start();
    }
    return session;
  }

  private void forget(Session session) {
    unreported.consider(session);
    if (open.remove(session)) {
      slots.release();
      replaying.remove(session.folder());
      if (session.record().isUnconfirmed()) {
        cleanup.retryLater(session.folder(), session.record());
      }
      locks.release(session.folder());
    }
  }

  private Session inFreeSlot(Supplier<Session> opening) {
    if (!slots.tryAcquire()) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "%d sessions are open, which is the limit of one server.".formatted(Limits.OPEN_SESSIONS),
          "End one with control first.");
    }
    try {
      checkWanted();
      return opening.get();
    } catch (RuntimeException | Error e) {
      slots.release();
      throw e;
    }
  }

  private void checkWanted() {
    Cancelled.check();
    if (stopping.get()) {
      throw new Cancelled();
    }
  }

  private Failure noneOpen() {
    List<ObjectNode> left =
        store.contents().sessions().stream()
            .map(SessionStore.Stored::record)
            .filter(record -> record.state() != SessionRecord.State.ENDED)
            .filter(record -> held(record.sessionId()).isEmpty())
            .limit(5)
            .map(Sessions::brief)
            .toList();
    Failure failure =
        new Failure(
            ErrorCode.NO_SUCH_SESSION,
            "This server has no open session.",
            "Call startSession, or pass the sessionId of a session that an earlier server left open.");
    return left.isEmpty() ? failure : failure.with("sessions", left);
  }

  private static ObjectNode brief(SessionRecord record) {
    return Json.object().put("sessionId", record.sessionId()).put("udid", record.udid());
  }
}

package dev.devicedrive.session;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.KeepAlive;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.record.IterationWriter;
import dev.devicedrive.session.setup.DeviceSetup;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One open session. Any thread may read its record or end it. Everything that touches the device
 * goes through {@link #exclusively}, so one caller's steps never mix with another's.
 */
public final class Session {
  private final DeviceAccess access;
  private final IdleWatch idleWatch;
  private final SessionHandle handle;
  private final SessionFolder folder;
  private final IterationWriter iterations;
  private final DeviceSetup setup;
  private final SessionLifecycle lifecycle;
  private final List<SessionListener> listeners;
  private final Consumer<Session> onEnd;
  private final LockedSession locked;
  private volatile boolean endedBetweenCalls;

  Session(
      SessionDependencies dependencies,
      Lease lease,
      SessionFolder folder,
      SessionRecord record,
      Consumer<Session> onEnd) {
    this.access = new DeviceAccess(dependencies.time());
    this.handle = lease.handle();
    this.folder = folder;
    this.onEnd = onEnd;
    this.listeners = dependencies.listeners();
    this.iterations =
        new IterationWriter(folder, dependencies.time(), dependencies.settings().secrets());
    this.setup = dependencies.setupOf(lease, folder, record);
    this.lifecycle =
        new SessionLifecycle(lease, setup, folder, record, iterations, dependencies.time());
    this.locked = new LockedSession(this, dependencies, lease, iterations, lifecycle);
    this.idleWatch =
        new IdleWatch(
            access,
            new KeepAlive(lease.wire(), SessionHandles.kind(lease).recorded(), handle.requested()),
            setup::keepRecording,
            dependencies.time(),
            this::endBetweenCalls);
  }

  public SessionRecord record() {
    return lifecycle.record();
  }

  public boolean isOpen() {
    return record().state() != SessionRecord.State.ENDED;
  }

  public SessionHandle handle() {
    return handle;
  }

  public SessionFolder folder() {
    return folder;
  }

  /** The number of the latest iteration. */
  public int iteration() {
    return iterations.last();
  }

  /**
   * Runs the work while no other thread can use the device. The work must not keep its argument.
   */
  public <T> T exclusively(Function<LockedSession, T> work) {
    return access.use(() -> work.apply(locked));
  }

  /** Reads something of the device between iterations. Nothing is stored. */
  public <T> T inspect(Function<Driver, T> reading) {
    return exclusively(session -> session.inspect(reading));
  }

  /** Stores the last iteration's screenshot and source, if they are still pending. */
  public void storePending() {
    exclusively(
        session -> {
          session.storePending();
          return null;
        });
  }

  /** Whether a call is using the device now. */
  public boolean isBusy() {
    return access.isInUse();
  }

  /** Runs a forced end, and stops any call that is using the device before its next command. */
  public <T> T halting(Supplier<T> forcedEnd) {
    return access.halting(forcedEnd);
  }

  /** Notes that the agent still attends to the session, in a call that does not use the device. */
  public void noteCall() {
    idleWatch.noteCall();
  }

  IdleWatch idleWatch() {
    return idleWatch;
  }

  void checkNotHalted() {
    access.checkNotHalted();
  }

  /** Whether it ended while no call was running, so that no reply has told of it. */
  boolean endedBetweenCalls() {
    return endedBetweenCalls;
  }

  private void endBetweenCalls(Outcome outcome, String reason) {
    access.awaitHalt();
    if (isOpen()) {
      endedBetweenCalls = true;
      end(outcome, reason, false);
    }
  }

  /** Does not wait for a step that is under way. */
  SessionLifecycle.Ending end(Outcome outcome, String reason, boolean keepReservation) {
    access.awaitHalt();
    idleWatch.stop();
    boolean first = isOpen();
    SessionLifecycle.Ending ending = lifecycle.end(outcome, reason, keepReservation);
    if (first) {
      onEnd.accept(this);
      tell(listener -> listener.concluded(folder));
    }
    return ending;
  }

  DeviceSetup setup() {
    return setup;
  }

  void note(String text) {
    iterations.note(text);
  }

  void tell(Consumer<SessionListener> event) {
    for (SessionListener listener : listeners) {
      try {
        event.accept(listener);
      } catch (Failure failure) {
        iterations.note(failure.getMessage());
      }
    }
  }
}

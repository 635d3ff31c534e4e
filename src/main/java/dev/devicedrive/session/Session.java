package dev.devicedrive.session;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionRecord.Outcome;
import dev.devicedrive.device.provider.Lease;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.device.webdriver.dialect.Driver;
import dev.devicedrive.session.record.IterationWriter;
import dev.devicedrive.session.setup.DeviceSetup;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One open session. Any thread may read its record or end it. Everything that touches the device
 * goes through {@link #exclusively}, so one caller's steps never mix with another's.
 */
public final class Session {
  private final Object lock = new Object();
  private final SessionHandle handle;
  private final SessionFolder folder;
  private final IterationWriter iterations;
  private final DeviceSetup setup;
  private final SessionLifecycle lifecycle;
  private final List<SessionListener> listeners;
  private final Consumer<Session> onEnd;
  private final LockedSession locked;

  Session(
      SessionDependencies dependencies,
      Lease lease,
      SessionFolder folder,
      SessionRecord record,
      Consumer<Session> onEnd) {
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
    synchronized (lock) {
      return work.apply(locked);
    }
  }

  /** Reads something of the device between iterations. Nothing is stored. */
  public <T> T inspect(Function<Driver, T> reading) {
    return exclusively(session -> session.inspect(reading));
  }

  /** Stores the last iteration's screenshot and source, if they are still pending. */
  public void storePending() {
    synchronized (lock) {
      locked.storePending();
    }
  }

  /** Does not wait for a step that is under way. */
  SessionLifecycle.Ending end(Outcome outcome, String reason, boolean keepReservation) {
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

package dev.devicedrive.device.provider;

import dev.devicedrive.core.Progress;

/** Starts and resumes sessions. */
public interface SessionStarter {
  /**
   * Starts a session, waiting for whatever must be ready first. If the call is cancelled while the
   * session is being made, the lease is still returned, with the interrupt flag set, so that the
   * caller can end it.
   */
  Lease start(StartRequest request, Progress progress);

  /**
   * Connects to a session that another process started; fails with {@code SESSION_GONE} if it
   * cannot.
   */
  Lease resume(SessionHandle handle);
}

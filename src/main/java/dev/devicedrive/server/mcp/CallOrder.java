package dev.devicedrive.server.mcp;

/**
 * Which earlier calls a tool's call waits for. A script can then be piped in at once and mean what
 * it would mean sent line by line, while calls on different sessions still run side by side.
 */
public enum CallOrder {
  /** Waits for nothing. */
  FREE,

  /**
   * Changes or reads a device's reservation: after DEVICE and START calls with its {@code udid}.
   */
  DEVICE,

  /**
   * Opens a session: after DEVICE calls with its {@code udid}, after session calls that omit {@code
   * sessionId}, and after ENDING calls.
   */
  START,

  /**
   * Uses one session. With a {@code sessionId}: after calls on that session, after calls that omit
   * the id, and, if the id is not open yet, after starts. Without: after all starts and all session
   * calls.
   */
  SESSION,

  /** A SESSION call that may end its session. */
  ENDING,

  /**
   * An ENDING call that waits for nothing if its session is open, since it stops what is running.
   */
  STOPPING,

  /** A SESSION call that writes something which LATER calls read. */
  SAVING,

  /**
   * Reads what sessions have stored: after calls that omit the id, and after ENDING and SAVING
   * calls.
   */
  LATER
}

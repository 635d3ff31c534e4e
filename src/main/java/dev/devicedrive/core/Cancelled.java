package dev.devicedrive.core;

/**
 * The caller no longer wants the answer. A call is cancelled by interrupting its thread; waits and
 * reads then throw this, with the interrupt flag cleared so that clean-up can still do I/O.
 */
public final class Cancelled extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Cancelled() {
    super("The call was cancelled");
  }

  /** Throws if this thread's call has been cancelled. */
  public static void check() {
    if (Thread.interrupted()) {
      throw new Cancelled();
    }
  }
}

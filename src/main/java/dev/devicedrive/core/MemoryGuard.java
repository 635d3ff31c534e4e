package dev.devicedrive.core;

import java.util.function.Supplier;

/** Each of the {@link Limits} fits a small heap, but several together may not. */
public final class MemoryGuard {
  private MemoryGuard() {}

  /**
   * Runs work that takes much memory and changes nothing, and refuses it with {@code
   * LIMIT_EXCEEDED} if the heap runs out.
   */
  public static <T> T ifRoom(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      if (ranOut(e)) {
        throw full();
      }
      throw e;
    }
  }

  /** The error may come wrapped, as when a resource's close throws the same one again. */
  public static boolean ranOut(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return thrown instanceof OutOfMemoryError || (cause != null && ranOut(cause));
  }

  public static Failure full() {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The server's heap of %d MB is full.".formatted(Runtime.getRuntime().maxMemory() >> 20),
        "End other sessions with control, or restart the server with a larger -Xmx in"
            + " JAVA_TOOL_OPTIONS.");
  }
}

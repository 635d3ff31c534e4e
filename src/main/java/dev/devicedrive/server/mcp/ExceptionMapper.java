package dev.devicedrive.server.mcp;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.core.Redactor;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Turns whatever a handler threw into the one failure type. */
final class ExceptionMapper {
  private final Redactor redactor;

  ExceptionMapper(Redactor redactor) {
    this.redactor = redactor;
  }

  /** A failure is itself. The trace of anything else goes to stderr only. */
  Failure explain(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    log(thrown);
    if (MemoryGuard.ranOut(thrown)) {
      return MemoryGuard.full().at("The call stopped part way, and may have taken effect");
    }
    return new Failure(
        ErrorCode.INTERNAL_ERROR,
        "device-drive failed with " + thrown.getClass().getSimpleName() + ".",
        "The call may have taken effect: check before repeating it. The server's stderr has the"
            + " trace for a bug report.");
  }

  void log(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    System.err.print(redactor.apply(trace.toString()));
  }
}

package dev.devicedrive.server.mcp;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.MemoryGuard;
import dev.devicedrive.core.Redactor;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.PrintWriter;
import java.io.StringWriter;
import tools.jackson.databind.JsonNode;

/** Turns whatever a handler threw into a {@link Failure} or a JSON-RPC error. */
final class ExceptionMapper {
  private final Redactor redactor;

  /** The {@code error} of a JSON-RPC response, already redacted. */
  record RpcError(int code, String message, JsonNode data) {}

  ExceptionMapper(Redactor redactor) {
    this.redactor = redactor;
  }

  /**
   * Returns a {@link Failure} unchanged. Anything else is logged, and its trace goes only to
   * stderr.
   */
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

  /**
   * The error for a failed resource read. The code for a missing resource depends on the revision.
   */
  RpcError readError(Throwable thrown, int notFoundCode) {
    Failure failure = explain(thrown);
    int code =
        switch (failure.code()) {
          case NOT_FOUND -> notFoundCode;
          case BAD_INPUT -> ErrorCodes.INVALID_PARAMS;
          default -> ErrorCodes.INTERNAL_ERROR;
        };
    // Hosts show the model only the message, so the next step is in it too.
    return new RpcError(
        code,
        redactor.apply(failure.getMessage() + " " + failure.next()),
        redactor.apply(failure.toJson()));
  }

  void log(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    System.err.print(redactor.apply(trace.toString()));
  }
}

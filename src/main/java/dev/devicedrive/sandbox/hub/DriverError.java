package dev.devicedrive.sandbox.hub;

import java.util.Locale;

/** A WebDriver error. */
final class DriverError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The W3C codes, each with its HTTP status and its number in the JSON Wire Protocol. */
  enum Code {
    INVALID_SESSION_ID(404, 6),
    NO_SUCH_ELEMENT(404, 7),
    UNKNOWN_COMMAND(404, 9),
    UNKNOWN_METHOD(405, 9),
    STALE_ELEMENT_REFERENCE(404, 10),
    INVALID_ELEMENT_STATE(400, 12),
    UNKNOWN_ERROR(500, 13),
    NO_SUCH_ALERT(404, 27),
    INVALID_SELECTOR(400, 32),
    SESSION_NOT_CREATED(500, 33),
    MOVE_TARGET_OUT_OF_BOUNDS(500, 34),
    NO_SUCH_CONTEXT(400, 35),
    ELEMENT_NOT_INTERACTABLE(400, 60),
    INVALID_ARGUMENT(400, 61);

    final int status;
    final int number;

    Code(int status, int number) {
      this.status = status;
      this.number = number;
    }

    String w3c() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    DriverError because(String reason) {
      return new DriverError(this, reason);
    }
  }

  final Code code;
  final String reason;

  private DriverError(Code code, String reason) {
    super(reason, null, false, false);
    this.code = code;
    this.reason = reason;
  }

  static DriverError unknownCommand(String route) {
    return Code.UNKNOWN_COMMAND.because("The requested resource could not be found: " + route);
  }
}

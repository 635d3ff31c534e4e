package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;

/**
 * A failure that a server answered with, keeping what is needed to tell one refusal from another.
 */
public final class DriverFailure extends Failure {
  private static final long serialVersionUID = 1L;

  /**
   * Starts a message that quotes the server. Stored sessions are read by it, so it must not change.
   */
  public static final String PREFIX = "The WebDriver server answered: ";

  private final int status;
  private final String error;
  private final String reason;

  DriverFailure(
      ErrorCode code, String message, String next, int status, String error, String reason) {
    super(code, message, next);
    this.status = status;
    this.error = error;
    this.reason = reason;
  }

  /** The HTTP status. */
  public int status() {
    return status;
  }

  /** The W3C name, such as {@code no such element}; empty where the body was not WebDriver's. */
  public String error() {
    return error;
  }

  /** The server's own words, without any stack trace. */
  public String reason() {
    return reason;
  }

  /** Whether a relay says only that it lost its own connection, so that no driver has refused. */
  public boolean lostOnTheWay() {
    return DriverMessages.isLostOnTheWay(reason);
  }

  /** Whether the server lacks the command, which proves that another form is safe to try. */
  public boolean lacksCommand() {
    return code() == ErrorCode.UNSUPPORTED;
  }
}

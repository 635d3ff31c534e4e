package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.ErrorCode;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the words of a driver's error prove. Appium gives most failures as {@code unknown error}, so
 * only the message tells a command that was turned down from one that may have run.
 */
final class DriverMessages {
  /** The driver's own server on the device is dead, and no driver starts it again. */
  private static final Pattern DEAD_AGENT =
      Pattern.compile(
          "(?is)instrumentation process is not running"
              + "|could not proxy command to (the )?remote server.*econnrefused");

  private static final Pattern CRASHED_APP =
      Pattern.compile("(?i)is not running, possibly crashed|^(unknown error: )?tab crashed");
  private static final Pattern NO_APP_FOR_LINK = Pattern.compile("(?i)unable to resolve intent");
  private static final Pattern WRONG_KIND_OF_DEVICE =
      Pattern.compile(
          "(?i)(can only be|is only|only) (performed|supported|available|executed|invoked|works) (on|for)"
              + " (an? )?(\\w+ )?(simulator|emulator|real device)");

  /** A condition that a driver checks before it acts. */
  private static final Pattern PRECONDITION =
      Pattern.compile(
          "(?i)no chromedriver found|not in the list of connected devices|has not been enabled"
              + "|is not installed|unable to resolve the launchable activity|cannot activate '|returned nil for"
              + "|does not exist or is not accessible|is not supported|can only be (called|used)"
              + "|(argument|option|parameter|capability) is required|must be (provided|set|one of)"
              + "|missing (required )?parameter|required parameters? (is|are) missing");

  private static final Pattern NAMES_A_CAUSE =
      Pattern.compile(
          "(?i)(could not|cannot|unable to|failed to) (find|install|launch|start|download)"
              + "|not (found|installed|supported)|does not exist|capabilit");
  private static final Pattern LOST_ON_THE_WAY =
      Pattern.compile("(?i)proxy|time(d )?out|hang up|econn|\\breset|upstream");

  private DriverMessages() {}

  /** The code that the message calls for, whatever status and error name came with it. */
  static Optional<ErrorCode> code(String message) {
    if (NO_APP_FOR_LINK.matcher(message).find()) {
      return Optional.of(ErrorCode.NOT_FOUND);
    }
    if (DEAD_AGENT.matcher(message).find()) {
      return Optional.of(ErrorCode.SESSION_GONE);
    }
    if (CRASHED_APP.matcher(message).find()) {
      return Optional.of(ErrorCode.APP_CRASHED);
    }
    return WRONG_KIND_OF_DEVICE.matcher(message).find()
        ? Optional.of(ErrorCode.UNSUPPORTED)
        : Optional.empty();
  }

  /** Whether the driver turned the command down before it did anything. */
  static boolean isRefusal(String message) {
    return PRECONDITION.matcher(message).find() && !LOST_ON_THE_WAY.matcher(message).find();
  }

  /**
   * Whether the error proves that the driver itself failed to create the session, so that none is
   * left open.
   */
  static boolean madeNoSession(String message, String stackTrace) {
    boolean named =
        Stream.of(NAMES_A_CAUSE, PRECONDITION).anyMatch(words -> words.matcher(message).find());
    return stackTrace.contains("Driver.createSession")
        || code(message).isPresent()
        || (named && !LOST_ON_THE_WAY.matcher(message).find());
  }

  /** Whether a relay says only that it lost its own connection. */
  static boolean isLostOnTheWay(String message) {
    return LOST_ON_THE_WAY.matcher(message).find() && !NAMES_A_CAUSE.matcher(message).find();
  }
}

package dev.devicedrive.insight.triage;

import java.util.regex.Pattern;

/**
 * One step or command, and how it went. Triage judges only {@code path} and {@code error}, which no
 * app writes; {@code message} may quote the app, so it is shown and never matched.
 *
 * @param what the step's action, or the command's method and path
 * @param path the WebDriver path, where there is one
 * @param acts whether its success shows that the script got past earlier failures, as a tap does
 *     and a final screenshot does not
 * @param error empty for a success, else our code, a W3C error or an HTTP status
 */
record Attempt(
    String source, String what, String path, boolean acts, String error, String message) {
  private static final Pattern LOG_ROUTE =
      Pattern.compile("(?:.*/session/[^/]+)?/?(?:se/)?log(?:/types)?");
  private static final Pattern SCRIPTS_FAULT =
      Pattern.compile(
          "BAD_INPUT|UNSUPPORTED|STALE_REF|NOT_FOUND|AMBIGUOUS|NOT_INTERACTABLE|EXPECTATION_FAILED"
              + "|no such (element|alert|context|frame|window)|stale element reference"
              + "|element (not interactable|click intercepted)|move target out of bounds"
              + "|invalid (selector|argument|element state)|javascript error|unexpected alert open"
              + "|unknown (command|method)");
  private static final Pattern IOS_CRASH =
      Pattern.compile(
          "The application under test with bundle id '[^']*' is not running, possibly crashed");
  private static final Pattern ELEMENT_ROUTE = Pattern.compile(".*/element(/[^/]+/\\w+)?");

  boolean failed() {
    return !error.isEmpty();
  }

  /** Whether a log was asked for and the server lacks the route, as opposed to a lost reply. */
  boolean isRefusedLogRequest() {
    return LOG_ROUTE.matcher(path).matches()
        && error.matches(
            "UNSUPPORTED|UPSTREAM_ERROR|unknown (command|method|error)|unsupported operation"
                + "|HTTP (40[045]|50[01])");
  }

  /**
   * XCUITest has no error of its own for a crash, so only there the start of the message counts.
   */
  boolean isCrash() {
    return error.equals("APP_CRASHED")
        || (error.equals("invalid element state") && IOS_CRASH.matcher(message).lookingAt());
  }

  boolean isScriptsFault() {
    return !isCrash()
        && !LOG_ROUTE.matcher(path).matches()
        && (SCRIPTS_FAULT.matcher(error).matches()
            || (error.matches("HTTP 40[04]") && ELEMENT_ROUTE.matcher(path).matches()));
  }

  Evidence evidence() {
    return new Evidence(
        source, what + " failed: " + error + (message.isEmpty() ? "" : ": " + message));
  }
}

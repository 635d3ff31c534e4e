package dev.devicedrive.device.webdriver;

import static java.util.Map.entry;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.http.HttpResult;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Reads a reply in either dialect, W3C or the older JSON Wire Protocol, and judges a failed one.
 */
final class DriverReplies {
  private static final Map<Long, String> OLD_STATUSES =
      Map.ofEntries(
          entry(6L, "invalid session id"),
          entry(7L, "no such element"),
          entry(8L, "no such frame"),
          entry(9L, "unknown command"),
          entry(10L, "stale element reference"),
          entry(11L, "element not interactable"),
          entry(12L, "invalid element state"),
          entry(17L, "javascript error"),
          entry(21L, "timeout"),
          entry(23L, "no such window"),
          entry(26L, "unexpected alert open"),
          entry(27L, "no such alert"),
          entry(32L, "invalid selector"),
          entry(33L, "session not created"),
          entry(34L, "move target out of bounds"),
          entry(35L, "no such context"),
          entry(60L, "element not interactable"),
          entry(61L, "invalid argument"),
          entry(64L, "element click intercepted"),
          entry(405L, "unknown method"));

  /** WebDriver's errors that have no status above. */
  private static final Set<String> OTHER_ERRORS =
      Set.of(
          "unknown error",
          "unsupported operation",
          "element not visible",
          "script timeout",
          "insecure certificate",
          "invalid cookie domain",
          "no such cookie",
          "no such shadow root",
          "detached shadow root",
          "unable to set cookie",
          "unable to capture screen");

  /** Errors that come with a 5xx status and still prove that the command was turned down. */
  private static final Set<String> REFUSALS =
      Set.of("session not created", "javascript error", "no such window", "no such frame");

  /**
   * Errors for which a read is not retried. A lost session is left out, since it is worth asking
   * again before giving a session up.
   */
  private static final Set<ErrorCode> DEFINITE_ERRORS =
      Set.of(
          ErrorCode.NOT_FOUND,
          ErrorCode.STALE_REF,
          ErrorCode.NOT_INTERACTABLE,
          ErrorCode.APP_CRASHED,
          ErrorCode.UNSUPPORTED);

  private static final Pattern NOT_A_COMMAND =
      Pattern.compile(
          "(?i)unknown mobile command|unsupported execute method|unsupported uri"
              + "|not (yet )?(been )?implemented");
  private static final Pattern NO_SESSION =
      Pattern.compile(
          "(?i)session is either terminated or not started|invalid session id|no such session"
              + "|session (\\S+ )?(not found|does not exist)|unable to find session");
  private static final Pattern TRACE =
      Pattern.compile("\\R\\s*(at |\\(Session info|Build info|#\\d)");

  private DriverReplies() {}

  /**
   * The whole body of a reply that succeeded.
   *
   * @param changesThings whether the request was an action, whose failure may leave doubt
   */
  static JsonNode body(HttpResult answer, boolean changesThings) {
    Optional<JsonNode> json = answer.json().filter(JsonNode::isObject);
    if (json.isEmpty()) {
      if (answer.ok() && answer.body().length == 0) {
        return Json.object();
      }
      throw failure(answer.status(), "", answer.summary(), changesThings);
    }
    JsonNode body = json.get();
    long oldStatus = Json.number(body.path("status")).orElse(0L);
    JsonNode value = body.path("value");
    if (answer.ok() && oldStatus == 0 && !isError(body)) {
      return body;
    }
    String error =
        Json.text(value.path("error"))
            .orElse(
                body.has("value") && oldStatus != 0
                    ? OLD_STATUSES.getOrDefault(oldStatus, "unknown error")
                    : "");
    String reason =
        Json.text(value.path("message"))
            .or(() -> Json.text(value))
            .or(() -> Json.text(body.path("error").path("message")))
            .or(() -> Json.text(body.path("message")))
            .map(message -> TRACE.split(message, 2)[0].strip())
            .orElseGet(answer::summary);
    throw failure(answer.status(), error, reason, changesThings);
  }

  /**
   * The body of a reply to an action. Only WebDriver's own form of success proves that the action
   * was done: a {@code value}, or the older dialect's {@code status} of 0. A relay may answer
   * anything.
   */
  static JsonNode ofAction(HttpResult answer) {
    JsonNode body = body(answer, true);
    if (body.has("value") || Json.number(body.path("status")).isPresent()) {
      return body;
    }
    String reason = answer.summary();
    throw new DriverFailure(
        ErrorCode.OUTCOME_UNKNOWN,
        "The reply is not WebDriver's (%s). The request was sent once and may have taken effect."
            .formatted(reason),
        next(ErrorCode.OUTCOME_UNKNOWN, answer.status(), "", ""),
        answer.status(),
        "",
        reason);
  }

  /**
   * Whether the reply is a definite answer that a retry would not change. The status cannot tell,
   * since many such errors come with 500, as temporary faults do.
   */
  static boolean isDefinite(HttpResult answer) {
    try {
      body(answer, false);
      return true;
    } catch (DriverFailure failure) {
      return DEFINITE_ERRORS.contains(failure.code());
    }
  }

  /** Some hubs pass a driver's error on, or give their own, with the status 200. */
  private static boolean isError(JsonNode body) {
    JsonNode value = body.path("value");
    if (value.isMissingNode()) {
      return body.path("error").isObject() || !body.path("error").stringValue("").isEmpty();
    }
    String error = value.path("error").asString("");
    return value.has("message")
        && (OLD_STATUSES.containsValue(error) || OTHER_ERRORS.contains(error));
  }

  /**
   * The body of a reply to a request for a session. A failure is in doubt unless the driver itself
   * gave it: a relay that lost its own connection answers with the same status.
   */
  static JsonNode ofCreating(HttpResult answer) {
    try {
      return body(answer, true);
    } catch (DriverFailure failure) {
      JsonNode value = answer.json().orElseGet(Json::object).path("value");
      boolean refused =
          failure.error().equals("unknown error")
              && DriverMessages.madeNoSession(
                  Json.text(value.path("message")).orElse(failure.reason()),
                  Json.text(value.path("stacktrace")).orElse(""));
      throw refused
          ? failure(failure.status(), "session not created", failure.reason(), true)
          : failure;
    }
  }

  private static DriverFailure failure(
      int status, String error, String wholeReason, boolean changesThings) {
    ErrorCode code = code(status, error, wholeReason, changesThings);
    String reason = Texts.shorten(wholeReason, 600);
    String said =
        reason.startsWith("HTTP ") || error.isEmpty() || reason.startsWith(error)
            ? reason
            : error + ": " + reason;
    String message = DriverFailure.PREFIX + said;
    return new DriverFailure(
        code,
        code == ErrorCode.OUTCOME_UNKNOWN
            ? message + " The request was sent once and may have taken effect."
            : message,
        next(code, status, error, reason),
        status,
        error,
        reason);
  }

  private static ErrorCode code(int status, String error, String reason, boolean changesThings) {
    if (status == 401 || (status == 403 && error.isEmpty())) {
      return ErrorCode.AUTH_FAILED;
    }
    // Other errors may quote a selector or a page's own text, which proves nothing.
    Optional<ErrorCode> byWords =
        error.matches("unknown error|invalid element state")
            ? DriverMessages.code(reason)
            : Optional.empty();
    if (byWords.isPresent()) {
      return byWords.get();
    }
    return switch (error) {
      case "invalid session id" -> ErrorCode.SESSION_GONE;
      case "tab crashed" -> ErrorCode.APP_CRASHED;
      case "unknown command", "unknown method", "unsupported operation" -> ErrorCode.UNSUPPORTED;
      case "no such element",
          "no such alert",
          "no such context",
          "no such cookie",
          "no such shadow root" ->
          ErrorCode.NOT_FOUND;
      case "stale element reference", "detached shadow root" -> ErrorCode.STALE_REF;
      case "element not interactable",
          "element not visible",
          "element click intercepted",
          "invalid element state",
          "move target out of bounds",
          "unexpected alert open" ->
          ErrorCode.NOT_INTERACTABLE;
      default -> byStatus(status, error, reason, changesThings);
    };
  }

  private static ErrorCode byStatus(
      int status, String error, String reason, boolean changesThings) {
    if (REFUSALS.contains(error)) {
      return ErrorCode.UPSTREAM_ERROR;
    }
    if (NO_SESSION.matcher(reason).find()) {
      return ErrorCode.SESSION_GONE;
    }
    if (status == 404 || status == 405 || status == 501 || NOT_A_COMMAND.matcher(reason).find()) {
      return ErrorCode.UNSUPPORTED;
    }
    boolean late = status == 408 || status == 504 || error.endsWith("timeout");
    boolean refused =
        (status >= 400 && status < 500 && !late)
            || (error.equals("unknown error") && DriverMessages.isRefusal(reason));
    if (changesThings && !refused) {
      return ErrorCode.OUTCOME_UNKNOWN;
    }
    return late ? ErrorCode.TIMEOUT : ErrorCode.UPSTREAM_ERROR;
  }

  private static String next(ErrorCode code, int status, String error, String reason) {
    if (code == ErrorCode.UPSTREAM_ERROR && reason.contains("No Chromedriver found")) {
      return "Put the chromedriver of that version on the server's machine (`npx @puppeteer/browsers install chromedriver@VERSION`), and start with its path as the capability chromedriverExecutable. The native context may list the page's elements without one.";
    }
    if (error.equals("unexpected alert open")) {
      return "Answer the dialog first, with the alert step.";
    }
    return switch (code) {
      case AUTH_FAILED -> "Correct the user name and key; `device-drive doctor` checks them.";
      case SESSION_GONE -> "The session has ended or timed out. Start another with startSession.";
      case UNSUPPORTED -> "This server lacks the command. Reach the goal with another step.";
      case NOT_FOUND, STALE_REF, NOT_INTERACTABLE -> "Look at the screen and choose again.";
      case APP_CRASHED -> "Tell the user which step came before. launchApp starts the app again.";
      case OUTCOME_UNKNOWN -> "Check whether it did before you send it again.";
      default ->
          status == 429 || status == 408 || (status > 500 && error.isEmpty())
              ? "The server is busy. Try again in a moment."
              : "Correct what the message names, then try again.";
    };
  }
}

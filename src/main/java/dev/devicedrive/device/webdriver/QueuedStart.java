package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.CleanupRetry;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.http.HttpResult;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;

/**
 * A request for a session that the hub answered with a redirect. A hub with a queue does so, and
 * the address gives the session once there is one. It is only read, so no second session is made.
 */
record QueuedStart(Hub hub, Http http, Deadline deadline) {
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final int MOST_FAULTS_IN_A_ROW = 5;

  private static final Set<Integer> ANY_REDIRECT = Set.of(301, 302, 303, 307, 308);

  /** For the reply to the POST, which the other redirects ask to be sent again. */
  static boolean isRedirect(HttpResult answer) {
    return redirects(answer, Set.of(302, 303));
  }

  private static boolean redirects(HttpResult answer, Set<Integer> statuses) {
    return statuses.contains(answer.status()) && answer.headers().get("Location") != null;
  }

  /** The body that holds the session. Goes on even if the call is cancelled, as the POST does. */
  JsonNode follow(HttpUrl posted, HttpResult redirect) {
    HttpUrl url = target(posted, redirect);
    for (int faults = 0; faults < MOST_FAULTS_IN_A_ROW && !deadline.passed(); ) {
      Optional<HttpResult> answer = ask(url);
      if (answer.isEmpty()) {
        faults++;
      } else if (redirects(answer.get(), ANY_REDIRECT)) {
        faults = 0;
        url = target(url, answer.get());
      } else if (answer.get().status() == 202) {
        faults = 0;
      } else {
        return body(answer.get());
      }
      CleanupRetry.on(deadline.time(), () -> deadline.pause(PAUSE));
    }
    throw inDoubt(
        deadline.passed() ? "had made none when the wait ended" : "then stopped answering");
  }

  /** Empty where the reply was lost, or a gateway answered in the hub's place. */
  private Optional<HttpResult> ask(HttpUrl url) {
    try {
      return Optional.of(http.once(hub.request(url).build(), deadline.left()))
          .filter(
              answer -> answer.status() != 429 && (answer.status() < 502 || answer.status() > 504));
    } catch (Failure lost) {
      return Optional.empty();
    }
  }

  /**
   * Only "session not created" proves that there is none: a 404 here is about the queue's address.
   */
  private static JsonNode body(HttpResult answer) {
    try {
      return DriverReplies.ofCreating(answer);
    } catch (DriverFailure failure) {
      throw failure.error().equals("session not created")
          ? failure
          : inDoubt("then answered " + answer.summary());
    }
  }

  /** The credentials go with the request, so it must stay with the same scheme, host and port. */
  private static HttpUrl target(HttpUrl from, HttpResult redirect) {
    HttpUrl to = from.resolve(String.valueOf(redirect.headers().get("Location")));
    if (to == null || !origin(to).equals(origin(from))) {
      throw inDoubt("pointed to another server, to which nothing is sent");
    }
    return to;
  }

  private static String origin(HttpUrl url) {
    return url.scheme() + "://" + url.host() + ":" + url.port();
  }

  private static Failure inDoubt(String what) {
    return new Failure(
        ErrorCode.OUTCOME_UNKNOWN,
        "The hub queued the start, and %s. The request was sent once and may still make a session."
            .formatted(what),
        "Look in the hub's dashboard for an open session before you start again.");
  }
}

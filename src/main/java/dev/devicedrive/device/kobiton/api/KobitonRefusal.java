package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.http.HttpResult;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Kobiton answered and said no, which proves that the request had no effect. */
public final class KobitonRefusal extends Failure {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String reason;

  private KobitonRefusal(int status, String reason) {
    super(
        status == 404 ? ErrorCode.NOT_FOUND : ErrorCode.UPSTREAM_ERROR,
        "Kobiton refused: " + reason,
        status == 429
            ? "Kobiton is limiting requests. Wait a little, then try again."
            : "Correct what the message names, then try again.");
    this.status = status;
    this.reason = reason;
  }

  /** The HTTP status, or 0 where a hosted tool gave none. */
  public int status() {
    return status;
  }

  /** Kobiton's own words. */
  public String reason() {
    return reason;
  }

  /** The failure for a reply that is not a success. */
  static Failure of(HttpResult answer, boolean changesThings) {
    Optional<String> words = answer.json().flatMap(KobitonRefusal::words);
    int status = answer.status();
    if (status >= 300 && status < 400) {
      return new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "Kobiton's address answered with a redirect (HTTP %d), which is not followed."
              .formatted(status),
          "Set KOBITON_PORTAL to the API's own address.");
    }
    if (answer.isPage() && status != 401 && status != 429) {
      // An HTML page is not the API's answer, so its status says nothing about an app, a session
      // or the account.
      return unclear(answer.summary(), changesThings && (status >= 500 || status == 408));
    }
    String said = words.map(text -> text + " (HTTP " + status + ")").orElseGet(answer::summary);
    String wait = answer.headers().get("Retry-After");
    boolean seconds = wait != null && wait.matches("\\d{1,9}");
    return of(status, seconds ? said + ", retry after " + wait + " s" : said, changesThings);
  }

  static Failure of(int status, String said, boolean changesThings) {
    if (status == 401) {
      return new Failure(
          ErrorCode.AUTH_FAILED,
          "Kobiton refused the user name or API key (HTTP 401).",
          "Ask the user to run `device-drive setup` in a terminal with a current key.");
    }
    if (status == 403) {
      return new Failure(
          ErrorCode.AUTH_FAILED,
          "Kobiton does not allow this account to do that: " + said,
          "Check the account's permissions; `device-drive doctor` checks its key.");
    }
    return status >= 500 || status == 408
        ? unclear(said, changesThings)
        : new KobitonRefusal(status, said);
  }

  /** The failure for a reply that tells neither success nor refusal. */
  static Failure unclear(String said, boolean changesThings) {
    return changesThings
        ? new Failure(
            ErrorCode.OUTCOME_UNKNOWN,
            "Kobiton answered %s. The request was sent once and may have taken effect."
                .formatted(said),
            "Check whether it did before you send it again.")
        : new Failure(
            ErrorCode.UPSTREAM_ERROR,
            "Kobiton answered " + said + ".",
            "Try again in a moment; `device-drive doctor` checks the address.");
  }

  /**
   * The message in an error body, however deeply it is nested, prefixed with the error's name if it
   * has one.
   */
  static Optional<String> words(JsonNode body) {
    if (body.isString()) {
      return Json.parse(body.asString())
          .filter(JsonNode::isObject)
          .flatMap(KobitonRefusal::words)
          .or(() -> Json.text(body).map(text -> Texts.shorten(text.strip(), 300)));
    }
    if (!body.isObject()) {
      return Optional.empty();
    }
    Optional<String> inner =
        words(body.path("error"))
            .or(() -> Json.text(body.path("code")).filter(code -> !code.matches("-?\\d+")));
    Optional<String> own = words(body.path("message"));
    return inner.isPresent() && own.isPresent() && !own.get().contains(inner.get())
        ? Optional.of(inner.get() + ": " + own.get())
        : own.or(() -> inner);
  }
}

package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.core.http.HttpResult;
import dev.devicedrive.device.kobiton.account.Account;
import java.time.Duration;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Kobiton's REST routes, such as {@code v1/devices}. A "no" is thrown as a {@link KobitonRefusal}.
 */
public final class RestClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final Http http;
  private final Account account;

  public RestClient(Http http, Account account) {
    this.http = http;
    this.account = account;
  }

  public LenientJson get(String route) {
    return get(route, Map.of());
  }

  public LenientJson get(String route, Map<String, String> query) {
    HttpUrl.Builder url = account.url(route).newBuilder();
    query.forEach(url::addQueryParameter);
    return read(request(account, url.build()).build());
  }

  /** Posts a request that is harmless to repeat, with retries. */
  public LenientJson ask(String route, JsonNode body) {
    return read(request(account, account.url(route)).post(Http.json(body)).build());
  }

  /** Sends a change at most once. A success whose body is not JSON gives an empty object. */
  public LenientJson change(String method, String route, @Nullable JsonNode body) {
    Cancelled.check();
    Request.Builder request = request(account, account.url(route));
    HttpResult answer =
        http.once(request.method(method, body == null ? null : Http.json(body)).build(), TIMEOUT);
    if (!answer.ok()) {
      throw KobitonRefusal.of(answer, true);
    }
    if (answer.isPage()) {
      throw KobitonRefusal.unclear(answer.summary(), true);
    }
    return new LenientJson(answer.json().orElseGet(Json::object));
  }

  /** Checks the credentials, and returns the name that Kobiton knows the user by. */
  public String whoAmI() {
    LenientJson me = get("v1/users/me").inside("user", "data");
    if (me.flag("disabled").orElse(false)) {
      throw new Failure(
          ErrorCode.AUTH_FAILED,
          "Kobiton has disabled the account of " + account.user() + ".",
          "Ask its administrator to enable it.");
    }
    return me.text("username", "email").orElseThrow(() -> lacks("a user name"));
  }

  /**
   * The failure for a successful reply that lacks the expected content. That must not be taken for
   * an empty list.
   */
  public static Failure lacks(String what) {
    return KobitonRefusal.unclear("without " + what, false);
  }

  static Request.Builder request(Account account, HttpUrl url) {
    return new Request.Builder()
        .url(url)
        .header("Authorization", account.authorization())
        .header("Accept", "application/json");
  }

  private LenientJson read(Request request) {
    HttpResult answer = http.read(request, TIMEOUT);
    if (!answer.ok()) {
      throw KobitonRefusal.of(answer, false);
    }
    return new LenientJson(
        answer
            .json()
            .filter(JsonNode::isContainer)
            .orElseThrow(
                () -> KobitonRefusal.unclear(answer.summary() + ", which is not JSON", false)));
  }
}

package dev.devicedrive.core.http;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import java.io.IOException;
import java.security.KeyStoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import okhttp3.ConnectionPool;
import okhttp3.Dns;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The HTTP client. Redirects are never followed, so that no credential travels with one. */
public final class Http {
  private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);
  private static final int READ_ATTEMPTS = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(150);
  private static final Duration LONGEST_STALL = Duration.ofMinutes(2);

  private final Time time;
  private final EnvironmentProxies proxies;
  private final Lazy<OkHttpClient> pooled = new Lazy<>(this::pooledClient);
  private final Lazy<OkHttpClient> unpooled = new Lazy<>(this::unpooledClient);
  private final ExecutorService callers = Threads.pool("http");

  public Http(Settings settings, Time time) {
    this.time = time;
    this.proxies = new EnvironmentProxies(settings);
  }

  public Time time() {
    return time;
  }

  public EnvironmentProxies proxies() {
    return proxies;
  }

  /** A JSON body. Selenium Grid refuses the type without its charset. */
  public static RequestBody json(JsonNode body) {
    return RequestBody.create(
        Json.MAPPER.writeValueAsBytes(body), MediaType.get("application/json; charset=utf-8"));
  }

  /**
   * Sends a request that changes nothing, again with back-off after a lost reply or a transient
   * status such as 503, honouring {@code Retry-After}. The timeout covers all attempts.
   *
   * @return the last answer, whatever its status
   */
  public HttpResult read(Request request, Duration timeout) {
    return read(request, timeout, answer -> false);
  }

  /** {@code isFinal} marks the answers that a retry would not change, whatever their status. */
  public HttpResult read(Request request, Duration timeout, Predicate<HttpResult> isFinal) {
    Deadline deadline = Deadline.after(time, timeout);
    Duration pause = FIRST_PAUSE;
    for (int attempt = 1; ; attempt++, pause = pause.multipliedBy(2)) {
      HttpCall call = new HttpCall(pooled.get(), request, deadline.left());
      try {
        HttpResult answer = call.sendUntilCancelled();
        Duration wait = RetryAfter.of(answer, time).orElse(pause);
        if (!TRANSIENT.contains(answer.status())
            || isFinal.test(answer)
            || attempt == READ_ATTEMPTS
            || wait.compareTo(deadline.left()) >= 0) {
          return answer;
        }
        time.sleep(wait);
      } catch (IOException e) {
        if (attempt == READ_ATTEMPTS || call.timedOut(e) || pause.compareTo(deadline.left()) >= 0) {
          throw call.failure(e, false);
        }
        time.sleep(pause);
      }
    }
  }

  /**
   * Sends a request at most once and waits for its answer even if the call is cancelled, since the
   * caller must learn what it did; the interrupt flag is then still set.
   *
   * @throws Failure {@link ErrorCode#OUTCOME_UNKNOWN} if it was sent and the answer lost
   */
  public HttpResult once(Request request, Duration timeout) {
    HttpCall call = new HttpCall(unpooled.get(), oneShot(request), timeout);
    try {
      return call.sendRegardless(callers);
    } catch (IOException e) {
      throw call.failure(e, true);
    }
  }

  /**
   * Sends a request at most once, for work that is harmless to abandon, such as an upload.
   *
   * @throws Cancelled as soon as the call is cancelled
   */
  public HttpResult attempt(Request request, Duration timeout) {
    OkHttpClient client = unpooled.get().newBuilder().writeTimeout(LONGEST_STALL).build();
    HttpCall call = new HttpCall(client, oneShot(request), timeout);
    try {
      return call.sendUntilCancelled();
    } catch (IOException e) {
      throw call.failure(e, false);
    }
  }

  private OkHttpClient pooledClient() {
    try {
      return newClient();
    } catch (KeyStoreException e) {
      throw new Failure(
          ErrorCode.BAD_INPUT,
          "Java cannot read its trust store, %s."
              .formatted(System.getProperty("javax.net.ssl.trustStore", "cacerts")),
          "A certificate's own file is not one: add it to a store with keytool -importcert, name"
              + " that in javax.net.ssl.trustStore, and restart the server.",
          e);
    }
  }

  /** OkHttp loads the trust store here, and does not declare its failure. */
  private OkHttpClient newClient() throws KeyStoreException {
    return new OkHttpClient.Builder()
        .socketFactory(new NoDelaySockets())
        .proxySelector(proxies)
        .proxyAuthenticator((route, response) -> withProxyCredentials(response))
        .dns(new InterruptibleDns(Dns.SYSTEM, callers))
        // Under HTTP/2, a connection that has gone silent outlives a timeout and stalls every read.
        .protocols(List.of(Protocol.HTTP_1_1))
        .followRedirects(false)
        .connectionPool(new ConnectionPool(32, 1, TimeUnit.MINUTES))
        .connectTimeout(Duration.ofSeconds(15))
        .readTimeout(Duration.ZERO)
        .writeTimeout(Duration.ZERO)
        .addNetworkInterceptor(HttpCall::markSent)
        .build();
  }

  /**
   * Keeps no idle connections. If the server had closed one, a request sent on it would fail with
   * an unknown outcome.
   */
  private OkHttpClient unpooledClient() {
    return pooled
        .get()
        .newBuilder()
        .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
        .build();
  }

  private @Nullable Request withProxyCredentials(Response challenge) {
    Request request = challenge.request();
    Optional<String> credentials = proxies.authorizationFor(request.url().uri());
    return credentials.isEmpty() || request.header("Proxy-Authorization") != null
        ? null
        : request.newBuilder().header("Proxy-Authorization", credentials.get()).build();
  }

  /** OkHttp sends a request again after some failures, unless its body can be written only once. */
  private Request oneShot(Request request) {
    Request.Builder builder = request.newBuilder().header("Connection", "close");
    if (!request.isHttps()) {
      proxies
          .authorizationFor(request.url().uri())
          .ifPresent(value -> builder.header("Proxy-Authorization", value));
    }
    if (request.method().equals("GET")) {
      return builder.build();
    }
    RequestBody body = Optional.ofNullable(request.body()).orElse(RequestBody.EMPTY);
    return builder
        .method(
            request.method(),
            new RequestBody() {
              @Override
              public @Nullable MediaType contentType() {
                return body.contentType();
              }

              @Override
              public long contentLength() throws IOException {
                return body.contentLength();
              }

              @Override
              public void writeTo(BufferedSink sink) throws IOException {
                body.writeTo(sink);
              }

              @Override
              public boolean isOneShot() {
                return true;
              }
            })
        .build();
  }
}

package dev.devicedrive.core.http;

import static dev.devicedrive.testing.MockKobiton.dropped;
import static dev.devicedrive.testing.MockKobiton.stalled;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Settings;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okhttp3.Credentials;
import okhttp3.Request;
import okio.Buffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);
  private static final MockResponse OK = answer(200).body("{}").build();

  private final MockKobiton server = new MockKobiton();
  private final FakeTime time = new FakeTime();
  private final Http http = http(Map.of());

  @AfterEach
  void stop() {
    Thread.interrupted();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308, 401, 408, 421, 429, 500, 503})
  void noStatusMakesAnActionGoOutTwice(int status) {
    MockResponse reply =
        answer(status).setHeader("Retry-After", 0).setHeader("Location", "/x").build();
    server.on("POST /x", reply, OK).on("DELETE /x", reply, OK);

    assertThat(http.once(post(), PATIENT).status()).isEqualTo(status);
    assertThat(http.once(request().delete().build(), PATIENT).status()).isEqualTo(status);
    assertThat(server.requests()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "DELETE"})
  void aDroppedActionIsInDoubtAndNotSentAgain(String method) {
    Request action =
        request().method(method, method.equals("POST") ? Http.json(Json.object()) : null).build();
    server.on("GET /x", OK).on(method + " /x", OK, dropped(), OK);
    http.read(get(), PATIENT);
    http.once(action, PATIENT);

    assertThat(message(ErrorCode.OUTCOME_UNKNOWN, () -> http.once(action, PATIENT)))
        .contains("dropped the connection");
    assertThat(server.requests(method + " /x")).hasSize(2);
  }

  @Test
  void anActionNeverMeetsAStaleConnection() {
    server
        .on("GET /x", OK)
        .on("POST /x", OK.newBuilder().onResponseEnd(new SocketEffect.CloseSocket()).build());

    http.read(get(), PATIENT);
    http.once(post(), PATIENT);
    http.once(post(), PATIENT);

    assertThat(server.requests())
        .extracting(RecordedRequest::getExchangeIndex)
        .containsExactly(0, 0, 0);
  }

  @Test
  void aRequestThatNeverLeftLeavesNoDoubt() {
    Request action = post();
    server.close();

    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> http.once(action, PATIENT)))
        .contains("Nothing was sent");
  }

  @Test
  void silenceIsATimeoutForAReadAndDoubtForAnAction() {
    server.on("GET /x", OK, stalled()).on("POST /x", stalled());
    http.read(get(), PATIENT);

    assertThat(message(ErrorCode.TIMEOUT, () -> http.read(get(), Duration.ofSeconds(2))))
        .contains("did not answer");
    assertThat(message(ErrorCode.OUTCOME_UNKNOWN, () -> http.once(post(), Duration.ofSeconds(2))))
        .contains("did not answer");
    assertThat(server.requests("GET /x")).hasSize(2);
    assertThat(server.requests("POST /x")).hasSize(1);
  }

  @Test
  void aCancelledActionStillGivesUpOnABodyThatStalls() {
    Thread caller = Thread.currentThread();
    server.on(
        "POST /x",
        request -> {
          caller.interrupt();
          return answer(200).body("{").setHeader("Content-Length", 2).build();
        });

    assertThat(message(ErrorCode.OUTCOME_UNKNOWN, () -> http.once(post(), Duration.ofSeconds(2))))
        .contains("did not answer");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aReadBacksOffAndThenGivesTheLastAnswer() {
    server.on(
        "GET /x", dropped(), answer(502).build(), answer(429).build(), answer(503).build(), OK);

    assertThat(http.read(get(), PATIENT).status()).isEqualTo(503);
    assertThat(time.elapsed()).isEqualTo(Duration.ofMillis(150 + 300 + 600));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7|7000|200",
        "Fri, 02 Jan 2026 03:04:35 GMT|30000|200",
        "soon|150|200",
        "600|0|503",
        "99999999999999999999|0|503"
      })
  void aReadHonoursRetryAfterOrGivesUpIfItIsTooLong(String header, long waited, int status) {
    server.on("GET /x", answer(503).setHeader("Retry-After", header).build(), OK);

    assertThat(http.read(get(), PATIENT).status()).isEqualTo(status);
    assertThat(time.elapsed().toMillis()).isEqualTo(waited);
  }

  @Test
  void aReadFollowsNoRedirect() {
    server.on("GET /x", answer(302).setHeader("Location", "/y").build());

    assertThat(http.read(get(), PATIENT).status()).isEqualTo(302);
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aCutBodyIsNamed() {
    MockResponse cut =
        answer(200).body("x".repeat(99)).onResponseBody(new SocketEffect.CloseSocket()).build();
    server.on("GET /x", cut).on("POST /x", cut);

    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> http.read(get(), PATIENT)))
        .contains("cut short")
        .doesNotContain("Signature");
    assertThat(message(ErrorCode.OUTCOME_UNKNOWN, () -> http.once(post(), PATIENT)))
        .contains("cut short");
  }

  @Test
  void aBodyOfNoStatedLengthIsStoppedAtTheLimit() {
    Buffer huge = new Buffer().write(new byte[Limits.RESPONSE_BYTES + 1]);
    server.on(
        "GET /x",
        answer(200)
            .setHeader("Content-Type", "text/event-stream")
            .chunkedBody(huge.copy(), 1 << 20)
            .build());
    Request events = request().tag(AwaitedEvent.class, data -> true).build();

    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> http.read(get(), PATIENT)))
        .contains("too large");
    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> http.read(events, PATIENT)))
        .contains("too large");
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void aStatedLengthTakesNoMemoryUntilTheBodyArrives() {
    server.on(
        "GET /x",
        answer(200)
            .body("{")
            .setHeader("Content-Length", Limits.RESPONSE_BYTES)
            .onResponseEnd(new SocketEffect.CloseSocket())
            .build());
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getCurrentThreadAllocatedBytes();

    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> http.read(get(), PATIENT)))
        .contains("cut short");

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(Limits.RESPONSE_BYTES);
  }

  @Test
  void aScreenshotOfTwentyFiveMegabytesIsRead() {
    server.on("GET /x", answer(200).body("{\"value\":\"" + "A".repeat(25_000_000) + "\"}").build());

    assertThat(http.read(get(), PATIENT).json().orElseThrow().path("value").asString().length())
        .isEqualTo(25_000_000);
  }

  @Test
  void aGatewaysPageIsSummedUpAsText() {
    server.on(
        "GET /x",
        answer(404).body("\n<html><style>b{}</style><h1>Bad &amp; gone</h1></html>").build());

    HttpResult page = http.read(get(), PATIENT);

    assertThat(page.json()).isEmpty();
    assertThat(page.summary()).startsWith("HTTP 404 with an HTML page").endsWith("\"Bad & gone\"");
  }

  @Test
  void anAwaitedEventEndsTheWaitThoughItsStreamStaysOpen() {
    String events = "data: no\n\ndata: yes\ndata: really\n\n";
    server.on(
        "POST /x",
        answer(200)
            .setHeader("Content-Type", "text/event-stream")
            .body(events)
            .setHeader("Content-Length", 9999)
            .build());
    Request request =
        post().newBuilder().tag(AwaitedEvent.class, data -> data.contains("yes")).build();

    assertThat(http.once(request, PATIENT).body())
        .asString(UTF_8)
        .isEqualToIgnoringWhitespace("yes really");
  }

  @Test
  void aCancelledCallSendsNoReadAndTheNextReadWorks() {
    server.on("GET /x", OK);

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> http.read(get(), PATIENT)).isInstanceOf(Cancelled.class);

    assertThat(http.read(get(), PATIENT).ok()).isTrue();
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aReadCancelledOnAKeptConnectionIsNotSentAgain() {
    Thread caller = Thread.currentThread();
    server.on("GET /x", OK);
    http.read(get(), PATIENT);
    server.on(
        "GET /x",
        request -> {
          caller.interrupt();
          return stalled();
        });

    assertThatThrownBy(() -> http.read(get(), PATIENT)).isInstanceOf(Cancelled.class);

    assertThat(Thread.interrupted()).isFalse();
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void cancellingStopsAReadOrAnUploadButNotAnAction() {
    Thread caller = Thread.currentThread();
    for (String route : new String[] {"GET /x", "PUT /x", "POST /x"}) {
      server.on(
          route,
          request -> {
            caller.interrupt();
            return route.startsWith("POST") ? OK : stalled();
          });
    }

    assertThatThrownBy(() -> http.read(get(), PATIENT)).isInstanceOf(Cancelled.class);
    assertThatThrownBy(() -> http.attempt(request().put(Http.json(Json.object())).build(), PATIENT))
        .isInstanceOf(Cancelled.class);
    assertThat(Thread.interrupted()).isFalse();
    assertThat(http.once(post(), PATIENT).ok()).isTrue();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aProxyGetsItsPasswordAndTheTunnelHidesOurs() {
    server.on("CONNECT /", answer(403).build());
    Http proxied =
        http(Map.of("https_proxy", "ann:p%40ss@" + server.url().substring("http://".length())));
    Request secure =
        post()
            .newBuilder()
            .url("https://kobiton.invalid/x")
            .header("Authorization", "Basic ours")
            .build();

    assertThat(message(ErrorCode.UPSTREAM_ERROR, () -> proxied.once(secure, PATIENT)))
        .contains("Nothing was sent", "403")
        .doesNotContain("p@ss");

    RecordedRequest connect = server.requests().get(0);
    assertThat(connect.getRequestLine()).startsWith("CONNECT kobiton.invalid:443");
    assertThat(connect.getHeaders().get("Proxy-Authorization"))
        .isEqualTo(Credentials.basic("ann", "p@ss"));
    assertThat(connect.getHeaders().get("Authorization")).isNull();
  }

  @Test
  void aReadAnswersAPlainProxysChallenge() {
    server.on(
        "GET /x",
        request ->
            request.getHeaders().get("Proxy-Authorization") == null ? answer(407).build() : OK);
    Http proxied = http(Map.of("HTTP_PROXY", server.url().replace("//", "//ann:pw@")));

    assertThat(proxied.read(request().url("http://kobiton.invalid/x").build(), PATIENT).ok())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "other.test|https://api.lab.test|true",
        "ab.test|https://lab.test|true",
        "lab.test:8443|https://lab.test|true",
        "10.1.0.0/16|http://10.2.0.1|true",
        "a.test, LAB.test|https://api.lab.test|false",
        ".lab.test|https://api.lab.test|false",
        "*.lab.test|https://api.lab.test|false",
        "lab.test:443|https://lab.test|false",
        "lab.test:80|http://lab.test|false",
        "10.1.0.0/16|http://10.1.200.3:4723|false",
        "*|https://lab.test|false",
        "x|http://localhost:4723|false",
        "x|http://[::1]:4723|false"
      })
  void noProxyAndLoopbackGoDirect(String exempt, URI uri, boolean proxied) {
    Http chooser =
        http(Map.of("HTTPS_PROXY", server.url(), "HTTP_PROXY", server.url(), "NO_PROXY", exempt));

    assertThat(chooser.proxies().proxyFor(uri).isPresent()).isEqualTo(proxied);
  }

  @Test
  void aProxyOfAnotherKindIsRefusedWithoutShowingItsPassword() {
    EnvironmentProxies proxies =
        http(Map.of("HTTPS_PROXY", "socks5://ann:secret@localhost:1")).proxies();

    assertThat(message(ErrorCode.BAD_INPUT, () -> proxies.select(URI.create("https://lab.test"))))
        .contains("HTTPS_PROXY")
        .doesNotContain("secret");
  }

  private Http http(Map<String, String> environment) {
    return new Http(new Settings(environment, Path.of("")), time);
  }

  private Request.Builder request() {
    return new Request.Builder().url(server.url() + "/x?Signature=1");
  }

  private Request get() {
    return request().build();
  }

  private Request post() {
    return request().post(Http.json(Json.object())).build();
  }

  private static MockResponse.Builder answer(int status) {
    return new MockResponse.Builder().code(status);
  }

  private static String message(ErrorCode code, ThrowingCallable call) {
    Failure failure = catchThrowableOfType(Failure.class, call);
    assertThat(failure).extracting(Failure::code).isEqualTo(code);
    return failure.getMessage();
  }
}

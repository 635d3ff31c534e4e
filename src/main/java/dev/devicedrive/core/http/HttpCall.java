package dev.devicedrive.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.BufferedSource;

/** One request, and what its failure means. */
final class HttpCall {
  private final Call call;
  private final Duration timeout;
  private final CallState state = new CallState();

  /** How far the request got, which decides what its failure means. */
  private static final class CallState {
    volatile boolean sent;
    volatile boolean answering;
    volatile boolean oversized;
  }

  HttpCall(OkHttpClient client, Request request, Duration timeout) {
    this.timeout = timeout;
    this.call = client.newCall(request.newBuilder().tag(CallState.class, state).build());
    call.timeout().timeout(Math.max(1, timeout.toMillis()), TimeUnit.MILLISECONDS);
  }

  /** A network interceptor: it runs once the connection is open, just before the first byte. */
  static Response markSent(Interceptor.Chain chain) throws IOException {
    CallState state = chain.request().tag(CallState.class);
    if (state != null) {
      state.sent = true;
    }
    return RetryAfter.bounded(chain.proceed(chain.request()));
  }

  /** Sends on this thread, and gives up at an interrupt. */
  HttpResult sendUntilCancelled() throws IOException {
    Cancelled.check();
    try {
      return run();
    } catch (IOException | InterruptedException e) {
      if (Thread.interrupted() || !(e instanceof IOException io)) {
        call.cancel();
        throw new Cancelled();
      }
      if (state.oversized) {
        throw failure(io, false);
      }
      throw io;
    }
  }

  /** Sends on another thread, since an interrupt must not cut off an action half sent. */
  HttpResult sendRegardless(ExecutorService threads) throws IOException {
    Future<HttpResult> answer = threads.submit(this::run);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return result(answer);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Whether the request was sent and then timed out. */
  boolean timedOut(IOException cause) {
    return state.sent && cause instanceof InterruptedIOException;
  }

  /** Names the host and never the URL, which may be signed. */
  Failure failure(IOException cause, boolean changesThings) {
    String host = call.request().url().host() + ":" + call.request().url().port();
    if (!state.sent && isAboutCertificate(cause)) {
      return new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The certificate of %s is not trusted, has expired or is for another name. Nothing was sent."
              .formatted(host),
          "Check the address. For a private authority, such as a company proxy's, put its"
              + " certificate in a Java trust store and set"
              + " JAVA_TOOL_OPTIONS=-Djavax.net.ssl.trustStore=FILE.",
          cause);
    }
    if (!state.sent) {
      return new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "Could not reach %s (%s). Nothing was sent.".formatted(host, cause.getMessage()),
          "Check that the server is running, and the address, network and proxy settings.",
          cause);
    }
    boolean late = timedOut(cause);
    String what;
    if (state.oversized) {
      what =
          "The reply of %s is too large: over %d MB, or over %d JSON tokens."
              .formatted(host, Limits.RESPONSE_BYTES >> 20, Limits.JSON_TOKENS);
    } else if (late) {
      what = "%s did not answer within %d s.".formatted(host, timeout.plusMillis(500).toSeconds());
    } else if (state.answering) {
      what = "The reply of %s was cut short.".formatted(host);
    } else {
      what = "%s dropped the connection before it answered.".formatted(host);
    }
    if (changesThings) {
      return new Failure(
          ErrorCode.OUTCOME_UNKNOWN,
          what + " The request was sent once and may have taken effect.",
          "Check whether it did before you send it again.",
          cause);
    }
    return new Failure(
        late ? ErrorCode.TIMEOUT : ErrorCode.UPSTREAM_ERROR,
        what,
        state.oversized ? "Ask for less at a time." : "Try again in a moment.",
        cause);
  }

  private static boolean isAboutCertificate(IOException failure) {
    return failure instanceof SSLPeerUnverifiedException
        || failure.getCause() instanceof CertificateException;
  }

  private static HttpResult result(Future<HttpResult> answer)
      throws IOException, InterruptedException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException io) {
        throw io;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  /** OkHttp throws an undeclared {@link InterruptedException} while it waits for a connection. */
  private HttpResult run() throws IOException, InterruptedException {
    try (Response response = call.execute()) {
      state.answering = true;
      BufferedSource body = response.body().source();
      AwaitedEvent awaited = call.request().tag(AwaitedEvent.class);
      if (awaited != null
          && String.valueOf(response.header("Content-Type")).contains("event-stream")) {
        return new HttpResult(response.code(), response.headers(), firstEvent(body, awaited));
      }
      long length = response.body().contentLength();
      HttpResult whole = new HttpResult(response.code(), response.headers(), all(body, length));
      if (whole.hasTooManyTokens()) {
        throw oversized();
      }
      return whole;
    }
  }

  /** {@code length} is negative where the server states none. */
  private byte[] all(BufferedSource body, long length) throws IOException {
    if (length > Limits.RESPONSE_BYTES || body.request(Limits.RESPONSE_BYTES + 1L)) {
      throw oversized();
    }
    return body.readByteArray();
  }

  private byte[] firstEvent(BufferedSource stream, AwaitedEvent awaited) throws IOException {
    StringBuilder data = new StringBuilder();
    long room = Limits.RESPONSE_BYTES;
    while (true) {
      if (stream.indexOf((byte) '\n', 0, room) < 0 && stream.getBuffer().size() >= room) {
        throw oversized();
      }
      String line = stream.readUtf8Line();
      if (line == null || line.isEmpty()) {
        if (awaited.matches(data.toString())) {
          return data.toString().getBytes(UTF_8);
        }
        data.setLength(0);
      } else if (line.startsWith("data:")) {
        data.append(line, "data:".length(), line.length()).append('\n');
      }
      if (line == null) {
        throw new EOFException("the stream ended before the awaited event");
      }
      room = Math.max(0, room - line.length() - 1);
    }
  }

  private IOException oversized() {
    state.oversized = true;
    call.cancel();
    return new IOException("oversized");
  }
}

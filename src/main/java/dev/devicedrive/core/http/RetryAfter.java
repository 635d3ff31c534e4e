package dev.devicedrive.core.http;

import dev.devicedrive.core.Time;
import java.time.Duration;
import java.util.Optional;
import okhttp3.Response;

/** The {@code Retry-After} header, as seconds or as a date. */
public final class RetryAfter {
  private RetryAfter() {}

  /** OkHttp throws on a number of seconds that does not fit an int. */
  static Response bounded(Response response) {
    String value = response.header("Retry-After");
    return value != null && value.matches("\\d{10,}")
        ? response.newBuilder().header("Retry-After", "999999999").build()
        : response;
  }

  public static Optional<Duration> of(HttpResult answer, Time time) {
    String value = answer.headers().get("Retry-After");
    if (value != null && value.matches("\\d{1,9}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
    }
    return Optional.ofNullable(answer.headers().getInstant("Retry-After"))
        .map(date -> Duration.between(time.now(), date))
        .filter(wait -> !wait.isNegative());
  }
}

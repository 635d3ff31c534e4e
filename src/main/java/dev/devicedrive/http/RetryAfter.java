package dev.devicedrive.http;

import dev.devicedrive.core.Time;
import java.time.Duration;
import java.util.Optional;

/** The {@code Retry-After} header, as seconds or as a date. */
public final class RetryAfter {
  private RetryAfter() {}

  public static Optional<Duration> of(Answer answer, Time time) {
    String value = answer.headers().get("Retry-After");
    if (value != null && value.matches("\\d{1,9}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(value)));
    }
    return Optional.ofNullable(answer.headers().getInstant("Retry-After"))
        .map(date -> Duration.between(time.now(), date))
        .filter(wait -> !wait.isNegative());
  }
}

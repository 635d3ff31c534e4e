package dev.devicedrive.device.provider.remote;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Hub;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the base path at which the server answers, such as {@code /wd/hub}, and remembers it. */
final class HubEndpoint {
  private static final Duration STATUS_TIMEOUT = Duration.ofSeconds(10);

  private final Supplier<HubAddress> address;
  private final Supplier<Http> http;

  /** The base path that last answered, which is tried first. */
  private volatile @Nullable HttpUrl lastAnswered;

  HubEndpoint(Supplier<HubAddress> address, Supplier<Http> http) {
    this.address = address;
    this.http = http;
  }

  void answeredAt(HttpUrl base) {
    lastAnswered = base;
  }

  /** The status from the first base path that has one. That path is tried first from then on. */
  Optional<JsonNode> status() {
    for (HttpUrl base : bases()) {
      try {
        JsonNode status = hub(base).status(STATUS_TIMEOUT);
        if (status.isObject()) {
          lastAnswered = base;
          return Optional.of(status);
        }
      } catch (DriverFailure failure) {
        if (failure.status() >= 400 && !failure.lacksCommand()) {
          throw failure;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Some hubs hide their status or have none, so a failure here is ignored; if it matters, the
   * start fails too.
   */
  Optional<JsonNode> statusIfShown() {
    try {
      return status();
    } catch (Failure noStatus) {
      return Optional.empty();
    }
  }

  HttpUrl likelyBase() {
    return Objects.requireNonNullElse(lastAnswered, address.get().url());
  }

  List<HttpUrl> bases() {
    return Stream.concat(Stream.of(likelyBase()), address.get().bases().stream())
        .distinct()
        .toList();
  }

  Hub hub(HttpUrl base) {
    return new Hub(http.get(), base, address.get().authorization());
  }

  Failure nothingAnswers(String route) {
    String tried = bases().stream().map(HubAddress::shown).collect(Collectors.joining(" or "));
    return new Failure(
        ErrorCode.UPSTREAM_ERROR,
        "No WebDriver server answers %s at %s.".formatted(route, tried),
        "Put the server's port and base path in %s, then restart."
            .formatted(WebDriverProvider.WEBDRIVER_URL));
  }
}

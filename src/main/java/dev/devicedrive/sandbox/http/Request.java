package dev.devicedrive.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** An HTTP request. The hub's {@code /wd/hub} prefix is left out of its segments. */
public final class Request {
  /** Whom a request with no credentials comes from. */
  public static final String DEFAULT_USER = "sandbox";

  private static final int MOST_BODY_BYTES = 4 << 20;

  private final HttpExchange exchange;
  private final List<String> segments;
  private final Lazy<String> text = new Lazy<>(this::readText);

  Request(HttpExchange exchange) {
    this.exchange = exchange;
    List<String> all = Arrays.stream(path().split("/", -1)).filter(s -> !s.isEmpty()).toList();
    boolean prefixed = all.size() > 2 && all.get(0).equals("wd") && all.get(1).equals("hub");
    segments = prefixed ? all.subList(2, all.size()) : all;
  }

  public String method() {
    return exchange.getRequestMethod();
  }

  public String path() {
    return exchange.getRequestURI().getPath();
  }

  public List<String> segments() {
    return segments;
  }

  /** A segment of the path, or the empty string past its end. */
  public String segment(int index) {
    return index < segments.size() ? segments.get(index) : "";
  }

  /** The method and path, with {@code #} for each number: {@code GET /v1/apps/#}. */
  public String route() {
    return segments.stream()
        .map(segment -> isNumber(segment) ? "#" : segment.replace("#", "%23"))
        .collect(Collectors.joining("/", method() + " /", ""));
  }

  /** The number that stands for the first {@code #} of the route. */
  public long id() {
    return segments.stream()
        .filter(Request::isNumber)
        .map(Long::valueOf)
        .findFirst()
        .orElseThrow(this::noRoute);
  }

  public RejectedRequest noRoute() {
    return new RejectedRequest(404, "No route for " + method() + " " + path());
  }

  public Optional<String> query(String name) {
    return Optional.ofNullable(exchange.getRequestURI().getRawQuery()).stream()
        .flatMap(query -> Arrays.stream(query.split("&", -1)))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  public Optional<Long> queryNumber(String name) {
    Optional<String> value = query(name);
    if (value.isPresent() && !isNumber(value.get())) {
      throw new RejectedRequest(400, name + " must be a number");
    }
    return value.map(Long::valueOf);
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  public String user() {
    String credentials = credentials();
    int colon = credentials.indexOf(':');
    return colon > 0 ? credentials.substring(0, colon) : DEFAULT_USER;
  }

  public String key() {
    String credentials = credentials();
    return credentials.substring(credentials.indexOf(':') + 1);
  }

  /** The body as a stream, for uploads. */
  public InputStream stream() {
    return exchange.getRequestBody();
  }

  /** The body as JSON; an absent body is an empty object. */
  public JsonNode json() {
    return text.get().isBlank()
        ? Json.object()
        : Json.parse(text.get())
            .orElseThrow(() -> new RejectedRequest(400, "The body is not JSON"));
  }

  private String readText() {
    try {
      byte[] bytes = stream().readNBytes(MOST_BODY_BYTES + 1);
      if (bytes.length > MOST_BODY_BYTES) {
        throw new RejectedRequest(413, "The body is larger than " + MOST_BODY_BYTES + " bytes");
      }
      return new String(bytes, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String credentials() {
    String header = header("Authorization").orElse("");
    try {
      return header.regionMatches(true, 0, "Basic ", 0, 6)
          ? new String(Base64.getDecoder().decode(header.substring(6).strip()), UTF_8)
          : "";
    } catch (IllegalArgumentException e) {
      return "";
    }
  }

  private static boolean isNumber(String text) {
    return !text.isEmpty()
        && text.length() < 19
        && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }
}

package dev.devicedrive.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Credentials;
import okhttp3.HttpUrl;

/** {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, which Java itself ignores. */
public final class EnvironmentProxies extends ProxySelector {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|\\[::1]|127(\\.\\d+){3}");
  private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

  private final Settings settings;

  public EnvironmentProxies(Settings settings) {
    this.settings = settings;
  }

  @Override
  public List<Proxy> select(URI uri) {
    return List.of(
        proxyFor(uri)
            .map(url -> InetSocketAddress.createUnresolved(url.host(), url.port()))
            .map(address -> new Proxy(Proxy.Type.HTTP, address))
            .orElse(Proxy.NO_PROXY));
  }

  @Override
  public void connectFailed(URI uri, SocketAddress address, IOException failure) {
    // There is no second proxy to turn to; the call itself reports the failure.
  }

  /** The proxy's address with its user and password, or empty for a direct connection. */
  public Optional<HttpUrl> proxyFor(URI uri) {
    String name = uri.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
    String host = String.valueOf(uri.getHost()).toLowerCase(Locale.ROOT);
    int port = uri.getPort() < 0 ? HttpUrl.defaultPort(uri.getScheme()) : uri.getPort();
    Optional<String> proxy = variable(name);
    if (proxy.isEmpty() || isLoopback(host) || isExempt(host, port)) {
      return Optional.empty();
    }
    return proxy.map(
        value ->
            Optional.ofNullable(HttpUrl.parse(value.contains("://") ? value : "http://" + value))
                .orElseThrow(
                    () ->
                        Failure.badInput(
                            name + " is not the address of an HTTP proxy.",
                            "Write it as http://host:port, then restart the server.")));
  }

  Optional<String> authorizationFor(URI uri) {
    return proxyFor(uri)
        .filter(proxy -> !proxy.username().isEmpty())
        .map(proxy -> Credentials.basic(proxy.username(), proxy.password(), UTF_8));
  }

  static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  private boolean isExempt(String host, int port) {
    return Arrays.stream(variable("NO_PROXY").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", ""))
        .anyMatch(
            entry ->
                entry.equals("*")
                    || host.equals(entry)
                    || host.endsWith("." + entry)
                    || isInRange(host, entry));
  }

  /** Whether the host is an IPv4 address within an entry such as {@code 10.0.0.0/8}. */
  private static boolean isInRange(String host, String entry) {
    if (!host.matches(IPV4) || !entry.matches(IPV4 + "/([12]?\\d|3[0-2])")) {
      return false;
    }
    int slash = entry.indexOf('/');
    int hostBits = 32 - Integer.parseInt(entry.substring(slash + 1));
    return bits(host) >> hostBits == bits(entry.substring(0, slash)) >> hostBits;
  }

  private static long bits(String address) {
    return Arrays.stream(address.split("\\."))
        .mapToLong(Long::parseLong)
        .reduce(0, (high, low) -> high << 8 | low);
  }

  private Optional<String> variable(String name) {
    return settings.get(name).or(() -> settings.get(name.toLowerCase(Locale.ROOT)));
  }
}

package dev.devicedrive.device.provider.remote;

import static dev.devicedrive.device.provider.remote.WebDriverProvider.WEBDRIVER_URL;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** {@code DEVICE_DRIVE_WEBDRIVER_URL}, with its credentials taken out of the URL. */
record HubAddress(HttpUrl url, @Nullable String authorization) {
  private static final String LEGACY_PATH = "/wd/hub";

  /** Split at the last @, since people paste keys that hold @, / or # without escaping them. */
  private static final Pattern PARTS =
      Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*://)?(?:(.*)@)?(.*)");

  /** Reads the setting, and has the redactor hide its key. No message repeats the value. */
  static HubAddress of(Settings settings, Redactor redactor) {
    String next = "Set it to a URL such as http://127.0.0.1:4723, then restart the server.";
    String text =
        settings
            .get(WEBDRIVER_URL)
            .orElseThrow(() -> Failure.badInput(WEBDRIVER_URL + " is not set.", next));
    Matcher parts = PARTS.matcher(text.replaceAll("^[\"']|[\"']$", ""));
    HttpUrl url =
        parts.matches()
            ? HttpUrl.parse((parts.group(1) == null ? "http://" : parts.group(1)) + parts.group(3))
            : null;
    if (url == null) {
      throw Failure.badInput(WEBDRIVER_URL + " is not an http or https URL.", next);
    }
    for (String name : url.queryParameterNames()) {
      String value = url.queryParameter(name);
      if (value != null && name.matches("(?i).*(key|token|secret|password)")) {
        redactor.add(value);
      }
    }
    String path = url.encodedPath().replaceFirst("(/status|/session)?/*$", "");
    return new HubAddress(
        withPath(url, path), parts.group(2) == null ? null : basic(parts.group(2), redactor));
  }

  /** A base URL as messages and stored sessions show it. */
  static String shown(HttpUrl base) {
    return base.newBuilder().query(null).fragment(null).toString().replaceFirst("/$", "");
  }

  /** The given base first, then where else servers listen: Appium 1 at /wd/hub, later ones at /. */
  List<HttpUrl> bases() {
    String given = url.encodedPath().replaceFirst("/$", "");
    String other =
        given.endsWith(LEGACY_PATH)
            ? given.substring(0, given.length() - LEGACY_PATH.length())
            : given + LEGACY_PATH;
    return Stream.of(given, other, "", LEGACY_PATH)
        .distinct()
        .map(path -> withPath(url, path))
        .toList();
  }

  /** Host and port, with the same text for every name of this machine. */
  String server() {
    return (isLoopback() ? "" : url.host()) + ":" + url.port();
  }

  boolean isLoopback() {
    return url.host().matches("localhost|::1|0\\.0\\.0\\.0|127(\\.\\d+){3}");
  }

  @Override
  public String toString() {
    return shown(url);
  }

  private static HttpUrl withPath(HttpUrl url, String path) {
    return url.newBuilder().encodedPath(path.isEmpty() ? "/" : path).build();
  }

  private static String basic(String userInfo, Redactor redactor) {
    String[] pair = userInfo.split(":", 2);
    String key = pair.length == 2 ? pair[1] : "";
    String header = Credentials.basic(decoded(pair[0]), decoded(key), UTF_8);
    String secret = key.isEmpty() ? pair[0] : key;
    Stream.of(secret, decoded(secret), header.substring("Basic ".length())).forEach(redactor::add);
    return header;
  }

  private static String decoded(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?![0-9A-Fa-f]{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}

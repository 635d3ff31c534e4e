package dev.devicedrive.device.kobiton.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** A user at one Kobiton installation. {@code base} is the address of its API. */
public record Account(String user, String key, HttpUrl base) {
  public static final String PUBLIC_API = "https://api.kobiton.com";

  private static final Pattern HOSTED =
      Pattern.compile("(?:api|portal)(-[\\w-]+)?\\.kobiton\\.com");

  /** The API's address from any that users paste: the portal's, the hub's, or a bare host. */
  public static Optional<HttpUrl> apiBase(String address) {
    HttpUrl url = HttpUrl.parse(address.contains("://") ? address : "https://" + address);
    if (url == null) {
      return Optional.empty();
    }
    Matcher hosted = HOSTED.matcher(url.host());
    if (hosted.matches()) {
      return Optional.of(HttpUrl.get(hosted.replaceFirst("https://api$1.kobiton.com")));
    }
    String path = url.encodedPath().replaceFirst("(/(v1|v2|mcp|wd/hub))?/*$", "");
    HttpUrl.Builder bare = url.newBuilder().username("").password("").query(null).fragment(null);
    return Optional.of(bare.encodedPath(path.isEmpty() ? "/" : path).build());
  }

  /** The address of a route such as {@code v1/devices}. */
  public HttpUrl url(String route) {
    return base.newBuilder().addPathSegments(route).build();
  }

  /** The API's address as people write it. */
  public String address() {
    return base.toString().replaceFirst("/$", "");
  }

  public String authorization() {
    return "Basic " + token();
  }

  /** Names this user at this installation in stored files, and reveals neither. */
  public String id() {
    return Texts.sha256(user.toLowerCase(Locale.ROOT) + "\n" + base).substring(0, 16);
  }

  /** The page that shows a device's screen, or the list of devices where its number is unknown. */
  public String liveViewUrl(Optional<Long> deviceId) {
    return portal()
        + deviceId.map(id -> "/devices/launch?id=" + id + "&view=device-only").orElse("/devices");
  }

  public String explorerUrl(long kobitonSessionId) {
    return portal() + "/sessions/" + kobitonSessionId + "/explorer";
  }

  /** Has the redactor hide the key from now on, both plain and Base64-encoded. */
  public Account hiddenBy(Redactor redactor) {
    redactor.add(key);
    redactor.add(token());
    return this;
  }

  @Override
  public String toString() {
    return user + " at " + address();
  }

  private String token() {
    return Base64.getEncoder().encodeToString((user + ":" + key).getBytes(UTF_8));
  }

  /**
   * The portal's address. It cannot be derived for an on-premises installation, so the API's
   * address is used there.
   */
  private String portal() {
    Matcher hosted = HOSTED.matcher(base.host());
    return hosted.matches() ? hosted.replaceFirst("https://portal$1.kobiton.com") : address();
  }
}

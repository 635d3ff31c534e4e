package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.http.HttpResult;
import java.util.Base64;
import tools.jackson.databind.JsonNode;

/** Takes the image out of a reply: WebDriver's {@code value}, or the {@code data} in Chrome's. */
final class ScreenshotReply {
  private ScreenshotReply() {}

  static byte[] of(HttpResult answer) {
    JsonNode value = DriverReplies.body(answer, false).path("value");
    String encoded = Json.text(value.isObject() ? value.path("data") : value).orElse("");
    try {
      byte[] image =
          (encoded.indexOf('\n') < 0 ? Base64.getDecoder() : Base64.getMimeDecoder())
              .decode(encoded);
      if (image.length > 0) {
        return image;
      }
      throw new IllegalArgumentException("it is empty");
    } catch (IllegalArgumentException e) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The server's screenshot is not an image: " + e.getMessage() + ".",
          "Use the element list; screen with xmlOnly skips the image.",
          e);
    }
  }
}

package dev.devicedrive.server.mcp;

import dev.devicedrive.core.RedactedText;
import java.util.Base64;

/** What reading a resource gives. */
public sealed interface ResourceContents {
  String JSON = "application/json";

  record Text(RedactedText text, String mimeType) implements ResourceContents {}

  record Blob(String base64, String mimeType) implements ResourceContents {}

  static ResourceContents json(RedactedText json) {
    return new Text(json, JSON);
  }

  static ResourceContents text(RedactedText text, String mimeType) {
    return new Text(text, mimeType);
  }

  static ResourceContents blob(byte[] bytes, String mimeType) {
    return new Blob(Base64.getEncoder().encodeToString(bytes), mimeType);
  }
}

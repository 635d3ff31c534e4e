package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import java.util.Base64;

/** What reading a resource gives. The server sends it as it is, so the reader must redact it. */
public sealed interface ResourceContents {
  String JSON = "application/json";

  record Text(String text, String mimeType) implements ResourceContents {}

  record Blob(String base64, String mimeType) implements ResourceContents {}

  static ResourceContents json(Object value) {
    return new Text(Json.compact(value), JSON);
  }

  static ResourceContents text(String text, String mimeType) {
    return new Text(text, mimeType);
  }

  static ResourceContents blob(byte[] bytes, String mimeType) {
    return new Blob(Base64.getEncoder().encodeToString(bytes), mimeType);
  }
}

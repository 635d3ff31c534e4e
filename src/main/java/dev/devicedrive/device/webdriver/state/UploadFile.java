package dev.devicedrive.device.webdriver.state;

import java.net.URLConnection;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BinaryNode;

/** A file on its way to a page or a phone. */
public final class UploadFile {
  private final String name;
  private final byte[] content;

  public UploadFile(String name, byte[] content) {
    this.name = name;
    this.content = content;
  }

  public String name() {
    return name;
  }

  /** Its media type by its name; empty where that is unknown. */
  public String type() {
    return Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(plainName()), "");
  }

  /** The content, which becomes Base64 only as the request is written. */
  public JsonNode base64() {
    return BinaryNode.valueOf(content);
  }

  /** The name without the characters that mean something to a shell or in a URL. */
  String plainName() {
    return name.replaceAll("[^\\p{L}\\p{M}\\p{N}._-]", "_");
  }
}

package dev.devicedrive.server.mcp;

/** An entry in the list of resources. A URI with a {@code {variable}} is listed as a template. */
public record Resource(String uri, String name, String description, String mimeType) {
  public static Resource json(String uri, String name, String description) {
    return new Resource(uri, name, description, ResourceContents.JSON);
  }

  boolean isTemplate() {
    return uri.contains("{");
  }
}

package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A file or folder, by its path below the container as the device wrote it. Null is unknown. */
record FileEntry(String path, boolean directory, @Nullable Long bytes, @Nullable Instant modified) {
  ObjectNode toJson(String uri) {
    ObjectNode json = Json.object().put("path", path);
    json.put("name", path.substring(path.lastIndexOf('/') + 1)).put("isDirectory", directory);
    if (bytes != null && !directory) {
      json.put("byteCount", bytes);
    }
    if (modified != null) {
      json.put("lastModified", modified.toString());
    }
    return json.put("resourceUri", uri);
  }
}

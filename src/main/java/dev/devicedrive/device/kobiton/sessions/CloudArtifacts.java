package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.device.kobiton.api.LenientJson;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the cloud keeps of a session. The links are signed and expire.
 *
 * @param others any further links, by their place in the record, such as {@code log.previewPath}
 * @param videoPending whether a missing video is thought to be still to come
 */
public record CloudArtifacts(
    CloudSession session,
    @Nullable String videoUrl,
    @Nullable String logUrl,
    Map<String, String> others,
    boolean videoPending) {
  /** How long after a session's end its video may still appear. An estimate. */
  private static final Duration VIDEO_DELAY = Duration.ofMinutes(15);

  static CloudArtifacts of(CloudSession session, LenientJson row, Instant now) {
    Map<String, String> links = new LinkedHashMap<>();
    for (String name : new String[] {"video", "videoUrl", "log", "testReportUrl"}) {
      collect(name, row.at(name).json(), links);
    }
    String video = take(links, "video.path", "video").orElse(null);
    String log = take(links, "log.downloadUrl", "log").orElse(null);
    Instant endedAt = session.endedAt();
    boolean recent = endedAt != null && now.isBefore(endedAt.plus(VIDEO_DELAY));
    return new CloudArtifacts(
        session, video, log, links, video == null && (session.running() || recent));
  }

  private static void collect(String place, JsonNode node, Map<String, String> links) {
    if (node.isString() && node.asString().matches("(?i)https?://.+")) {
      links.put(place, node.asString());
    }
    node.properties()
        .forEach(field -> collect(place + "." + field.getKey(), field.getValue(), links));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(place + "." + i, node.get(i), links);
    }
  }

  /**
   * Removes and returns the link at the {@code known} path, or else the first whose path starts
   * with {@code below}.
   */
  private static Optional<String> take(Map<String, String> links, String known, String below) {
    return Optional.of(known)
        .filter(links::containsKey)
        .or(() -> links.keySet().stream().filter(place -> place.startsWith(below)).findFirst())
        .map(links::remove);
  }
}

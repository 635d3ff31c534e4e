package dev.devicedrive.insight.history;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.device.kobiton.sessions.CloudArtifacts;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A session's artifacts: the cloud's links, where they could be read, and the local files. */
public record SessionArtifacts(
    SessionLookup lookup, MergedSession session, Optional<CloudArtifacts> links) {
  private static final int MOST_FILES = 12;
  private static final int MOST_LINKS = 8;

  /** The reply of {@code getSessionArtifacts}. */
  public static ObjectNode answer(SessionLookup lookup, String id) {
    SourceErrors errors = new SourceErrors();
    SessionArtifacts found = of(lookup, id, errors);
    return errors.addTo(found.session().heading().setAll(found.toJson(errors)));
  }

  public static SessionArtifacts of(SessionLookup lookup, String id, SourceErrors errors) {
    MergedSession session = lookup.storedOrInCloud(id);
    Optional<CloudArtifacts> links =
        errors.reading(
            session.provider(),
            () ->
                lookup
                    .cloudOf(session)
                    .map(cloud -> cloud.sessions().artifacts(session.number().orElseThrow())));
    return new SessionArtifacts(
        lookup, links.map(CloudArtifacts::session).map(session::with).orElse(session), links);
  }

  public ObjectNode toJson(SourceErrors errors) {
    List<Path> videos = session.stored().map(stored -> stored.folder().videos()).orElse(List.of());
    ObjectNode json = Json.object().put("videoState", videos.isEmpty() ? videoState() : "ready");
    videos.forEach(part -> json.withArrayProperty("videos").add(part.toString()));
    links.ifPresent(
        found -> {
          json.put("videoUrl", found.videoUrl()).put("logUrl", found.logUrl());
          found.others().entrySet().stream()
              .limit(MOST_LINKS)
              .forEach(
                  link -> json.withObjectProperty("links").put(link.getKey(), link.getValue()));
        });
    json.put("explorerUrl", SessionDetails.explorerUrl(lookup, session).orElse(null));
    session.stored().ifPresent(stored -> addFiles(stored.folder(), json, errors));
    return json.removeNulls();
  }

  private String videoState() {
    return links
        .map(
            found -> found.videoUrl() != null ? "ready" : found.videoPending() ? "pending" : "none")
        .orElseGet(() -> lookup.clouds().isCloud(session.provider()) ? "unknown" : ownVideoState());
  }

  private String ownVideoState() {
    boolean asked =
        session
            .record()
            .filter(record -> record.start().path("video").asBoolean(false))
            .isPresent();
    boolean phone =
        session
            .record()
            .filter(record -> record.device().platformName().matches("(?i)android|ios"))
            .isPresent();
    return asked && phone ? session.running() ? "pending" : "none" : "unsupported";
  }

  /**
   * Lists the files about the whole session, and those of its last iterations, which show how it
   * ended.
   */
  private static void addFiles(SessionFolder folder, ObjectNode json, SourceErrors errors) {
    json.put("sessionDir", folder.path().toString());
    List<String> names =
        errors.reading("store", () -> Optional.of(folder.files())).orElse(List.of()).stream()
            .map(Path::getFileName)
            .map(Path::toString)
            .toList();
    List<String> ofSteps =
        names.stream()
            .filter(name -> name.startsWith("iter-"))
            .sorted(Comparator.comparingInt(name -> name.indexOf('.')))
            .toList();
    Stream.concat(
            names.stream().filter(name -> !name.startsWith("iter-")).limit(MOST_FILES),
            ofSteps.stream().skip(Math.max(0, ofSteps.size() - MOST_FILES)))
        .forEach(json.putArray("files")::add);
    int left = names.size() - json.path("files").size();
    if (left > 0) {
      json.put("moreFiles", left);
    }
  }
}

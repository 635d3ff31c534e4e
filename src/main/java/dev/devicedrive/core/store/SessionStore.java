package dev.devicedrive.core.store;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Texts;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folders under {@code .kobiton/sessions/}. */
public final class SessionStore {
  private static final String FOLDER = "sessions";
  private static final Pattern PLAIN_ID =
      Pattern.compile("(?i)(?!(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$))\\w[\\w.-]{0,127}(?<!\\.)");

  private final Workspace workspace;
  private final Redactor redactor;

  /** A session's folder with its record. */
  public record Stored(SessionFolder folder, SessionRecord record) {}

  /** The sessions that could be read, newest first, and a failure for each that could not. */
  public record Contents(List<Stored> sessions, List<Failure> damaged) {}

  public SessionStore(Workspace workspace, Redactor redactor) {
    this.workspace = workspace;
    this.redactor = redactor;
  }

  /** Fails now, before a device is paid for, if a session could not be recorded. */
  public void checkWritable() {
    Path probe = workspace.writable(FOLDER).resolve("." + UUID.randomUUID());
    AtomicFiles.write(probe, new byte[] {0});
    try {
      Files.delete(probe);
    } catch (IOException e) {
      throw AtomicFiles.failure("write", probe, e);
    }
  }

  /** A new, empty folder. A server that uses an id again gets {@code id~2}, so nothing is lost. */
  public SessionFolder create(String sessionId) {
    Path sessions = workspace.writable(FOLDER);
    for (int use = 1; ; use++) {
      Path folder = sessions.resolve(folderName(sessionId, use));
      try {
        return new SessionFolder(OwnerOnly.newFolder(folder), redactor);
      } catch (IOException e) {
        if (!(e instanceof FileAlreadyExistsException && Files.exists(folder))) {
          throw AtomicFiles.failure("write", folder, e);
        }
      }
    }
  }

  /** The latest session with this WebDriver id, folder name or Kobiton number. */
  public Optional<SessionFolder> find(String id) {
    Path sessions = workspace.stored(FOLDER);
    Optional<Path> named =
        Stream.iterate(1, use -> use + 1)
            .map(use -> sessions.resolve(folderName(id, use)))
            .takeWhile(Files::isDirectory)
            .reduce((earlier, later) -> later);
    if (named.isPresent()) {
      return named.map(folder -> new SessionFolder(folder, redactor));
    }
    return contents().sessions().stream()
        .filter(
            stored ->
                stored.record().isCalled(id)
                    || stored.folder().path().endsWith(id.replaceAll("[^\\w.~-]", "_")))
        .map(Stored::folder)
        .findFirst();
  }

  /** As {@link #find}, or {@code NO_SUCH_SESSION}. */
  public SessionFolder get(String id) {
    return find(id)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NO_SUCH_SESSION,
                    "No session %s is stored in %s."
                        .formatted(Json.quote(Texts.shorten(id, 100)), workspace.stored(FOLDER)),
                    "Take a sessionId from listSessions, or call startSession."));
  }

  /** Reads every session's record. A folder whose record is not written yet is passed over. */
  public Contents contents() {
    return contents(folder -> true);
  }

  /** As {@link #contents()}, for only these folders. */
  public Contents contents(Predicate<Path> wanted) {
    List<Stored> sessions = new ArrayList<>();
    List<Failure> damaged = new ArrayList<>();
    for (SessionFolder folder : folders(wanted)) {
      try {
        sessions.add(new Stored(folder, folder.record()));
      } catch (Failure failure) {
        damaged.add(failure);
      }
    }
    sessions.sort(Comparator.comparing((Stored stored) -> stored.record().startedAt()).reversed());
    return new Contents(sessions, damaged);
  }

  private List<SessionFolder> folders(Predicate<Path> wanted) {
    Path sessions = workspace.stored(FOLDER);
    if (!Files.isDirectory(sessions)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(sessions)) {
      return folders
          .filter(wanted)
          .map(folder -> new SessionFolder(folder, redactor))
          .filter(folder -> Files.exists(folder.recordFile()))
          .toList();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", sessions, e);
    }
  }

  /** An id comes from a server, so one that is not a plain file name everywhere is replaced. */
  private static String folderName(String id, int use) {
    String name =
        PLAIN_ID.matcher(id).matches() ? id : "session-" + Texts.sha256(id).substring(0, 16);
    return use == 1 ? name : name + "~" + use;
  }
}

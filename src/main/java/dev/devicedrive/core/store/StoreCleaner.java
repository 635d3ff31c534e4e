package dev.devicedrive.core.store;

import dev.devicedrive.core.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes the folders of sessions and runs that ended long ago. It touches nothing else. */
public record StoreCleaner(SessionStore sessions, RunStore runs, Instant now) {
  /** A session whose DELETE failed may still run, and its record is what can end it. */
  private static final Duration UNCONFIRMED_LIFE = Duration.ofDays(1);

  /** How many were removed, and why each that could not be judged or removed is still there. */
  public record Cleaned(int sessions, int runs, List<String> kept) {}

  /** A session stays as long as a run that stays shows it. */
  public Cleaned removeOlderThan(Duration age) {
    Instant limit = now.minus(age);
    RunStore.Contents storedRuns = runs.contents();
    SessionStore.Contents storedSessions = sessions.contents();
    List<String> kept = new ArrayList<>();
    Stream.concat(storedRuns.damaged().stream(), storedSessions.damaged().stream())
        .forEach(damage -> kept.add(damage.getMessage()));

    Set<String> shown =
        storedRuns.runs().stream()
            .filter(run -> !run.endedAt().isBefore(limit))
            .flatMap(run -> run.results().stream())
            .flatMap(result -> Stream.concat(Stream.of(result), result.otherAttempts().stream()))
            .flatMap(result -> Stream.ofNullable(result.sessionFolder()))
            .collect(Collectors.toSet());
    // By the folders' own names, since the id in a file could name any path.
    List<String> oldIds =
        storedRuns.runs().stream()
            .filter(run -> run.endedAt().isBefore(limit))
            .map(RunRecord::runId)
            .toList();
    List<Path> oldRuns = runs.ids().stream().filter(oldIds::contains).map(runs::folder).toList();
    List<Path> oldSessions =
        storedSessions.sessions().stream()
            .filter(stored -> endedBefore(stored.record(), limit))
            .map(stored -> stored.folder().path())
            .filter(folder -> !shown.contains(folder.getFileName().toString()))
            .toList();
    return new Cleaned(remove(oldSessions, kept), remove(oldRuns, kept), kept);
  }

  private boolean endedBefore(SessionRecord record, Instant limit) {
    Instant mustBeBefore =
        record.isUnconfirmed()
            ? Collections.min(List.of(limit, now.minus(UNCONFIRMED_LIFE)))
            : limit;
    return record.state() == SessionRecord.State.ENDED
        && record.end() != null
        && record.end().at().isBefore(mustBeBefore);
  }

  private static int remove(List<Path> folders, List<String> kept) {
    folders.forEach(Folders::delete);
    List<Path> left = folders.stream().filter(Files::exists).toList();
    left.forEach(folder -> kept.add(folder + " could not be removed."));
    return folders.size() - left.size();
  }
}

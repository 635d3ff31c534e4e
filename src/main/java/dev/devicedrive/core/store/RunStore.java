package dev.devicedrive.core.store;

import dev.devicedrive.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folders under {@code .kobiton/runs/}, one for each run. */
public final class RunStore {
  private static final String FOLDER = "runs";
  private static final Pattern ID = Pattern.compile("\\w[\\w-]{0,127}");

  private final Workspace workspace;

  /** The runs that could be read, newest first, and a failure for each that could not. */
  public record Contents(List<RunRecord> runs, List<Failure> damaged) {}

  public RunStore(Workspace workspace) {
    this.workspace = workspace;
  }

  /** An id that sorts by time, and that no other process will choose. */
  public static String newId(Instant now) {
    return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-", Locale.ROOT)
            .format(now.atOffset(ZoneOffset.UTC))
        + UUID.randomUUID().toString().substring(0, 8);
  }

  public void write(RunRecord run) {
    file(workspace.writable(FOLDER).resolve(run.runId())).write(run);
  }

  public Path folder(String runId) {
    return workspace.stored(FOLDER).resolve(runId);
  }

  /** Where the run's report belongs. */
  public Path report(String runId) {
    return folder(runId).resolve("report.html");
  }

  public Optional<RunRecord> find(String runId) {
    return ID.matcher(runId).matches() ? file(folder(runId)).read() : Optional.empty();
  }

  /** The ids of all runs, newest first, without reading any. A stored run never changes. */
  public List<String> ids() {
    Path runs = workspace.stored(FOLDER);
    if (!Files.isDirectory(runs)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(runs)) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .sorted(Comparator.reverseOrder())
          .toList();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", runs, e);
    }
  }

  public Contents contents() {
    List<RunRecord> runs = new ArrayList<>();
    List<Failure> damaged = new ArrayList<>();
    for (String id : ids()) {
      try {
        find(id).ifPresent(runs::add);
      } catch (Failure failure) {
        damaged.add(failure);
      }
    }
    runs.sort(Comparator.comparing(RunRecord::startedAt).reversed());
    return new Contents(runs, damaged);
  }

  private static SharedFile<RunRecord> file(Path folder) {
    return new SharedFile<>(folder.resolve("run.json"), RunRecord.class, RunRecord.FORMAT_VERSION);
  }
}

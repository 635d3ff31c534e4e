package dev.devicedrive.insight.inspect.frames;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.SharedFile;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.provider.SessionHandle;
import dev.devicedrive.insight.inspect.OpenDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The results of {@code measureScroll}, one file each under {@code .kobiton/performance/}. Adding
 * one reads nothing and takes no lock, and a file's name starts with its time.
 */
public final class Measurements {
  private static final String FOLDER = "performance";
  private static final int FORMAT_VERSION = 1;
  private static final Pattern NAME = Pattern.compile("\\d{16}-\\p{XDigit}{8}\\.json");
  private static final List<String> FIGURES =
      List.of(
          "p50Ms",
          "p90Ms",
          "p95Ms",
          "p99Ms",
          "jankCount",
          "missedVsyncCount",
          "slowUiThreadCount",
          "frameDeadlineMissedCount",
          "cpuUsagePercent",
          "touchLatencyMs",
          "timeToFirstFrameMs",
          "timeToInteractiveMs",
          "frameRateFps",
          "droppedFrames",
          "frameCount");

  private final Workspace workspace;
  private final Time time;

  /** One stored result. Its id is its time in microseconds. */
  record Result(
      long id,
      String deviceId,
      String sessionId,
      String packageName,
      Instant timestamp,
      boolean passed,
      ObjectNode metrics,
      String method,
      boolean simulated) {
    Result {
      Stream.of(deviceId, sessionId, packageName, timestamp, metrics, method)
          .forEach(field -> Objects.requireNonNull(field, "a field is missing"));
    }

    ObjectNode toJson() {
      ObjectNode json =
          Json.object().put("id", id).put("deviceId", deviceId).put("sessionId", sessionId);
      json.put("packageName", packageName)
          .put("timestamp", timestamp.toString())
          .put("passed", passed);
      ObjectNode figures = json.putObject("metrics");
      FIGURES.forEach(name -> figures.set(name, metrics.get(name)));
      json.put("diagnostics", method + " Null figures were not measured.");
      json.putNull("nodeId").put("deviceSessionUuid", sessionId);
      return simulated ? json.put("simulated", true) : json;
    }
  }

  public Measurements(Workspace workspace, Time time) {
    this.workspace = workspace;
    this.time = time;
  }

  void add(SessionHandle handle, String app, FrameMetrics metrics) {
    Instant now = time.now();
    long id = ChronoUnit.MICROS.between(Instant.EPOCH, now);
    String name =
        String.format(Locale.ROOT, "%016d-%08x.json", id, ThreadLocalRandom.current().nextInt());
    file(workspace.writable(FOLDER).resolve(name))
        .write(
            new Result(
                id,
                OpenDevices.idOf(handle),
                handle.sessionId(),
                app,
                now.truncatedTo(ChronoUnit.MILLIS),
                metrics.passed(),
                metrics.figures(),
                metrics.method(),
                handle.device().simulated()));
  }

  /** Newest first. Only as many files are opened as the page needs. */
  public ObjectNode read(Fields query) {
    ListPage page = ListPage.of(query, query.integer("limit", 1, 500, 50));
    Instant start = instant(query, "startTime", Duration.ZERO).orElse(Instant.EPOCH);
    Instant end = instant(query, "endTime", Duration.ofDays(1).minusMillis(1)).orElse(Instant.MAX);
    if (start.isAfter(end)) {
      throw Failure.badInput("startTime is after endTime.", "Swap them.");
    }
    List<Failure> damaged = new ArrayList<>();
    ObjectNode reply = Json.object();
    ArrayNode results =
        page.cut(
            files().stream()
                .filter(file -> !timeOf(file).isBefore(start) && !timeOf(file).isAfter(end))
                .flatMap(file -> readOrNote(file, damaged).stream())
                .filter(
                    it -> query.text("deviceId").map(it.deviceId()::equalsIgnoreCase).orElse(true))
                .filter(
                    it -> query.text("deviceSessionUuid").map(it.sessionId()::equals).orElse(true))
                .map(Result::toJson),
            reply);
    reply.put("hasMore", reply.has("nextOffset")).set("nextOffset", reply.get("nextOffset"));
    reply.set("toolCalls", Json.tree(results.isEmpty() ? List.of() : List.of("measureScroll")));
    reply
        .putObject("range")
        .set("startTime", results.path(results.size() - 1).get("timestamp"))
        .set("endTime", results.path(0).get("timestamp"));
    ListPage.warnOf(damaged, reply);
    if (results.valueStream().anyMatch(result -> result.has("simulated"))) {
      reply.put("simulated", true);
    }
    return reply.set("results", results);
  }

  private List<Path> files() {
    Path folder = workspace.stored(FOLDER);
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> NAME.matcher(nameOf(file)).matches())
          .sorted(Comparator.reverseOrder())
          .toList();
    } catch (NoSuchFileException noneYet) {
      return List.of();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", folder, e);
    }
  }

  private static Optional<Result> readOrNote(Path path, List<Failure> damaged) {
    try {
      return file(path).read();
    } catch (Failure failure) {
      damaged.add(failure);
      return Optional.empty();
    }
  }

  private static SharedFile<Result> file(Path path) {
    return new SharedFile<>(path, Result.class, FORMAT_VERSION);
  }

  private static Instant timeOf(Path file) {
    return Instant.ofEpochMilli(Long.parseLong(nameOf(file).substring(0, 13)));
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** A time with no zone is UTC, and a bare date is moved this far into its day. */
  private static Optional<Instant> instant(Fields query, String name, Duration intoDay) {
    // The plus of an offset reads as a space where it was not encoded.
    return query
        .text(name)
        .map(text -> text.replaceFirst("(T\\S+) ", "$1+").replace(' ', 'T'))
        .map(
            text -> {
              try {
                if (text.matches("\\d{1,15}")) {
                  return Instant.ofEpochMilli(Long.parseLong(text));
                }
                return text.contains("T")
                    ? OffsetDateTime.parse(text.matches(".*T[\\d:.]+") ? text + "Z" : text)
                        .toInstant()
                    : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC).plus(intoDay);
              } catch (DateTimeException e) {
                throw Failure.badInput(
                    name + " is not a time.",
                    "Write it like 2031-12-24T18:30:00Z, or in milliseconds since 1970.");
              }
            });
  }
}

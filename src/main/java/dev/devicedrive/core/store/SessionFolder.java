package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session's files. JSON and log lines are redacted here, on their way to the disk. */
public final class SessionFolder {
  private static final String SPARE = ".spare.json";
  private static final String APP = ".app.json";
  private static final String SECRETS = ".secrets.json";
  private static final Pattern ITERATION = Pattern.compile("iter-(\\d{3,9})\\..*");
  private static final Pattern CONTROL_CHARACTERS =
      Pattern.compile("[\\p{Cntrl}\\u0085\\u2028\\u2029]");

  private final Path path;
  private final Redactor redactor;
  private boolean ended;

  SessionFolder(Path path, Redactor redactor) {
    this.path = path;
    this.redactor = redactor.forSession();
  }

  public Path path() {
    return path;
  }

  /** Hides the server's credentials, and what is learned by the session that holds this object. */
  public Redactor redactor() {
    return redactor;
  }

  public Path report() {
    return path.resolve("report.html");
  }

  public Path log() {
    return path.resolve("session.log");
  }

  public Path file(int iteration, IterationFile part) {
    return path.resolve(part.fileName(iteration));
  }

  /** {@code STORE_FAILED} where {@code session.json} is missing or damaged. */
  public SessionRecord record() {
    return readRecord(recordFile()).orElseThrow(() -> unreadable(recordFile(), "missing"));
  }

  public void write(SessionRecord record) {
    if (record.state() == SessionRecord.State.ENDED) {
      forgetSecrets();
    }
    writeRecord(recordFile(), record);
  }

  /** Deletes the stored secrets for good: a step may still run when a signal ends its session. */
  public synchronized void forgetSecrets() {
    ended = true;
    path.resolve(SECRETS).toFile().delete();
  }

  /** Keeps a second copy of just what it takes to end the session. */
  public void writeSpare(SessionRecord record) {
    writeRecord(path.resolve(SPARE), record.bare());
  }

  /** The record, or where that is damaged, the copy that is only good for ending the session. */
  public SessionRecord recordOrSpare() {
    try {
      return record();
    } catch (Failure damage) {
      return readRecord(path.resolve(SPARE)).orElseThrow(() -> damage);
    }
  }

  /**
   * What an open session must go on hiding; empty where there is nothing, and {@code STORE_FAILED}
   * where it is damaged.
   */
  public <T> Optional<T> secrets(Class<T> type) {
    return new SharedFile<>(path.resolve(SECRETS), type, SessionRecord.FORMAT_VERSION).read();
  }

  /**
   * Kept until the session ends. Returns false on a failure, which writing the iteration's files
   * reports as well.
   */
  public synchronized boolean writeSecrets(Object secrets) {
    if (ended) {
      return false;
    }
    ObjectNode json = Json.object().put("formatVersion", SessionRecord.FORMAT_VERSION);
    try {
      writeJson(path.resolve(SECRETS), json.setAll(Json.tree(secrets).asObject()));
      return true;
    } catch (Failure failure) {
      return false;
    }
  }

  /** The capabilities that were sent. */
  public ObjectNode capabilities() {
    Path file = path.resolve("caps.json");
    return readJson(file).orElseThrow(() -> unreadable(file, "missing"));
  }

  public void writeCapabilities(ObjectNode capabilities) {
    writeJson(path.resolve("caps.json"), capabilities);
  }

  /** What the session knows of its app; empty where that is not stored, or is damaged. */
  public Optional<ObjectNode> appUnderTest() {
    try {
      return readJson(path.resolve(APP));
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  /** A failure is only logged, since writing the iteration's files reports the same fault. */
  public void writeAppUnderTest(JsonNode app) {
    try {
      writeJson(path.resolve(APP), app);
    } catch (Failure failure) {
      System.getLogger("device-drive").log(System.Logger.Level.WARNING, failure.getMessage());
    }
  }

  /** The numbers of the iterations that left a file, in order. */
  public List<Integer> iterations() {
    return files().stream()
        .map(file -> ITERATION.matcher(file.getFileName().toString()))
        .filter(Matcher::matches)
        .map(name -> Integer.valueOf(name.group(1)))
        .distinct()
        .sorted()
        .toList();
  }

  /** 0 where there is none. */
  public int lastIteration() {
    return iterations().stream().reduce((earlier, later) -> later).orElse(0);
  }

  /** Empty where the iteration has no such part; {@code STORE_FAILED} where it is damaged. */
  public Optional<ObjectNode> read(int iteration, IterationFile part) {
    return readJson(file(iteration, part));
  }

  public void write(int iteration, IterationFile part, JsonNode json) {
    writeJson(file(iteration, part), json);
  }

  public void write(int iteration, IterationFile part, RedactedText source) {
    AtomicFiles.write(file(iteration, part), source);
  }

  public void writeScreenshot(int iteration, byte[] png) {
    AtomicFiles.write(file(iteration, IterationFile.SCREENSHOT), png);
  }

  /** The parts of the session's video, in order. */
  public List<Path> videos() {
    return IntStream.iterate(1, part -> part + 1)
        .mapToObj(this::video)
        .takeWhile(Files::exists)
        .toList();
  }

  public void addVideo(byte[] mp4) {
    AtomicFiles.write(video(videos().size() + 1), mp4);
  }

  /** Adds one line to the timeline; text from an app cannot start another. */
  public void note(Instant at, String text) {
    AtomicFiles.appendLine(
        log(),
        redactor.compose(
            hide ->
                at.truncatedTo(ChronoUnit.MILLIS)
                    + " "
                    + CONTROL_CHARACTERS.matcher(hide.apply(text)).replaceAll(" ")));
  }

  /**
   * Redacts the stored files again, for a secret that became known after they were written, such as
   * one in the intent.
   */
  public void scrub() {
    for (Path file : files()) {
      String name = file.getFileName().toString();
      if (Stream.of(".json", ".log", ".xml", ".html").anyMatch(name::endsWith)) {
        String text = new String(readBytes(file), UTF_8);
        RedactedText hidden =
            redactor.compose(hide -> StoredTextRedaction.of(name, text, redactor));
        if (!hidden.text().equals(text)) {
          replace(file, hidden);
        }
      }
    }
  }

  /**
   * Overwrites a file with its redacted text. The report is deleted instead, since it is written
   * again when the session concludes.
   */
  private void replace(Path file, RedactedText hidden) {
    if (file.equals(recordFile()) && Json.parse(hidden.text()).isPresent()) {
      write(record());
    } else if (!file.equals(report()) || !file.toFile().delete()) {
      AtomicFiles.write(file, hidden);
    }
  }

  /** The folder's files, sorted, without lock files and temporary files. */
  public List<Path> files() {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> !file.getFileName().toString().startsWith(".")).sorted().toList();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", path, e);
    }
  }

  Path recordFile() {
    return path.resolve("session.json");
  }

  private Path video(int part) {
    return path.resolve("video-%03d.mp4".formatted(part));
  }

  private static Optional<SessionRecord> readRecord(Path file) {
    return new SharedFile<>(file, SessionRecord.class, SessionRecord.FORMAT_VERSION).read();
  }

  private void writeRecord(Path file, SessionRecord record) {
    ObjectNode json = Json.object().put("formatVersion", SessionRecord.FORMAT_VERSION);
    json.setAll(redactor.apply(Json.tree(record)).asObject());
    // These are our own words, which a PIN or a password can equal by chance.
    json.set("resume", Json.tree(record.resume()));
    SessionRecord.End end = record.end();
    if (end != null) {
      json.withObjectProperty("end").put("outcome", end.outcome().word());
    }
    AtomicFiles.write(file, RedactedText.alreadyRedacted(Json.pretty(json)));
  }

  private void writeJson(Path file, JsonNode json) {
    AtomicFiles.write(file, redactor.pretty(json));
  }

  private static Optional<ObjectNode> readJson(Path file) {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    return Optional.of(
        Json.parse(readBytes(file))
            .flatMap(JsonNode::asObjectOpt)
            .orElseThrow(() -> unreadable(file, "damaged: it is not a JSON object")));
  }

  private static byte[] readBytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  private static Failure unreadable(Path file, String how) {
    return new Failure(
        ErrorCode.STORE_FAILED,
        "%s is %s.".formatted(file, how),
        "Repair that file or move its folder away; other sessions are not affected.");
  }
}

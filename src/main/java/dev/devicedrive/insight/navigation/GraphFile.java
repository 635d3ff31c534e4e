package dev.devicedrive.insight.navigation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.OwnerOnly;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/**
 * A graph's file: a header line, then a line for each {@link GraphChange}. A writer takes a lock,
 * reads what others have added, and appends its own, so a step costs the same whatever the graph's
 * size. A last line with no newline was cut off when a process was killed, and is dropped. Not for
 * several threads.
 */
final class GraphFile {
  static final String SUFFIX = ".jsonl";
  private static final int FORMAT_VERSION = 1;
  private static final int SPARE_LINES = 1_000;
  private static final int LONGEST_HEADER = 4_096;
  private static final int LARGEST_BYTES = 32 << 20;
  private static final int LOCK_ATTEMPTS = 2_000;

  /** {@code generation} changes whenever the file is rewritten, so that others read it anew. */
  record Header(int formatVersion, AppKey app, String generation, int lastId) {
    Header {
      requireNonNull(requireNonNull(app).id());
      requireNonNull(app.platform());
    }
  }

  private final Path file;
  private final AppKey app;
  private Graph graph = new Graph(0);
  private String header = "";
  private long offset;
  private int lines;
  private boolean damaged;

  GraphFile(Path file, AppKey app) {
    this.file = file;
    this.app = app;
  }

  /** The app that a graph file belongs to; empty if its header cannot be read. */
  static Optional<AppKey> appOf(Path file) {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "r")) {
      return parse(firstLine(open), Header.class).map(Header::app);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The graph as it now stands. Nothing is written. */
  Graph read() {
    try {
      catchUp();
      return graph;
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  /** Edits the graph, and says whether that changed it. */
  boolean update(Consumer<GraphEditor> edit) {
    try (RandomAccessFile lock = openLock()) {
      acquire(lock);
      catchUp();
      String known = header;
      // If writing fails, the empty header makes the next read reload the file.
      header = "";
      GraphEditor editor = new GraphEditor(graph);
      edit.accept(editor);
      int size = graph.nodes().size() + graph.edges().size();
      if (known.isEmpty() || damaged || lines > 2 * size + SPARE_LINES) {
        rewrite();
      } else {
        append(editor.changes());
        header = known;
      }
      return !editor.changes().isEmpty();
    } catch (IOException e) {
      throw AtomicFiles.failure("write", file, e);
    }
  }

  /** A warning while the file is damaged, or while a backup of the damaged file exists. */
  Optional<String> warning() {
    if (damaged) {
      return Optional.of(file + " is damaged; the graph holds what could be read of it.");
    }
    return damagedCopy().toFile().exists()
        ? Optional.of(
            "The graph's file was damaged, and what could be read of it was kept. Delete its copy, %s, to clear this warning."
                .formatted(damagedCopy()))
        : Optional.empty();
  }

  private void catchUp() throws IOException {
    if (!file.toFile().exists()) {
      reset();
      return;
    }
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "r")) {
      String first = firstLine(open);
      long length = open.length();
      if (header.isEmpty() || !first.equals(header) || length < offset) {
        begin(first);
      }
      if (length > LARGEST_BYTES) {
        damaged = true;
        return;
      }
      byte[] added = new byte[(int) (length - offset)];
      open.seek(offset);
      // A writer may be dropping a cut-off line, so there can be less than the length said.
      applyLines(added, Math.max(0, open.read(added)));
    }
  }

  private void begin(String first) {
    reset();
    long version =
        Json.parse(first).flatMap(json -> Json.number(json.path("formatVersion"))).orElse(0L);
    if (version > FORMAT_VERSION) {
      throw Failure.unsupported(
          "%s has formatVersion %d, and this release reads up to %d."
              .formatted(file, version, FORMAT_VERSION),
          "Update device-drive. Until then this app's graph is not used.");
    }
    Optional<Header> read = parse(first, Header.class).filter(unused -> version > 0);
    graph = new Graph(read.map(Header::lastId).orElse(0));
    damaged = read.isEmpty();
    header = first;
  }

  private void applyLines(byte[] bytes, int count) {
    int start = 0;
    for (int end = 0; end < count; end++) {
      if (bytes[end] != '\n') {
        continue;
      }
      String line = new String(bytes, start, end - start, UTF_8);
      if (lines++ > 0 && !line.isBlank()) {
        parse(line, GraphChange.class).ifPresentOrElse(graph::apply, () -> damaged = true);
      }
      start = end + 1;
    }
    offset += start;
  }

  private void reset() {
    graph = new Graph(0);
    header = "";
    offset = 0;
    lines = 0;
    damaged = false;
  }

  private void append(List<GraphChange> changes) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    byte[] bytes = text(changes).getBytes(UTF_8);
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(offset);
      open.seek(offset);
      open.write(bytes);
    }
    offset += bytes.length;
    lines += changes.size();
  }

  private void rewrite() throws IOException {
    if (damaged) {
      Files.copy(file, damagedCopy(), StandardCopyOption.REPLACE_EXISTING);
    }
    String generation = Long.toHexString(ThreadLocalRandom.current().nextLong());
    String first = Json.compact(new Header(FORMAT_VERSION, app, generation, graph.lastId()));
    List<GraphChange> changes = graph.asChanges();
    // Texts are masked as they enter the graph, by TypedTexts.
    String whole = first + "\n" + text(changes);
    AtomicFiles.write(file, RedactedText.alreadyRedacted(whole));
    header = first;
    offset = whole.getBytes(UTF_8).length;
    lines = changes.size() + 1;
    damaged = false;
  }

  private RandomAccessFile openLock() throws IOException {
    return new RandomAccessFile(OwnerOnly.file(file.resolveSibling(".lock")).toFile(), "rw");
  }

  /** Polls, since a blocking lock would be closed by the interrupt that cancels a call. */
  private static void acquire(RandomAccessFile lock) throws IOException {
    for (int attempt = 0; lock.getChannel().tryLock() == null; attempt++) {
      if (attempt > LOCK_ATTEMPTS) {
        throw new IOException("another process holds its lock");
      }
      LockSupport.parkNanos(1_000_000);
    }
  }

  private Path damagedCopy() {
    return file.resolveSibling(file.getFileName() + ".damaged");
  }

  private static String text(List<GraphChange> changes) {
    return changes.stream()
        .map(change -> Json.compact(change) + "\n")
        .collect(Collectors.joining());
  }

  private static String firstLine(RandomAccessFile open) throws IOException {
    byte[] start = new byte[LONGEST_HEADER];
    int count = Math.max(0, open.read(start));
    int end = 0;
    while (end < count && start[end] != '\n') {
      end++;
    }
    return end == count ? "" : new String(start, 0, end, UTF_8).replace("\ufeff", "");
  }

  private static <T> Optional<T> parse(String line, Class<T> type) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(line, type));
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }
}

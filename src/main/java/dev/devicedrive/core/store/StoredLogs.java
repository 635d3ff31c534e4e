package dev.devicedrive.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A session's logs: a file for each kind, and an older one that it replaces when it is full. An
 * entry starts with its iteration and level, as in {@code 3/error}; its further lines start with a
 * space.
 */
public final class StoredLogs {
  private static final int FILE_BYTES = 1 << 20;
  private static final Pattern ENTRY_BREAK = Pattern.compile("\n(?! )");
  private static final Pattern ENTRY = Pattern.compile("(?s)(\\d{1,9})/([a-z]+) (.*)");

  private final Path folder;

  /** One entry. A stack is one entry of several lines. */
  public record Entry(int iteration, LogLevel level, RedactedText text) {}

  public StoredLogs(SessionFolder folder) {
    this.folder = folder.path();
  }

  public Path file(LogKind kind) {
    return folder.resolve(Spelling.snake(kind) + ".log");
  }

  /** Whether a log of this kind could be read, even if it was empty. */
  public boolean has(LogKind kind) {
    return Files.exists(file(kind));
  }

  /** Adds as many of the last entries as one file holds. Earlier ones are not asked for. */
  public void append(LogKind kind, Iterator<Entry> newestFirst) {
    Deque<String> kept = new ArrayDeque<>();
    long bytes = 0;
    while (newestFirst.hasNext()) {
      Entry entry = newestFirst.next();
      String line =
          entry.iteration()
              + "/"
              + Spelling.snake(entry.level())
              + " "
              + entry.text().text().replace("\n", "\n ");
      int size = line.getBytes(UTF_8).length + 1;
      if (bytes + size > FILE_BYTES) {
        break;
      }
      bytes += size;
      kept.addFirst(line);
    }
    Path file = file(kind);
    if (file.toFile().length() + bytes > FILE_BYTES) {
      try {
        Files.move(file, older(kind), REPLACE_EXISTING);
      } catch (IOException e) {
        throw AtomicFiles.failure("write", older(kind), e);
      }
    }
    if (!kept.isEmpty()) {
      AtomicFiles.appendLine(file, RedactedText.alreadyRedacted(String.join("\n", kept)));
    } else if (!has(kind)) {
      AtomicFiles.write(file, new byte[0]);
    }
  }

  /** Whether entries may have been dropped to keep within the size. */
  public boolean mayBeCut(LogKind kind) {
    return Files.exists(older(kind)) || file(kind).toFile().length() > FILE_BYTES * 0.99;
  }

  /** Oldest first. A damaged entry is left out. */
  public List<Entry> read(LogKind kind) {
    return Stream.of(older(kind), file(kind))
        .filter(Files::exists)
        .flatMap(file -> ENTRY_BREAK.splitAsStream(text(file)))
        .map(ENTRY::matcher)
        .filter(Matcher::matches)
        .map(
            entry ->
                new Entry(
                    Integer.parseInt(entry.group(1)),
                    Spelling.constant(LogLevel.class, entry.group(2)).orElse(LogLevel.INFO),
                    RedactedText.alreadyRedacted(entry.group(3).replace("\n ", "\n"))))
        .toList();
  }

  private Path older(LogKind kind) {
    return folder.resolve(Spelling.snake(kind) + ".older.log");
  }

  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }
}

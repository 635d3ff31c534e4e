package dev.devicedrive.insight.logs;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.store.LogKind;
import dev.devicedrive.core.store.LogLevel;
import dev.devicedrive.core.store.StoredLogs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code getLogs} asks for.
 *
 * @param find empty for every line
 * @param since the first iteration whose lines are wanted
 * @param offset how many of the newest lines to pass over
 */
public record LogQuery(
    LogKind kind, LogLevel level, String find, int since, int limit, int offset) {
  private static final int DEFAULT_LIMIT = 50;

  /** A page ends early at these sizes, the first of which holds unless a limit is given. */
  private static final int DEFAULT_CHARS = 8000;

  private static final int MOST_CHARS = Limits.REPLY_CHARS - 5000;

  public static LogQuery of(Fields args) {
    return new LogQuery(
        args.choice("kind", LogKind.class).orElse(LogKind.APP),
        args.text("level").filter("warning"::equalsIgnoreCase).isPresent()
            ? LogLevel.WARN
            : args.choice("level", LogLevel.class).orElse(LogLevel.DEBUG),
        args.text("find").orElse(""),
        args.integer("since", 0, Integer.MAX_VALUE, 0),
        args.integer("limit", 1, Integer.MAX_VALUE, DEFAULT_LIMIT),
        args.integer("offset", 0, Integer.MAX_VALUE, 0));
  }

  /**
   * Puts the newest of the matching entries in the reply, in the order in which they were logged.
   */
  void answer(List<StoredLogs.Entry> entries, ObjectNode reply) {
    String sought = find.toLowerCase(Locale.ROOT);
    List<StoredLogs.Entry> matches =
        entries.stream()
            .filter(entry -> entry.level().compareTo(level) >= 0 && entry.iteration() >= since)
            .filter(entry -> entry.text().text().toLowerCase(Locale.ROOT).contains(sought))
            .toList();
    Deque<String> lines = new ArrayDeque<>();
    int room = limit > DEFAULT_LIMIT ? MOST_CHARS : DEFAULT_CHARS;
    int end = Math.max(0, matches.size() - offset);
    while (lines.size() < Math.min(end, limit)) {
      StoredLogs.Entry entry = matches.get(end - 1 - lines.size());
      String line = (entry.iteration() == 0 ? "" : "[" + entry.iteration() + "] ") + entry.text();
      room -= Json.quote(line).length() + 1;
      if (room < 0 && !lines.isEmpty()) {
        break;
      }
      lines.addFirst(line);
    }
    reply.put("total", matches.size());
    if (lines.size() < end) {
      reply.put("nextOffset", offset + lines.size());
    }
    reply.set("lines", Json.tree(lines));
  }
}

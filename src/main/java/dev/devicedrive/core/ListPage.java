package dev.devicedrive.core;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The part of a long list that one reply holds. */
public record ListPage(int offset, int limit) {
  /** Leaves room for the rest of the reply. */
  private static final int CHARS = Limits.REPLY_CHARS - 5_000;

  /** Starts at the query's {@code offset}, and holds as many items as fit in a reply. */
  public static ListPage of(Fields query) {
    return of(query, Integer.MAX_VALUE);
  }

  public static ListPage of(Fields query, int limit) {
    return new ListPage(query.integer("offset", 0, Integer.MAX_VALUE, 0), limit);
  }

  /** Adds a warning to the reply if damaged files were left out of the list. */
  public static void warnOf(List<Failure> damaged, ObjectNode reply) {
    if (!damaged.isEmpty()) {
      reply.put(
          "warning",
          "Unreadable files were left out (%d). %s"
              .formatted(damaged.size(), damaged.get(0).getMessage()));
    }
  }

  /**
   * Returns this page of the items, reading at most one item past it. If more follow, puts {@code
   * nextOffset} in the reply.
   */
  public ArrayNode cut(Stream<ObjectNode> items, ObjectNode reply) {
    return cut(items, reply, CHARS);
  }

  /** The same, for a reply that has room for only {@code maxChars} of items. */
  public ArrayNode cut(Stream<ObjectNode> items, ObjectNode reply, int maxChars) {
    ArrayNode page = Json.array();
    Iterator<ObjectNode> rest = items.iterator();
    for (int skipped = 0; skipped < offset && rest.hasNext(); skipped++) {
      rest.next();
    }
    int chars = 0;
    while (rest.hasNext()) {
      ObjectNode item = rest.next();
      chars += Json.compact(item).length() + 1;
      if (page.size() == limit || (chars > maxChars && !page.isEmpty())) {
        reply.put("nextOffset", offset + page.size());
        break;
      }
      page.add(item);
    }
    return page;
  }
}

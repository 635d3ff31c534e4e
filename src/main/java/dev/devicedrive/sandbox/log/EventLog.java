package dev.devicedrive.sandbox.log;

import dev.devicedrive.core.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The newest events, oldest first. A test that relies on the log must check that {@link #dropped}
 * is 0.
 */
public final class EventLog {
  /** Five events for each step of a 10,000-step run. */
  static final int CAPACITY = 50_000;

  private final Deque<Event> events = new ArrayDeque<>();
  private long dropped;

  public synchronized void add(Event event) {
    if (events.size() == CAPACITY) {
      events.removeFirst();
      dropped++;
    }
    events.addLast(event);
  }

  public synchronized List<Event> events() {
    return List.copyOf(events);
  }

  public <T extends Event> List<T> of(Class<T> type) {
    return events().stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<Event.Action> actions() {
    return of(Event.Action.class);
  }

  /** How many old events were dropped to make room for new ones. */
  public synchronized long dropped() {
    return dropped;
  }

  /** Each event's fields, after its record's name as {@code type}. */
  public ArrayNode toJson() {
    ArrayNode json = Json.array();
    for (Event event : events()) {
      json.addObject()
          .put("type", event.getClass().getSimpleName())
          .setAll((ObjectNode) Json.tree(event));
    }
    return json;
  }
}

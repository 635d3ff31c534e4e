package dev.devicedrive.server.mcp;

import dev.devicedrive.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * Enforces {@link CallOrder}. A call joins some named queues, and waits for the calls that had
 * joined certain queues before it arrived. It only ever waits for earlier calls, so none can
 * deadlock.
 */
final class CallQueues {
  private static final String STARTS = "starts";
  private static final String SESSIONS = "sessions";
  private static final String WITHOUT_ID = "without id";
  private static final String ENDINGS = "endings";
  private static final String SAVES = "saves";

  /** For each busy queue, a future that completes when every call in it so far is over. */
  private final Map<String, CompletableFuture<?>> tails = new ConcurrentHashMap<>();

  private final Function<String, Optional<String>> openSessionKey;

  /** The queues that a call waits for, and those that it joins. */
  private record Place(List<String> after, List<String> joins) {}

  CallQueues(Function<String, Optional<String>> openSessionKey) {
    this.openSessionKey = openSessionKey;
  }

  /**
   * Queues a call. Only the reading thread may use this, in the order in which calls arrive.
   *
   * @param over completes when this call is over
   * @return completes when it may start
   */
  CompletableFuture<?> admit(CallOrder order, JsonNode arguments, CompletableFuture<?> over) {
    Place place = place(order, arguments);
    CompletableFuture<?> turn =
        CompletableFuture.allOf(
            place.after().stream()
                .map(tails::get)
                .filter(Objects::nonNull)
                .toArray(CompletableFuture<?>[]::new));
    for (String queue : place.joins()) {
      CompletableFuture<?> tail = tails.merge(queue, over, CompletableFuture::allOf);
      var unused = tail.thenRun(() -> tails.remove(queue, tail));
    }
    return turn;
  }

  private Place place(CallOrder order, JsonNode arguments) {
    Place place = new Place(new ArrayList<>(), new ArrayList<>());
    Optional<String> udid = text(arguments, "udid");
    switch (order) {
      case FREE -> {}
      case DEVICE -> {
        place.after().add(ENDINGS);
        udid.ifPresent(id -> place.after().addAll(List.of("device " + id, "start " + id)));
        udid.ifPresent(id -> place.joins().add("device " + id));
      }
      case START -> {
        place.after().addAll(List.of(WITHOUT_ID, ENDINGS));
        udid.ifPresent(id -> place.after().add("device " + id));
        place.joins().add(STARTS);
        udid.ifPresent(id -> place.joins().add("start " + id));
      }
      case SESSION -> inSession(place, arguments, List.of(SESSIONS));
      case ENDING -> inSession(place, arguments, List.of(SESSIONS, ENDINGS));
      case STOPPING -> {
        inSession(place, arguments, List.of(SESSIONS, ENDINGS));
        if (text(arguments, "sessionId").flatMap(openSessionKey).isPresent()) {
          place.after().clear();
        }
      }
      case SAVING -> inSession(place, arguments, List.of(SESSIONS, SAVES));
      case LATER -> place.after().addAll(List.of(WITHOUT_ID, ENDINGS, SAVES));
    }
    return place;
  }

  private void inSession(Place place, JsonNode arguments, List<String> joins) {
    place.joins().addAll(joins);
    Optional<String> id = text(arguments, "sessionId");
    if (id.isEmpty()) {
      place.after().addAll(List.of(STARTS, SESSIONS));
      place.joins().add(WITHOUT_ID);
      return;
    }
    // The id as written counts too: its session may open or end between two calls that name it.
    Optional<String> key = openSessionKey.apply(id.get());
    List<String> own = List.of("session " + id.get(), "session " + key.orElse(id.get()));
    place.joins().addAll(own);
    place.after().addAll(own);
    place.after().add(WITHOUT_ID);
    if (key.isEmpty()) {
      place.after().add(STARTS);
    }
  }

  private static Optional<String> text(JsonNode arguments, String name) {
    return Json.text(arguments.path(name)).map(String::strip).filter(text -> !text.isEmpty());
  }
}

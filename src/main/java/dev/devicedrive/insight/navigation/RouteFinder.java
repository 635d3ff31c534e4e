package dev.devicedrive.insight.navigation;

import dev.devicedrive.step.Action;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the way between two screens. */
final class RouteFinder {
  /**
   * An edge that last failed is worse than any detour, and one that needs the caller is worse
   * still.
   */
  private static final long MISSED = 1_000;

  private static final long BLOCKED = 1_000_000;

  /** How far down the trail a route has gone back, once it has also gone forward. */
  private static final int OFF_TRAIL = -1;

  private record Stop(int node, int depth) {}

  private record Way(Stop end, long cost, @Nullable Edge last, @Nullable Way before) {
    List<Edge> edges() {
      Deque<Edge> edges = new ArrayDeque<>();
      for (Way way = this; way != null && way.last != null; way = way.before) {
        edges.push(way.last);
      }
      return List.copyOf(edges);
    }
  }

  private RouteFinder() {}

  /**
   * The shortest route of at least one step, with steps that need the caller only if there is no
   * other. {@code trail} is where back should lead, the latest first.
   */
  static Optional<List<Edge>> shortest(Graph graph, int from, int to, List<Integer> backStack) {
    PriorityQueue<Way> open = new PriorityQueue<>(Comparator.comparingLong(Way::cost));
    Set<Stop> done = new HashSet<>();
    open.add(new Way(new Stop(from, 0), 0, null, null));
    while (!open.isEmpty()) {
      Way way = open.remove();
      if (way.end().node() == to && way.last() != null) {
        return Optional.of(way.edges());
      }
      if (!done.add(way.end())) {
        continue;
      }
      List<Edge> edges = graph.edgesFrom(way.end().node());
      for (Edge edge : edges) {
        next(way.end(), edge, edges, backStack)
            .ifPresent(stop -> open.add(new Way(stop, way.cost() + cost(edge), edge, way)));
      }
    }
    return Optional.empty();
  }

  /**
   * Back is reliable where it retraces this session's own trail. With no trail left, the back key
   * may leave the app, but a Back button that has only ever led to one place can be trusted.
   */
  private static Optional<Stop> next(Stop at, Edge edge, List<Edge> all, List<Integer> backStack) {
    if (!edge.move().back()) {
      return Optional.of(new Stop(edge.to(), OFF_TRAIL));
    }
    if (at.depth() == OFF_TRAIL) {
      return Optional.empty();
    }
    if (at.depth() < backStack.size() && backStack.get(at.depth()) == edge.to()) {
      return Optional.of(new Stop(edge.to(), at.depth() + 1));
    }
    boolean fixed =
        edge.move().is(Action.TAP)
            && at.depth() >= backStack.size()
            && all.stream().noneMatch(other -> other.move().back() && other.to() != edge.to());
    return fixed ? Optional.of(new Stop(edge.to(), at.depth())) : Optional.empty();
  }

  private static long cost(Edge edge) {
    return 1 + (edge.missed() ? MISSED : 0) + (edge.move().caution() == null ? 0 : BLOCKED);
  }
}

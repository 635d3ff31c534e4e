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
   * An edge that last failed is worse than any detour. One that needs the caller is worse still,
   * and worst if it is known to do more than navigate.
   */
  private static final long MISSED = 1_000;

  private static final long UNPROVEN = 1_000_000;
  private static final long BLOCKED = 1_000_000_000;

  /** The back stack depth of a route that has gone forward, after which it may not go back. */
  private static final int WENT_FORWARD = -1;

  private record Stop(int node, int depth) {}

  private record PartialRoute(
      Stop end, long cost, @Nullable Edge last, @Nullable PartialRoute before) {
    List<Edge> edges() {
      Deque<Edge> edges = new ArrayDeque<>();
      for (PartialRoute route = this; route != null && route.last != null; route = route.before) {
        edges.push(route.last);
      }
      return List.copyOf(edges);
    }
  }

  private RouteFinder() {}

  /**
   * The shortest route of at least one step, with steps that need the caller only if there is no
   * other. {@code backStack} is where back should lead, the latest first.
   */
  static Optional<List<Edge>> shortest(Graph graph, int from, int to, List<Integer> backStack) {
    PriorityQueue<PartialRoute> open =
        new PriorityQueue<>(Comparator.comparingLong(PartialRoute::cost));
    Set<Stop> done = new HashSet<>();
    open.add(new PartialRoute(new Stop(from, 0), 0, null, null));
    while (!open.isEmpty()) {
      PartialRoute route = open.remove();
      if (route.end().node() == to && route.last() != null) {
        return Optional.of(route.edges());
      }
      if (!done.add(route.end())) {
        continue;
      }
      List<Edge> edges = graph.edgesFrom(route.end().node());
      for (Edge edge : edges) {
        next(route.end(), edge, edges, backStack)
            .ifPresent(
                stop ->
                    open.add(
                        new PartialRoute(stop, route.cost() + cost(graph, edge), edge, route)));
      }
    }
    return Optional.empty();
  }

  /**
   * Where an edge leads, or empty if it cannot be relied on. Back is reliable while it follows this
   * session's back stack. Once that is used up, the back key may leave the app, but a Back button
   * that has only ever led to one screen can be trusted.
   */
  private static Optional<Stop> next(Stop at, Edge edge, List<Edge> all, List<Integer> backStack) {
    if (!edge.move().back()) {
      return Optional.of(new Stop(edge.to(), WENT_FORWARD));
    }
    if (at.depth() == WENT_FORWARD) {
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

  private static long cost(Graph graph, Edge edge) {
    long manual =
        HopRule.caution(graph, edge)
            .map(why -> why == Caution.UNPROVEN ? UNPROVEN : BLOCKED)
            .orElse(0L);
    return 1 + (edge.missed() ? MISSED : 0) + manual;
  }
}

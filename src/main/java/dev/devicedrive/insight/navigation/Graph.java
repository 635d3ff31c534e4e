package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.signature.Signature;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One app's screens and transitions in memory, indexed. Only {@link #apply} changes it. */
final class Graph {
  /**
   * How many screens are compared for each signature key, latest first. A key that many screens
   * share says little.
   */
  private static final int CANDIDATES_PER_KEY = 6;

  /** Nodes and edges are both kept in the order of their last use. */
  private final Map<Integer, ScreenNode> nodes = new LinkedHashMap<>();

  private final Map<Integer, Edge> edges = new LinkedHashMap<>();
  private final Map<Integer, Set<Integer>> leaving = new HashMap<>();
  private final Map<Integer, Set<Integer>> entering = new HashMap<>();
  private final Map<String, Deque<Integer>> nodesByKey = new HashMap<>();
  private final Map<String, Integer> names = new HashMap<>();
  private int lastId;

  /** {@code lastId} is the highest id given so far; none is given twice. */
  Graph(int lastId) {
    this.lastId = lastId;
  }

  int lastId() {
    return lastId;
  }

  Collection<ScreenNode> nodes() {
    return Collections.unmodifiableCollection(nodes.values());
  }

  Collection<Edge> edges() {
    return Collections.unmodifiableCollection(edges.values());
  }

  Optional<ScreenNode> node(int id) {
    return Optional.ofNullable(nodes.get(id));
  }

  String name(int id) {
    return node(id).map(ScreenNode::name).orElse("");
  }

  /** Ignores case and surrounding space. */
  Optional<ScreenNode> named(String name) {
    return Optional.ofNullable(names.get(key(name))).flatMap(this::node);
  }

  List<Edge> edgesFrom(int node) {
    return leaving.getOrDefault(node, Set.of()).stream().map(edges::get).toList();
  }

  /** The node most like the signature, if any matches; {@code likely} wins a tie. */
  Optional<ScreenNode> recognise(Signature seen, int likely) {
    ScreenNode best = null;
    double most = 0;
    for (int id : candidates(seen, likely)) {
      ScreenNode node = nodes.get(id);
      double similarity = node == null ? 0 : node.similarity(seen);
      if (similarity > most) {
        best = node;
        most = similarity;
      }
    }
    return Optional.ofNullable(best).filter(node -> node.matches(seen));
  }

  /**
   * The ids of the nodes worth comparing with a signature. Their number is bounded, however large
   * the graph is.
   */
  Set<Integer> candidates(Signature seen, int likely) {
    Set<Integer> candidates = new LinkedHashSet<>(List.of(likely));
    for (String key : seen.keys()) {
      Optional.ofNullable(nodesByKey.get(key)).stream()
          .flatMap(Deque::stream)
          .limit(CANDIDATES_PER_KEY)
          .forEach(candidates::add);
    }
    return candidates;
  }

  /** A change about a node that is not there is passed over. */
  void apply(GraphChange change) {
    Optional.ofNullable(change.node()).ifPresent(this::put);
    Optional.ofNullable(change.visit()).ifPresent(this::visit);
    Optional.ofNullable(change.edge()).ifPresent(this::put);
    Optional.ofNullable(change.dropNode()).ifPresent(this::dropNode);
    Optional.ofNullable(change.dropEdge()).ifPresent(this::dropEdge);
  }

  /** The changes that build this graph from nothing. */
  List<GraphChange> asChanges() {
    return Stream.concat(
            nodes.values().stream().map(GraphChange::of),
            edges.values().stream().map(GraphChange::of))
        .toList();
  }

  private void put(ScreenNode node) {
    unlist(node.id());
    nodes.put(node.id(), node);
    names.put(key(node.name()), node.id());
    for (String key : keys(node)) {
      nodesByKey.computeIfAbsent(key, unused -> new ArrayDeque<>(2)).addFirst(node.id());
    }
    lastId = Math.max(lastId, node.id());
  }

  private void visit(int id) {
    ScreenNode node = nodes.remove(id);
    if (node != null) {
      nodes.put(id, new ScreenNode(id, node.name(), node.looks(), node.visits() + 1));
    }
  }

  private void put(Edge edge) {
    dropEdge(edge.id());
    if (nodes.containsKey(edge.from()) && nodes.containsKey(edge.to())) {
      edges.put(edge.id(), edge);
      leaving.computeIfAbsent(edge.from(), unused -> new LinkedHashSet<>()).add(edge.id());
      entering.computeIfAbsent(edge.to(), unused -> new LinkedHashSet<>()).add(edge.id());
    }
    lastId = Math.max(lastId, edge.id());
  }

  private void dropNode(int id) {
    unlist(id);
    Optional.ofNullable(leaving.remove(id)).ifPresent(ids -> ids.forEach(this::dropEdge));
    Optional.ofNullable(entering.remove(id)).ifPresent(ids -> ids.forEach(this::dropEdge));
  }

  private void dropEdge(int id) {
    Edge edge = edges.remove(id);
    if (edge != null) {
      Optional.ofNullable(leaving.get(edge.from())).ifPresent(ids -> ids.remove(id));
      Optional.ofNullable(entering.get(edge.to())).ifPresent(ids -> ids.remove(id));
    }
  }

  private void unlist(int id) {
    ScreenNode node = nodes.remove(id);
    if (node == null) {
      return;
    }
    names.remove(key(node.name()));
    for (String key : keys(node)) {
      nodesByKey.computeIfPresent(
          key, (unused, ids) -> ids.removeLastOccurrence(id) && ids.isEmpty() ? null : ids);
    }
  }

  private static Set<String> keys(ScreenNode node) {
    return node.looks().stream().flatMap(look -> look.keys().stream()).collect(Collectors.toSet());
  }

  private static String key(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}

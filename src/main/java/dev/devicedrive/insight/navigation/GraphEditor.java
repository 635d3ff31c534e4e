package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.signature.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules by which a graph grows, is corrected and stays within its bounds. */
final class GraphEditor {
  static final int MOST_NODES = 500;
  static final int MOST_EDGES = 2_000;
  private static final int MOST_EDGES_OF_A_NODE = 100;
  private static final int MOST_LOOKS = 8;
  private static final int LONGEST_NAME = 60;

  private final Graph graph;
  private final List<GraphChange> changes = new ArrayList<>();

  GraphEditor(Graph graph) {
    this.graph = graph;
  }

  Graph graph() {
    return graph;
  }

  List<GraphChange> changes() {
    return changes;
  }

  /** Adds a screen under the first of the names that is free, or else a numbered one. */
  ScreenNode add(Signature look, List<String> names) {
    if (graph.nodes().size() >= MOST_NODES) {
      make(GraphChange.droppingNode(graph.nodes().iterator().next().id()));
    }
    List<String> brief = names.stream().map(name -> Texts.shorten(name, LONGEST_NAME)).toList();
    int id = graph.lastId() + 1;
    String name =
        Stream.concat(
                brief.stream(),
                IntStream.iterate(2, n -> n < 10 ? n + 1 : Math.max(id, n + 1))
                    .mapToObj(n -> brief.get(0) + " " + n))
            .filter(free -> graph.named(free).isEmpty())
            .findFirst()
            .orElseThrow();
    ScreenNode node = new ScreenNode(id, name, List.of(look), 0);
    make(GraphChange.of(node));
    return node;
  }

  /** Adds another signature to a screen. At the limit, the oldest but the first is dropped. */
  void addLook(ScreenNode node, Signature look) {
    List<Signature> looks = new ArrayList<>(node.looks());
    if (looks.size() >= MOST_LOOKS) {
      looks.remove(1);
    }
    looks.add(look);
    make(GraphChange.of(new ScreenNode(node.id(), node.name(), looks, node.visits())));
  }

  void visit(ScreenNode node) {
    make(GraphChange.visiting(node.id()));
  }

  /** Counts a transition, and forgets where else the same move was thought to lead. */
  void traverse(int from, int to, TransitionCause cause) {
    List<Edge> same = edgesFor(from, cause);
    // Where back leads depends on how the screen was reached, so all its edges are kept.
    same.stream().filter(edge -> edge.to() != to && !edge.move().back()).forEach(this::drop);
    Optional<Edge> known = same.stream().filter(edge -> edge.to() == to).findFirst();
    EdgeAction move = known.map(edge -> revised(edge.move(), cause)).orElse(cause.safe());
    if (known.isEmpty() && !cause.blank() && same.stream().anyMatch(e -> submits(e.move()))) {
      move = move.with(Caution.SUBMITS);
    }
    if (known.isEmpty()) {
      known =
          graph.edgesFrom(from).stream()
              .filter(edge -> edge.to() == to && edge.move().isLike(cause.safe()))
              .findFirst();
      move = known.filter(edge -> !edge.missed()).map(Edge::move).orElse(move);
    }
    if (known.isEmpty()) {
      makeRoom(from);
    }
    int id = known.map(Edge::id).orElse(graph.lastId() + 1);
    long traversals = known.map(Edge::traversals).orElse(0L) + 1;
    make(GraphChange.of(new Edge(id, from, to, move, traversals, false)));
  }

  /** Removes the edges of an action that has now led out of the app, except back edges. */
  void forget(int from, TransitionCause cause) {
    edgesFor(from, cause).stream().filter(edge -> !edge.move().back()).forEach(this::drop);
  }

  /** Makes the edge a last resort, until it is next seen to work. */
  void miss(Edge missed) {
    graph.edgesFrom(missed.from()).stream()
        .filter(edge -> edge.id() == missed.id())
        .map(
            edge ->
                new Edge(edge.id(), edge.from(), edge.to(), edge.move(), edge.traversals(), true))
        .forEach(edge -> make(GraphChange.of(edge)));
  }

  private List<Edge> edgesFor(int from, TransitionCause cause) {
    return graph.edgesFrom(from).stream()
        .filter(edge -> edge.move().isSameAs(cause.seen()) || edge.move().isSameAs(cause.safe()))
        .toList();
  }

  /** A tap that once sent a form counts as doing so until it is seen to work without input. */
  private static EdgeAction revised(EdgeAction known, TransitionCause cause) {
    if (submits(known) && !cause.blank()) {
      return known;
    }
    return known.isSameAs(cause.safe()) ? cause.safe() : known.with(cause.seen().caution());
  }

  private static boolean submits(EdgeAction move) {
    return move.caution() == Caution.SUBMITS;
  }

  private void makeRoom(int from) {
    List<Edge> leaving = graph.edgesFrom(from);
    if (leaving.size() >= MOST_EDGES_OF_A_NODE) {
      drop(leaving.get(0));
    } else if (graph.edges().size() >= MOST_EDGES) {
      drop(graph.edges().iterator().next());
    }
  }

  private void drop(Edge edge) {
    make(GraphChange.droppingEdge(edge.id()));
  }

  private void make(GraphChange change) {
    graph.apply(change);
    changes.add(change);
  }
}

package dev.devicedrive.insight.navigation;

import org.jspecify.annotations.Nullable;

/**
 * One line of a graph's file, with one of these set.
 *
 * @param node a new node, or one that replaces that with its id
 * @param visit the id of a node that was entered
 * @param edge a new edge, or one that replaces that with its id
 */
record GraphChange(
    @Nullable ScreenNode node,
    @Nullable Integer visit,
    @Nullable Edge edge,
    @Nullable Integer dropNode,
    @Nullable Integer dropEdge) {
  static GraphChange of(ScreenNode node) {
    return new GraphChange(node, null, null, null, null);
  }

  static GraphChange of(Edge edge) {
    return new GraphChange(null, null, edge, null, null);
  }

  static GraphChange visiting(int node) {
    return new GraphChange(null, node, null, null, null);
  }

  static GraphChange droppingNode(int node) {
    return new GraphChange(null, null, null, node, null);
  }

  static GraphChange droppingEdge(int edge) {
    return new GraphChange(null, null, null, null, edge);
  }
}

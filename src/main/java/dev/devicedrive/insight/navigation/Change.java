package dev.devicedrive.insight.navigation;

import org.jspecify.annotations.Nullable;

/**
 * One line of a graph's file, with one of these set.
 *
 * @param node a new node, or one that replaces that with its id
 * @param visit the id of a node that was entered
 * @param edge a new edge, or one that replaces that with its id
 */
record Change(
    @Nullable Node node,
    @Nullable Integer visit,
    @Nullable Edge edge,
    @Nullable Integer dropNode,
    @Nullable Integer dropEdge) {
  static Change of(Node node) {
    return new Change(node, null, null, null, null);
  }

  static Change of(Edge edge) {
    return new Change(null, null, edge, null, null);
  }

  static Change visiting(int node) {
    return new Change(null, node, null, null, null);
  }

  static Change droppingNode(int node) {
    return new Change(null, null, null, node, null);
  }

  static Change droppingEdge(int edge) {
    return new Change(null, null, null, null, edge);
  }
}

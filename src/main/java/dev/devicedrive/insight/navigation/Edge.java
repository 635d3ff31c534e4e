package dev.devicedrive.insight.navigation;

import static java.util.Objects.requireNonNull;

/**
 * A transition between two nodes.
 *
 * @param missed whether {@code goTo} last found that its element was gone or that the action had no
 *     effect
 */
record Edge(int id, int from, int to, EdgeAction move, long traversals, boolean missed) {
  Edge {
    requireNonNull(move);
  }
}

package dev.devicedrive.insight.navigation;

import dev.devicedrive.step.Action;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The screens that led to the current one and that going back should return through. */
final class BackStack {
  private static final int LONGEST = 50;

  private final Deque<Integer> nodes = new ArrayDeque<>();

  /** The latest first. */
  List<Integer> nodes() {
    return List.copyOf(nodes);
  }

  /** After anything but a plain tap, such as a sent form or a deep link, the history is unknown. */
  void follow(int from, int to, @Nullable EdgeAction move, boolean fromDialog) {
    boolean returned = Objects.equals(nodes.peek(), to);
    if (move != null && returned && (move.back() || fromDialog)) {
      nodes.pop();
    } else if (move == null
        || move.back()
        || !move.is(Action.TAP)
        || !isPlain(move)
        || fromDialog) {
      nodes.clear();
    } else {
      nodes.push(from);
      if (nodes.size() > LONGEST) {
        nodes.removeLast();
      }
    }
  }

  void clear() {
    nodes.clear();
  }

  private static boolean isPlain(EdgeAction move) {
    return move.caution() == null || move.caution() == Caution.UNNAMED;
  }
}

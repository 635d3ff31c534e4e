package dev.devicedrive.server.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Notices an agent that repeats itself. It only ever hints: a loop may be what was asked for. */
final class RepetitionDetector {
  private static final int REMEMBERED = 4;

  private final List<Turn> turns = new ArrayList<>();

  private record Turn(Object request, String screen) {}

  /**
   * Records a step or a {@code screen} call with the hash of the screen that followed. Returns a
   * hint if the agent seems to be in a loop.
   */
  Optional<String> after(Object request, String screen) {
    turns.add(0, new Turn(request, screen));
    if (turns.size() > REMEMBERED) {
      turns.remove(REMEMBERED);
    }
    if (turns.size() >= 3 && turns.subList(0, 3).stream().distinct().count() == 1) {
      return Optional.of(
          "The same step has repeated three times with the same screen. Try another way, or control blocked.");
    }
    if (turns.size() == REMEMBERED && same(0, 2) && same(1, 3) && !same(0, 1)) {
      return Optional.of(
          "This is a loop between two screens (A-B-A-B). Try another way, or control blocked.");
    }
    return Optional.empty();
  }

  private boolean same(int first, int second) {
    return turns.get(first).screen().equals(turns.get(second).screen());
  }
}

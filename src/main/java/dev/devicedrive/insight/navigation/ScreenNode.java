package dev.devicedrive.insight.navigation;

import static java.util.Objects.requireNonNull;

import dev.devicedrive.screen.signature.Signature;
import java.util.List;

/**
 * A screen.
 *
 * @param looks how it was first seen, and how it looked when scrolled or turned beyond recognition
 */
record ScreenNode(int id, String name, List<Signature> looks, long visits) {
  ScreenNode {
    requireNonNull(name);
    looks = List.copyOf(looks);
    if (looks.isEmpty()) {
      throw new IllegalArgumentException("A screen needs a signature");
    }
  }

  double similarity(Signature seen) {
    return looks.stream().mapToDouble(seen::similarity).max().orElse(0);
  }

  boolean matches(Signature seen) {
    return looks.stream().anyMatch(seen::matches);
  }

  /** Whether this is the screen with another record on it, such as another product. */
  boolean isTitledOtherwise(Signature seen) {
    return looks.stream().allMatch(seen::titledOtherwise);
  }
}

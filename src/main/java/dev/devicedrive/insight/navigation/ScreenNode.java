package dev.devicedrive.insight.navigation;

import static java.util.Objects.requireNonNull;

import dev.devicedrive.screen.signature.Signature;
import java.util.List;

/**
 * A screen.
 *
 * @param looks its first signature, then those seen when scrolling or rotation changed it too much
 *     to match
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

  /**
   * Whether the signature's title differs from all known ones, as when the same screen shows
   * another product.
   */
  boolean isTitledOtherwise(Signature seen) {
    return looks.stream().allMatch(seen::titledOtherwise);
  }
}

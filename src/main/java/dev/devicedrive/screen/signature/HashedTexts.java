package dev.devicedrive.screen.signature;

import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A set of texts kept as one string of sorted 20-bit hashes. That is enough to compare the few
 * dozen texts of two screens, and too little to get a text back from.
 */
final class HashedTexts {
  static final int WIDTH = 4;
  private static final int MOST = 48;
  private static final int BITS = 20;

  private final TreeSet<Integer> hashes = new TreeSet<>();

  void add(String text) {
    add(text.hashCode());
  }

  void add(int hash) {
    hashes.add((hash * 0x9e3779b1) >>> (Integer.SIZE - BITS));
  }

  /** The packed hash of one text; empty for the empty text. */
  static String of(String text) {
    HashedTexts packed = new HashedTexts();
    packed.add(text);
    return text.isEmpty() ? "" : packed.pack();
  }

  /** A large set keeps its smallest hashes, which are a fair sample of it. */
  String pack() {
    return hashes.stream()
        .limit(MOST)
        .map(hash -> Integer.toString(hash | (1 << BITS), 32).substring(1))
        .collect(Collectors.joining());
  }

  static int count(String packed) {
    return packed.length() / WIDTH;
  }

  /** The share of both sets that is common; 1 for two empty ones. */
  static double likeness(String a, String b) {
    int all = count(a) + count(b);
    return all == 0 ? 1 : 2.0 * shared(a, b) / all;
  }

  /** The share of the smaller set that the larger holds; 0 if either is empty. */
  static double cover(String a, String b) {
    return (double) shared(a, b) / Math.max(1, Math.min(count(a), count(b)));
  }

  private static int shared(String a, String b) {
    int shared = 0;
    int i = 0;
    int j = 0;
    while (i + WIDTH <= a.length() && j + WIDTH <= b.length()) {
      int order = 0;
      for (int k = 0; k < WIDTH && order == 0; k++) {
        order = a.charAt(i + k) - b.charAt(j + k);
      }
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? WIDTH : 0;
      j += order >= 0 ? WIDTH : 0;
    }
    return shared;
  }
}

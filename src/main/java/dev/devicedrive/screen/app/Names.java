package dev.devicedrive.screen.app;

import java.util.Arrays;

/** The names of a tag's attributes, in order. Tags that have the same ones can share this. */
final class Names {
  static final Names NONE = new Names(new String[0]);

  private final String[] names;

  /** A reader asks each node some thirty questions, and these are quick to scan. */
  private final int[] hashes;

  /** A bit for each hash, which answers most questions about absent attributes. */
  private final long bits;

  Names(String[] given) {
    this.names = new String[given.length];
    this.hashes = new int[names.length];
    long present = 0;
    for (int slot = 0; slot < names.length; slot++) {
      // A name in our code is then the same object, which is found equal at once.
      names[slot] = given[slot].intern();
      hashes[slot] = names[slot].hashCode();
      present |= 1L << hashes[slot];
    }
    this.bits = present;
  }

  int size() {
    return names.length;
  }

  String at(int slot) {
    return names[slot];
  }

  /** Negative if the name is absent. */
  int slot(String name) {
    int hash = name.hashCode();
    if ((bits & (1L << hash)) != 0) {
      for (int slot = 0; slot < hashes.length; slot++) {
        if (hashes[slot] == hash && names[slot].equals(name)) {
          return slot;
        }
      }
    }
    return -1;
  }

  /** Whether these are the first {@code count} of the given names. */
  boolean are(String[] others, int count) {
    return Arrays.equals(names, 0, names.length, others, 0, count);
  }

  boolean hasRepeats() {
    for (int slot = 0; slot < names.length; slot++) {
      if (slot(names[slot]) != slot) {
        return true;
      }
    }
    return false;
  }
}

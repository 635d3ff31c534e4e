package dev.devicedrive.screen;

import org.jspecify.annotations.Nullable;

/**
 * A node of the source tree, listed or not. Elements that share a near ancestor share a row. Places
 * are equal only to themselves.
 */
public final class Place {
  private final @Nullable Place parent;
  private final String kind;
  private final int depth;

  /** {@code kind} is the node's class or tag name. */
  public Place(@Nullable Place parent, String kind) {
    this.parent = parent;
    this.kind = kind;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  public @Nullable Place parent() {
    return parent;
  }

  public String kind() {
    return kind;
  }

  public int depth() {
    return depth;
  }
}

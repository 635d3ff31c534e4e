package dev.devicedrive.screen;

import org.jspecify.annotations.Nullable;

/**
 * A node of the source tree, listed or not. Elements that share a near ancestor share a row. Nodes
 * are equal only to themselves.
 */
public final class SourceNode {
  private final @Nullable SourceNode parent;
  private final String kind;
  private final int depth;
  private boolean secret;

  /** {@code kind} is the node's class or tag name. */
  public SourceNode(@Nullable SourceNode parent, String kind) {
    this.parent = parent;
    this.kind = kind;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  public @Nullable SourceNode parent() {
    return parent;
  }

  public String kind() {
    return kind;
  }

  public int depth() {
    return depth;
  }

  /** Notes that this node is a field whose content must not be shown or stored. */
  public void markSecret() {
    secret = true;
  }

  boolean isSecret() {
    return secret;
  }

  /** Whether the other node is this one or lies inside it. */
  public boolean holds(SourceNode other) {
    SourceNode node = other;
    while (node != null && node.depth > depth) {
      node = node.parent;
    }
    return equals(node);
  }
}

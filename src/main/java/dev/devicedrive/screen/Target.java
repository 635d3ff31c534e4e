package dev.devicedrive.screen;

import org.jspecify.annotations.Nullable;

/** What a step is aimed at. */
public sealed interface Target {
  /** An element by the ref that a list gave it. */
  record Ref(String ref) implements Target {}

  /**
   * An element by what it is; each part that is given must hold.
   *
   * @param text its label or id, taken literally
   * @param near other text of the same row
   */
  record Query(@Nullable String text, @Nullable Role role, @Nullable String near)
      implements Target {}

  /** A position in the pixels of the image. */
  record At(double x, double y) implements Target {}
}

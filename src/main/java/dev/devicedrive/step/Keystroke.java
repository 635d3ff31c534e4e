package dev.devicedrive.step;

/** What a {@code key} step presses. */
public sealed interface Keystroke permits Key, Chord {
  /** As a step spells it, such as {@code pageUp} or {@code ctrl+a}. */
  String word();
}

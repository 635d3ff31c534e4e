package dev.devicedrive.screen;

/** The state words of the element list, in the order in which they are shown. */
public enum State {
  CHECKED,
  /** A box that is neither checked nor unchecked, as "select all" is when some are selected. */
  MIXED,
  SELECTED,
  EXPANDED,
  FOCUSED,
  DISABLED,
  SCROLLABLE,
  /** Outside the viewport or its scrolling container; scrolling can reach it. */
  OFFSCREEN,
  /** Under a keyboard, dialog or overlay, so that a tap would land on that instead. */
  COVERED
}

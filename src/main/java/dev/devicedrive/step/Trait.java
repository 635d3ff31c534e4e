package dev.devicedrive.step;

/** A property of a step that replay, reports and other code outside the executor act on. */
public enum Trait {
  /** It makes sense only on the screen where it was recorded, so a replay waits for that screen. */
  NEEDS_SCREEN,
  /** It operates no control, so a report shows the screen after it and not the one before. */
  ONLY_LOOKS,
  /** The same screen of the app follows, however different it looks. */
  MOVES_VIEW,
  /** It scrolls sideways, which in a pager leads to another screen after all. */
  MAY_TURN_PAGE,
  /**
   * Doing it many times is normal as long as the screen changes, so it gets no hint about loops.
   */
  OFTEN_REPEATED,
  /** It should change the screen, so a report says when it did not. */
  EXPECTS_CHANGE,
  /** It names points besides its target. */
  USES_POINTS,
  /** Its target is a text field, which wins over a caption with the same label. */
  EDITS_FIELD,
  /** It can put text in a field, even if it does not spell that text out. */
  ENTERS_TEXT,
  /** It changes which apps are running. */
  STARTS_OR_STOPS_APP,
  /** The system may end the app's process to carry it out, which is no crash. */
  MAY_STOP_APP,
  /** A screen of the system may follow, which differs from one device to the next. */
  LEAVES_APP
}

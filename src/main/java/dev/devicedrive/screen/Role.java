package dev.devicedrive.screen;

/** What an element is, in the same words on every platform. */
public enum Role {
  BUTTON,
  LINK,
  TEXTFIELD,
  PASSWORD,
  CHECKBOX,
  RADIO,
  SWITCH,
  SLIDER,
  SELECT,
  TAB,
  LIST,
  DIALOG,
  HEADING,
  TEXT,
  IMAGE,
  WEBVIEW,
  KEYBOARD,
  /** Android's brief pop-up message. It has no bounds and cannot be touched. */
  TOAST;

  public boolean takesText() {
    return this == TEXTFIELD || this == PASSWORD;
  }

  /** Whether a user operates it, as opposed to reading it or finding others inside it. */
  public boolean isControl() {
    return switch (this) {
      case LIST, DIALOG, HEADING, TEXT, IMAGE, WEBVIEW, KEYBOARD, TOAST -> false;
      default -> true;
    };
  }
}

package dev.devicedrive.step;

import dev.devicedrive.core.Spelling;
import java.util.Optional;

/** The keys and buttons of the {@code key} step. */
public enum Key implements Keystroke {
  ENTER(66, "\uE007"),
  TAB(61, "\uE004"),
  SPACE(62, "\uE00D"),
  BACKSPACE(67, "\uE003"),
  DELETE(112, "\uE017"),
  ESCAPE(111, "\uE00C"),
  UP(19, "\uE013"),
  DOWN(20, "\uE015"),
  LEFT(21, "\uE012"),
  RIGHT(22, "\uE014"),
  PAGE_UP(92, "\uE00E"),
  PAGE_DOWN(93, "\uE00F"),
  BACK(4, ""),
  HOME(3, ""),
  MENU(82, ""),
  SEARCH(84, ""),
  APP_SWITCH(187, ""),
  POWER(26, ""),
  VOLUME_UP(24, ""),
  VOLUME_DOWN(25, "");

  private final int androidCode;
  private final String character;

  Key(int androidCode, String character) {
    this.androidCode = androidCode;
    this.character = character;
  }

  @Override
  public String word() {
    return Spelling.camel(this);
  }

  public int androidCode() {
    return androidCode;
  }

  /** WebDriver's character for it; a phone's own buttons have none. */
  public Optional<String> character() {
    return Optional.of(character).filter(text -> !text.isEmpty());
  }
}

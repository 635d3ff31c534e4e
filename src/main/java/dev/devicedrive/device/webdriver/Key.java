package dev.devicedrive.device.webdriver;

import dev.devicedrive.core.Json;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The keys and buttons of the {@code key} step. */
public enum Key {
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

  public int androidCode() {
    return androidCode;
  }

  /** WebDriver's character for it; a phone's own buttons have none. */
  public Optional<String> character() {
    return Optional.of(character).filter(text -> !text.isEmpty());
  }

  /** The body of {@code POST /actions} that types these characters at the focus. */
  public static ObjectNode actions(String characters) {
    ObjectNode body = Json.object();
    ArrayNode actions =
        body.putArray("actions")
            .addObject()
            .put("type", "key")
            .put("id", "keyboard")
            .putArray("actions");
    characters
        .codePoints()
        .mapToObj(Character::toString)
        .forEach(
            character -> {
              actions.addObject().put("type", "keyDown").put("value", character);
              actions.addObject().put("type", "keyUp").put("value", character);
            });
    return body;
  }
}

package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import java.util.Locale;
import java.util.Map;

/** Key presses that are aimed at no element: typed keys, Android key codes and iOS buttons. */
record Keys(SimulatedPhone phone) {
  private static final Map<String, String> NAMES =
      Map.of("\n", "enter", "\t", "tab", "\b", "delete");

  /** Text with WebDriver's private-use key codes turned into control characters, or dropped. */
  static String plain(String text) {
    return text.replaceAll("[\\x{E006}\\x{E007}\\r]", "\n")
        .replace((char) 0xe003, '\b')
        .replace((char) 0xe004, '\t')
        .replace((char) 0xe00d, ' ')
        .replaceAll("[\\x{E000}-\\x{E05D}]", "");
  }

  void send(String keys) {
    String text = plain(keys);
    PlacedControl field = phone.screenState().focused().orElse(null);
    if (text.isEmpty() || NAMES.containsKey(text)) {
      phone.key(NAMES.getOrDefault(text, "other"), text);
    } else if (field != null) {
      phone.type(field, text);
    } else {
      throw Code.INVALID_ELEMENT_STATE.because("No element has the keyboard focus");
    }
  }

  /** The shop has no shortcuts, so a key with modifiers is only logged. */
  void pressKeycode(int code, int metaState) {
    if (metaState != 0) {
      phone.note("key", "keycode " + code + " meta " + metaState);
      return;
    }
    switch (code) {
      case 3 -> phone.home();
      case 4 -> phone.back();
      case 24 -> phone.note("key", "volumeUp");
      case 25 -> phone.note("key", "volumeDown");
      case 42 -> send("n");
      case 61 -> send("\t");
      case 62 -> phone.key("space", " ");
      case 66 -> send("\n");
      case 67 -> send("\b");
      case 111 -> phone.escape();
      default -> phone.note("key", "keycode " + code);
    }
  }

  void pressButton(String name) {
    switch (name.toLowerCase(Locale.ROOT)) {
      case "home" -> phone.home();
      case "volumeup" -> phone.note("key", "volumeUp");
      case "volumedown" -> phone.note("key", "volumeDown");
      default ->
          throw Arguments.invalid(
              "The button '"
                  + name
                  + "' is not supported. The device has home, volumeUp and volumeDown");
    }
  }
}

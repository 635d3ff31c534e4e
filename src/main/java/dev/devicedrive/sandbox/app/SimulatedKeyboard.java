package dev.devicedrive.sandbox.app;

import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import java.util.ArrayList;
import java.util.List;

/** The on-screen keyboard, which covers the bottom of the page. */
final class SimulatedKeyboard {
  private static final List<List<String>> ROWS =
      List.of(
          List.of("q", "w", "e", "r", "t", "y", "u", "i", "o", "p"),
          List.of("a", "s", "d", "f", "g", "h", "j", "k", "l"),
          List.of("z", "x", "c", "v", "b", "n", "m", "delete"),
          List.of("@", "space", ".", "return"));

  private SimulatedKeyboard() {}

  /** With {@code done}, the return key says so, as it does where it submits a form. */
  static PlacedControl on(Display display, boolean done) {
    Box screen = display.box();
    int pitch = display.landscape() ? 40 : 58;
    int height = ROWS.size() * pitch + (display.landscape() ? 20 : 68);
    Box box = new Box(0, screen.height() - height, screen.width(), height);
    int unit = screen.width() / 10;
    List<PlacedControl> keys = new ArrayList<>();
    int y = box.y() + 8;
    for (List<String> row : ROWS) {
      int x = (screen.width() - unit * row.stream().mapToInt(SimulatedKeyboard::units).sum()) / 2;
      for (String label : row) {
        Box place = new Box(x, y, unit * units(label), pitch);
        String shown = done && label.equals("return") ? "done" : label;
        keys.add(PlacedControl.plain(Kind.KEY, "key_" + label, shown, place, List.of()));
        x = place.right();
      }
      y += pitch;
    }
    return PlacedControl.plain(Kind.KEYBOARD, "keyboard", "", box, keys);
  }

  /** The character that a key types. */
  static String typed(PlacedControl key) {
    return switch (key.label()) {
      case "delete" -> "\b";
      case "space" -> " ";
      case "return", "done" -> "\n";
      default -> key.label();
    };
  }

  private static int units(String label) {
    return switch (label) {
      case "space" -> 6;
      case "delete", "return" -> 2;
      default -> 1;
    };
  }
}

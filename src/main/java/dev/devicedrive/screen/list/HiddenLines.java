package dev.devicedrive.screen.list;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import java.util.List;
import java.util.Optional;

/**
 * The lines of a page that lies under a dialog, a sheet or another page. Many become one notice.
 */
final class HiddenLines {
  /** A few covered lines tell the agent where it is; more only cost tokens. */
  private static final int MOST_SHOWN = 14;

  private final boolean[] hidden;
  private final int count;

  HiddenLines(Screen screen) {
    hidden = new boolean[screen.elements().size()];
    List<Rect> keyboards = screen.showing(Role.KEYBOARD).map(Element::bounds).toList();
    int found = 0;
    for (Element element : screen.elements()) {
      // A step frees its target from the keyboard by itself, so those lines are still of use.
      boolean covered =
          element.is(State.COVERED)
              && keyboards.stream().noneMatch(keys -> keys.contains(element.touch()));
      boolean inHidden =
          element.parent() >= 0 && hidden[element.parent()] && element.is(State.OFFSCREEN);
      hidden[element.index()] = covered || inHidden;
      found += covered || inHidden ? 1 : 0;
    }
    count = found > MOST_SHOWN ? found : 0;
  }

  boolean leavesOut(Element element) {
    return count > 0 && hidden[element.index()];
  }

  /** Empty where nothing is left out. */
  Optional<String> notice() {
    return count == 0
        ? Optional.empty()
        : Optional.of("… %d covered lines are left out: use find".formatted(count));
  }
}

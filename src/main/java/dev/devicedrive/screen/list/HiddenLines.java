package dev.devicedrive.screen.list;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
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

    int found = 0;
    for (Element element : screen.elements()) {
      hidden[element.index()] = screen.isHidden(element);
      found += hidden[element.index()] ? 1 : 0;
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

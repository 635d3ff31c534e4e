package dev.devicedrive.insight.navigation;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.signature.ScreenZones;
import java.util.Optional;

/** A tap on an element of a screen, and whether it can be made without asking. */
final class TapSafety {
  private final Screen screen;
  private final ScreenZones zones;
  private final Element element;

  TapSafety(Screen screen, Element element) {
    this.screen = screen;
    this.zones = ScreenZones.of(screen);
    this.element = element;
  }

  boolean isInRow() {
    return zones.zone(element) == ScreenZones.Zone.ROW;
  }

  /** {@code edited} says whether the screen holds input that was made on it. */
  Optional<Caution> caution(boolean edited) {
    if (ControlWords.looksIrreversible(element)) {
      return Optional.of(Caution.IRREVERSIBLE);
    }
    if (sets(element)) {
      return Optional.of(Caution.SETS);
    }
    if (ControlWords.goesBack(element) || ControlWords.dismisses(element) || isMenu()) {
      return Optional.empty();
    }
    if (zones.hasDialog()) {
      return Optional.of(Caution.ANSWERS);
    }
    boolean submits =
        !element.role().takesText() && (edited || (element.role() == Role.BUTTON && endsForm()));
    return submits ? Optional.of(Caution.SUBMITS) : Optional.empty();
  }

  static boolean sets(Element element) {
    return switch (element.role()) {
      case CHECKBOX, RADIO, SWITCH, SLIDER -> true;
      default -> false;
    };
  }

  static boolean hasInput(Screen screen) {
    return screen.elements().stream().anyMatch(e -> e.role().takesText() && !e.value().isEmpty());
  }

  private boolean isMenu() {
    return element.role() == Role.TAB
        || (element.role() == Role.LINK && zones.zone(element) == ScreenZones.Zone.FRAME);
  }

  /**
   * Whether the button may submit a form even though nothing was typed: the app or the browser may
   * have filled it in.
   */
  private boolean endsForm() {
    for (SourceNode place = element.place(); place != null; place = place.parent()) {
      if (place.kind().equalsIgnoreCase("form")) {
        return true;
      }
    }
    return screen.elements().stream()
        .filter(field -> field.role().takesText())
        .anyMatch(
            field ->
                (field.role() == Role.PASSWORD && !field.value().isEmpty())
                    || ControlWords.sendsForm(element));
  }
}

package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.ElementAddress;
import dev.devicedrive.step.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Commands that set a page's drop-downs, wheels and sliders without a touch. */
public final class PageChoices {
  private static final String SCROLL_BY =
      "arguments[0].scrollBy({top: arguments[1], behavior: 'instant'})";

  private final Wire wire;
  private final Dom dom;
  private final FormFields forms;
  private final boolean scripts;

  PageChoices(Wire wire, Dom dom, FormFields forms, boolean scripts) {
    this.wire = wire;
    this.dom = dom;
    this.forms = forms;
    this.scripts = scripts;
  }

  /**
   * Chooses or removes an option of a native {@code select}.
   *
   * @return the option's text; empty where the server runs no scripts, and the choice has been
   *     checked here
   */
  public Optional<String> choose(Screen screen, Element select, String option, boolean remove) {
    ElementAddress address = WebSurface.handle(screen, select).address();
    if (!scripts && remove) {
      throw Failure.unsupported(
          "Removing an option needs a script, which cannot run here.", "Tap the option instead.");
    }
    List<String> chosen = new ArrayList<>();
    dom.with(
        address,
        scripts
            ? id -> chosen.add(forms.choose(id, option, remove))
            : id -> forms.chooseWithoutScripts(id, option));
    return chosen.stream().findFirst();
  }

  /** Scrolls a wheel down by this many pixels. */
  public void turn(Screen screen, Element wheel, int pixels) {
    dom.with(
        WebSurface.handle(screen, wheel).address(),
        id ->
            wire.post(
                PageScript.PATH, Wire.script(SCROLL_BY, Dom.reference(id), Json.tree(pixels))));
  }

  /**
   * Presses the up arrow in the control this many times, or the down arrow for a negative number.
   */
  public void step(Screen screen, Element control, int steps) {
    String arrows =
        (steps > 0 ? Key.UP : Key.DOWN).character().orElseThrow().repeat(Math.abs(steps));
    dom.with(WebSurface.handle(screen, control).address(), id -> forms.press(id, arrows, false));
  }
}

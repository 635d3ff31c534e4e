package dev.devicedrive.screen.web;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import java.util.List;

/** A screen's elements as lines without refs, for assertions. */
public final class Outline {
  private Outline() {}

  public static List<String> of(Screen screen) {
    return screen.elements().stream().map(element -> line(screen, element)).toList();
  }

  private static String line(Screen screen, Element element) {
    StringBuilder line = new StringBuilder();
    for (int i = element.parent(); i >= 0; i = screen.elements().get(i).parent()) {
      line.append("  ");
    }
    line.append(Spelling.snake(element.role()));
    line.append(element.label().isEmpty() ? "" : " " + quote(element.label()));
    line.append(element.id().isEmpty() || !element.label().isEmpty() ? "" : " id=" + element.id());
    line.append(element.value().isEmpty() ? "" : " value=" + quote(element.value()));
    element.states().forEach(state -> line.append(' ').append(Spelling.snake(state)));
    return line.toString();
  }

  private static String quote(String text) {
    return Json.quote(text).replace('"', '\'');
  }
}

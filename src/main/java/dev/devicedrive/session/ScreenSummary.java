package dev.devicedrive.session;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.screen.signature.Signature;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a saved test keeps of a screen, to know it and its controls again. */
public final class ScreenSummary {
  private static final int MOST_CONTROLS = 40;

  private ScreenSummary() {}

  public static String name(Screen screen) {
    return ScreenName.of(screen);
  }

  /** A row's first text names it; the rest is often a status that will differ next time. */
  public static String name(Element element) {
    return Labels.parts(element.label()).get(0);
  }

  public static String platform(Screen screen) {
    return Spelling.snake(screen.platform());
  }

  public static String size(CoordinateSpace space) {
    return space.width() + "x" + space.height();
  }

  /** One control, without an id that others share or a place that scrolling changes. */
  public static ObjectNode control(Screen screen, Element element, CoordinateSpace space) {
    ObjectNode json = Json.object().put("role", Spelling.snake(element.role()));
    if (!element.label().isEmpty()) {
      json.put("label", name(element));
    }
    if (hasOwnId(screen, element)) {
      json.put("id", element.id());
    }
    if (ScreenZones.of(screen).zone(element) != Zone.ROW && staysPut(screen, element)) {
      Point centre = space.toImage(element.bounds().centre());
      json.put("x", centre.x()).put("y", centre.y());
    }
    return json;
  }

  /** The screen, with the target and the controls nearest to it. Those of lists say {@code row}. */
  static ObjectNode of(Screen screen, Optional<Element> target, CoordinateSpace space) {
    ScreenZones anatomy = ScreenZones.of(screen);
    int centre = target.map(Element::index).orElse(0);
    Set<String> listed = new HashSet<>();
    ObjectNode json = Json.object().put("name", name(screen));
    json.put("platform", platform(screen)).put("size", size(space));
    ArrayNode controls = json.putArray("controls");
    screen.elements().stream()
        .filter(
            e ->
                (target.isPresent() && e.index() == centre)
                    || (e.role().isControl() && anatomy.zone(e) != Zone.APART))
        .sorted(Comparator.comparingInt(e -> Math.abs(e.index() - centre)))
        .filter(e -> listed.add(e.role() + ":" + (e.label().isEmpty() ? e.id() : name(e))))
        .limit(MOST_CONTROLS)
        .sorted(Comparator.comparingInt(Element::index))
        .forEach(
            e -> {
              ObjectNode control = control(screen, e, space);
              controls.add(anatomy.zone(e) == Zone.ROW ? control.put("row", true) : control);
            });
    return json.set("signature", Json.tree(Signature.of(screen)));
  }

  /** Whether it has an id that no element of another name has. */
  public static boolean hasOwnId(Screen screen, Element element) {
    return !element.id().isEmpty()
        && screen.elements().stream()
            .noneMatch(e -> e.id().equals(element.id()) && !e.label().equals(element.label()));
  }

  private static boolean staysPut(Screen screen, Element element) {
    for (int at = element.parent(); at >= 0; at = screen.elements().get(at).parent()) {
      if (screen.elements().get(at).is(State.SCROLLABLE)) {
        return false;
      }
    }
    return screen.platform() != Platform.WEB && !element.bounds().isEmpty();
  }
}

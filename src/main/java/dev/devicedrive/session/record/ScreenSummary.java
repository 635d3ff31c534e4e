package dev.devicedrive.session.record;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.signature.ScreenName;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.screen.signature.Signature;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is stored of a screen, so that a saved test can know it and its controls again.
 *
 * @param size that of its image, such as {@code 576x1280}
 */
public record ScreenSummary(
    String name,
    String platform,
    String size,
    List<Entry> controls,
    Optional<Signature> signature) {
  private static final int MOST_CONTROLS = 40;

  /** A control, and whether it is in a row of a list, whose texts are the user's data. */
  public record Entry(RecordedControl control, boolean inRow) {}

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
  public static RecordedControl control(Screen screen, Element element, CoordinateSpace space) {
    boolean placed = ScreenZones.of(screen).zone(element) != Zone.ROW && staysPut(screen, element);
    return new RecordedControl(
        element.role(),
        name(element),
        hasOwnId(screen, element) ? element.id() : "",
        placed ? Optional.of(space.toImage(element.bounds().centre())) : Optional.empty());
  }

  /** The screen, with the target and the controls nearest to it. */
  static ScreenSummary of(Screen screen, Optional<Element> target, CoordinateSpace space) {
    ScreenZones zones = ScreenZones.of(screen);
    int centre = target.map(Element::index).orElse(0);
    Set<String> listed = new HashSet<>();
    List<Entry> controls =
        screen.elements().stream()
            .filter(
                e ->
                    (target.isPresent() && e.index() == centre)
                        || (e.role().isControl() && zones.zone(e) != Zone.APART))
            .sorted(Comparator.comparingInt(e -> Math.abs(e.index() - centre)))
            .filter(e -> listed.add(e.role() + ":" + (e.label().isEmpty() ? e.id() : name(e))))
            .limit(MOST_CONTROLS)
            .sorted(Comparator.comparingInt(Element::index))
            .map(e -> new Entry(control(screen, e, space), zones.zone(e) == Zone.ROW))
            .toList();
    return new ScreenSummary(
        ScreenName.of(screen),
        platform(screen),
        size(space),
        controls,
        Optional.of(Signature.of(screen)));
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

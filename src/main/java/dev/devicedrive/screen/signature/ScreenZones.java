package dev.devicedrive.screen.signature;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts a screen's elements into its own body, rows of data, and what many screens share. */
public final class ScreenZones {
  /** This many controls with the same shape count as a list, whatever their container is. */
  private static final int LONG_RUN = 6;

  private static final int LEAST_TABS = 3;
  private static final Set<String> ITEMS = Set.of("li", "tr", "xcuielementtypecell");
  private static final Set<String> SURROUNDS = Set.of("nav", "header", "footer", "aside");
  private static final List<String> COLLECTIONS =
      List.of("recyclerview", "listview", "gridview", "typetable", "collectionview");

  /** The part of the screen that an element belongs to. */
  public enum Zone {
    BODY,
    ROW,
    /** The title bar, tabs, and a site's menus. */
    FRAME,
    /** The keyboard, a toast, and whatever lies behind a dialog. */
    APART
  }

  /**
   * A summary of the path from the root to a source node. {@code hash} is the same for every row of
   * a list.
   */
  private record Ancestry(int hash, boolean collection, boolean row, boolean surround) {
    Ancestry below(Ancestry above) {
      return new Ancestry(
          31 * above.hash + hash,
          collection,
          row || above.row || above.collection,
          surround || above.surround);
    }
  }

  private record ShapeAndName(int shape, String name) {}

  private final Screen screen;
  private final Map<SourceNode, Ancestry> ancestries = new HashMap<>();
  private final Map<String, Ancestry> kinds = new HashMap<>();
  private final Zone[] zones;
  private final int[] shapes;
  private final boolean[] scrolls;
  private final @Nullable Element dialog;

  public static ScreenZones of(Screen screen) {
    return screen.derived().get(ScreenZones.class, () -> new ScreenZones(screen));
  }

  private ScreenZones(Screen screen) {
    this.screen = screen;
    int size = screen.elements().size();
    zones = new Zone[size];
    shapes = new int[size];
    scrolls = new boolean[size];
    dialog =
        screen.elements().stream()
            .filter(element -> element.role() == Role.DIALOG && !element.is(State.OFFSCREEN))
            .reduce((under, over) -> over)
            .orElse(null);
    screen.elements().forEach(this::assignZone);
    if (dialog == null && screen.platform() != Platform.WEB) {
      findTitleBar();
      findBottomBar();
    }
    findRepeats();
  }

  public Zone zone(Element element) {
    return zones[element.index()];
  }

  public boolean hasDialog() {
    return dialog != null;
  }

  Screen screen() {
    return screen;
  }

  /** A hash of the element's role and of the kinds of its ancestors. */
  int shape(Element element) {
    return shapes[element.index()];
  }

  /** Whether scrolling can take the element out of the source, as it does on Android. */
  boolean mayVanish(Element element) {
    return scrolls[element.index()] && screen.platform() == Platform.ANDROID;
  }

  /** What the screen declares as its title; empty if nothing. */
  String title() {
    if (dialog != null) {
      return firstLabel(e -> e.role() == Role.HEADING)
          .or(() -> firstLabel(e -> e.role() == Role.DIALOG))
          .or(() -> firstLabel(e -> e.role() == Role.TEXT))
          .orElse("");
    }
    return screen.title().isBlank() ? heading() : screen.title();
  }

  String heading() {
    Predicate<Element> fixed = e -> e.role() == Role.HEADING && !mayVanish(e);
    return firstLabel(fixed.and(e -> zone(e) == Zone.BODY))
        .or(() -> firstLabel(fixed.and(e -> zone(e) == Zone.FRAME)))
        .orElse("");
  }

  /**
   * The first text that cannot scroll out of the source. It often serves as the title of a screen
   * that declares none.
   */
  String lead() {
    return firstLabel(e -> e.role() == Role.TEXT && zone(e) == Zone.BODY && !mayVanish(e))
        .orElse("");
  }

  /** The label of the first selected tab. */
  String tab() {
    return firstLabel(e -> e.role() == Role.TAB && e.is(State.SELECTED) && !mayVanish(e))
        .orElse("");
  }

  Optional<String> firstLabel(Predicate<Element> test) {
    for (Element element : screen.elements()) {
      if (test.test(element) && zone(element) != Zone.APART && Labels.hasLetters(element.label())) {
        return Optional.of(element.label());
      }
    }
    return Optional.empty();
  }

  private void assignZone(Element element) {
    int index = element.index();
    int parent = element.parent();
    Ancestry ancestry = ancestry(element.place());
    shapes[index] = 31 * ancestry.hash() + element.role().name().hashCode();
    scrolls[index] = parent >= 0 && (scrolls[parent] || at(parent).is(State.SCROLLABLE));
    boolean apart = parent < 0 ? dialog != null : zones[parent] == Zone.APART;
    if (dialog != null && index == dialog.index()) {
      zones[index] = Zone.BODY;
    } else if (apart || element.role() == Role.KEYBOARD || element.role() == Role.TOAST) {
      zones[index] = Zone.APART;
    } else if (element.role() == Role.TAB || (ancestry.surround() && dialog == null)) {
      zones[index] = Zone.FRAME;
    } else {
      zones[index] = ancestry.row() && !element.role().takesText() ? Zone.ROW : Zone.BODY;
    }
  }

  private Ancestry ancestry(SourceNode place) {
    Ancestry known = ancestries.get(place);
    if (known == null) {
      Ancestry own = kinds.computeIfAbsent(place.kind(), ScreenZones::kind);
      SourceNode parent = place.parent();
      known = parent == null ? own : own.below(ancestry(parent));
      ancestries.put(place, known);
    }
    return known;
  }

  private static Ancestry kind(String className) {
    String name = className.toLowerCase(Locale.ROOT);
    return new Ancestry(
        name.hashCode(),
        COLLECTIONS.stream().anyMatch(name::endsWith),
        ITEMS.contains(name),
        SURROUNDS.contains(name));
  }

  private void findTitleBar() {
    screen.elements().stream()
        .filter(e -> e.role() == Role.HEADING && e.label().equals(screen.title()))
        .findFirst()
        .ifPresent(
            title ->
                body()
                    .filter(e -> e.role() == Role.BUTTON && !scrolls[e.index()])
                    .filter(e -> e.bounds().centre().y() < title.bounds().bottom())
                    .forEach(e -> zones[e.index()] = Zone.FRAME));
  }

  /** Many toolkits make their tab bars of plain buttons. */
  private void findBottomBar() {
    int low = screen.viewport().bottom() - screen.viewport().height() / 6;
    body()
        .filter(e -> e.role() == Role.BUTTON && !scrolls[e.index()] && e.bounds().y() > low)
        .collect(Collectors.groupingBy(e -> e.bounds().y()))
        .values()
        .stream()
        .filter(line -> line.size() >= LEAST_TABS)
        .flatMap(List::stream)
        .forEach(e -> zones[e.index()] = Zone.FRAME);
  }

  /** Finds the rows of lists that are built from plain views. */
  private void findRepeats() {
    List<Element> controls =
        body().filter(e -> e.role().isControl() && !e.role().takesText()).toList();
    Map<Integer, Integer> runs = new HashMap<>();
    Map<ShapeAndName, Integer> nameCounts = new HashMap<>();
    for (Element control : controls) {
      runs.merge(shape(control), 1, Integer::sum);
      nameCounts.merge(shapeAndName(control), 1, Integer::sum);
    }
    for (Element control : controls) {
      if (runs.getOrDefault(shape(control), 0) >= LONG_RUN
          || nameCounts.getOrDefault(shapeAndName(control), 0) > 1
          || (control.id().isEmpty() && Labels.parts(control.label()).size() > 1)) {
        zones[control.index()] = Zone.ROW;
      }
    }
    body()
        .filter(e -> e.parent() >= 0 && zones[e.parent()] == Zone.ROW && !e.role().takesText())
        .forEachOrdered(e -> zones[e.index()] = Zone.ROW);
  }

  private ShapeAndName shapeAndName(Element control) {
    return new ShapeAndName(
        shape(control), control.id().isEmpty() ? control.label() : StableWords.of(control.id()));
  }

  private Stream<Element> body() {
    return screen.elements().stream().filter(element -> zone(element) == Zone.BODY);
  }

  private Element at(int index) {
    return screen.elements().get(index);
  }
}

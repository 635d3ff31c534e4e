package dev.devicedrive.testcase.heal;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.session.record.RecordedControl;
import dev.devicedrive.session.record.ScreenSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Compares one recorded control with the current screen, which is known to be the recorded one.
 *
 * @param neighbours every control that the recording saw on that screen
 */
public record Healer(RecordedControl was, List<RecordedControl> neighbours, Likeness likeness) {
  private static final Set<Role> SHOWING_DATA = Set.of(Role.SELECT, Role.SLIDER);
  private static final Set<Role> CONTAINERS = Set.of(Role.LIST, Role.DIALOG, Role.WEBVIEW);

  /** How similar this device is to the recording's, which decides what can be compared. */
  public enum Likeness {
    OTHER_PLATFORM,
    SAME_PLATFORM,
    SAME_DEVICE
  }

  /**
   * Whether the element that a step's target found can be the recorded control. It may instead be
   * another element of the same name, or have the old id but say something else now.
   */
  public boolean accepts(Element found) {
    boolean mereText =
        was.role().isControl()
            && !found.role().isControl()
            && (likeness != Likeness.OTHER_PLATFORM || found.role() == Role.HEADING);
    String label = ScreenSummary.name(found);
    // A drop-down and a slider may show their value where a button has its label.
    boolean showsData = SHOWING_DATA.contains(was.role()) && found.value().isEmpty();
    // A container is labelled by whatever it holds, and another platform may have an icon for a
    // word.
    boolean comparable =
        !was.label().isEmpty()
            && !CONTAINERS.contains(was.role())
            && !(label.isEmpty()
                && (likeness == Likeness.OTHER_PLATFORM || was.role().takesText()));
    return !mereText && (!comparable || showsData || Wording.same(was.label(), label));
  }

  /** The step's query with new words, if exactly one element says what the control said. */
  public Optional<Target.Query> heal(View view, Target.Query query) {
    List<Element> same = candidates(view, query, e -> saysTheSame(e) && hasAllParts(e, query));
    return same.size() == 1 ? Optional.of(renamed(query, same.get(0))) : Optional.empty();
  }

  /**
   * The one element that may be the control under other words, for a reader to judge: it has the
   * control's id, or else its place, or else its words and more or fewer.
   */
  public Optional<Element> suggestion(View view, CoordinateSpace space, Target.Query query) {
    return Stream.<Predicate<Element>>of(
            e -> Wording.sameId(was.id(), e.id()),
            e -> likeness == Likeness.SAME_DEVICE && isInPlace(e, space),
            e -> Wording.overlap(was.label(), ScreenSummary.name(e)))
        .map(evidence -> candidates(view, query, evidence))
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0))
        .findFirst();
  }

  /** The elements of the control's role and row that pass the test and were not there beside it. */
  private List<Element> candidates(View view, Target.Query query, Predicate<Element> test) {
    return view.screen().elements().stream()
        .filter(element -> hasRole(element) && test.test(element) && !isNeighbour(element))
        .filter(element -> Finder.all(view, renamed(query, element)).contains(element))
        .toList();
  }

  /** What has changed between the recording and an element that is this control, in words. */
  public List<String> changes(Element now, CoordinateSpace space, boolean renamed) {
    List<String> changes = new ArrayList<>();
    String label = ScreenSummary.name(now);
    if (!TextMatch.same(was.label(), label) && (renamed || Wording.same(was.label(), label))) {
      changes.add(change("label", was.label(), label));
    }
    boolean comparable =
        likeness != Likeness.OTHER_PLATFORM && isHandWritten(was.id()) && isHandWritten(now.id());
    if (!was.id().equals(now.id()) && (comparable || (renamed && changes.isEmpty()))) {
      changes.add(change("id", was.id(), now.id()));
    }
    if (likeness == Likeness.SAME_DEVICE && was.at().isPresent() && !isInPlace(now, space)) {
      Rect bounds = space.toImage(now.bounds());
      changes.add(
          "moved from %d,%d to %d,%d"
              .formatted(
                  was.at().get().x(),
                  was.at().get().y(),
                  bounds.centre().x(),
                  bounds.centre().y()));
    }
    return changes;
  }

  private boolean hasRole(Element element) {
    return likeness == Likeness.OTHER_PLATFORM
        ? EquivalentRoles.equivalentTo(was.role()).contains(element.role())
        : was.role() == element.role();
  }

  /** Whether the element is one of the other recorded controls, which rules it out. */
  private boolean isNeighbour(Element element) {
    String label = ScreenSummary.name(element);
    return neighbours.stream()
        .filter(
            other ->
                !other.equals(was)
                    && EquivalentRoles.equivalentTo(other.role()).contains(element.role()))
        .anyMatch(
            other ->
                belongsToNeighbour(other.label(), was.label(), label)
                    || belongsToNeighbour(other.id(), was.id(), element.id()));
  }

  /** Whether the element has a label or id that was the neighbour's and not this control's. */
  private static boolean belongsToNeighbour(
      String ofNeighbour, String ofControl, String ofElement) {
    return !ofNeighbour.isEmpty()
        && !TextMatch.same(ofNeighbour, ofControl)
        && TextMatch.same(ofNeighbour, ofElement);
  }

  /** A control without a label has only the words of its id. */
  private boolean saysTheSame(Element element) {
    String label = ScreenSummary.name(element);
    return was.label().isEmpty()
        ? label.isEmpty() && Wording.sameId(was.id(), element.id())
        : Wording.same(was.label(), label);
  }

  /** Only a label's first part is recorded, but a target may name more, such as a price. */
  private static boolean hasAllParts(Element element, Target.Query query) {
    return partsOf(query).stream()
        .skip(1)
        .allMatch(
            part ->
                Labels.parts(element.label()).stream().anyMatch(now -> Wording.same(part, now)));
  }

  private static List<String> partsOf(Target.Query query) {
    return Labels.parts(Objects.requireNonNullElse(query.text(), ""));
  }

  private boolean isInPlace(Element element, CoordinateSpace space) {
    return was.at().filter(space.toImage(element.bounds())::contains).isPresent();
  }

  private Target.Query renamed(Target.Query query, Element element) {
    boolean byId = element.label().isEmpty() || (was.isIdIn(query) && !element.id().isEmpty());
    String label = partsOf(query).size() > 1 ? element.label() : ScreenSummary.name(element);
    String words = byId ? element.id() : label;
    return new Target.Query(words, element.role(), query.near());
  }

  /** Whether a person chose the id. One with digits or colons is often new on every load. */
  private static boolean isHandWritten(String id) {
    return id.matches("[\\p{L}_][\\p{L}_. -]*");
  }

  private static String change(String what, String was, String now) {
    return "%s %s is now %s".formatted(what, Json.quote(was), Json.quote(now));
  }
}

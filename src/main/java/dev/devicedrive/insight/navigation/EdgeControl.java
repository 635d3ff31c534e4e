package dev.devicedrive.insight.navigation;

import static java.util.Objects.requireNonNull;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Finder;
import dev.devicedrive.screen.signature.ScreenZones;
import dev.devicedrive.screen.signature.StableWords;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The element that causes a transition. Text that is absent is empty.
 *
 * @param label its first text
 * @param near the text of its row, where other elements have the same role and label
 * @param row whether it is part of a row of data
 */
record EdgeControl(Role role, String label, String id, String near, boolean row) {
  private static final int LONGEST = 200;

  EdgeControl {
    requireNonNull(role);
    requireNonNull(label);
    requireNonNull(id);
    requireNonNull(near);
  }

  static EdgeControl of(View view, Element element, boolean row) {
    String label = firstText(element);
    boolean hasDuplicate =
        view.screen().elements().stream()
                .filter(other -> other.role() == element.role() && firstText(other).equals(label))
                .count()
            > 1;
    String near =
        hasDuplicate ? Finder.describe(view, element).map(Target.Query::near).orElse("") : "";
    return new EdgeControl(element.role(), label, element.id(), near, row);
  }

  private static String firstText(Element element) {
    return Labels.parts(element.label()).get(0);
  }

  EdgeControl scrubbed(UnaryOperator<String> scrub) {
    UnaryOperator<String> safe = text -> Texts.shorten(scrub.apply(text), LONGEST);
    return new EdgeControl(role, safe.apply(label), safe.apply(id), safe.apply(near), row);
  }

  boolean isSameAs(EdgeControl other) {
    return role == other.role
        && label.equals(other.label)
        && near.equals(other.near)
        && (!label.isEmpty() || id.equals(other.id));
  }

  boolean isLike(EdgeControl other) {
    String words = StableWords.of(label);
    boolean named =
        words.equals(StableWords.of(other.label)) && (!words.isEmpty() || id.equals(other.id));
    return role == other.role && (named || (row && other.row));
  }

  /** Whether enough is left, once typed text is taken out, to find it again. */
  boolean isFindable() {
    boolean byLabel = isWhole(label) && !near.contains(Redactor.MASK);
    return byLabel || (isWhole(id) && !row) || (label.isEmpty() && isWhole(near));
  }

  private static boolean isWhole(String text) {
    return !text.isEmpty() && !text.contains(Redactor.MASK);
  }

  /** What to scroll for, where the source lists only what shows. */
  Target.Query query() {
    String text = isWhole(label) ? label : id;
    return new Target.Query(isWhole(text) ? text : null, role, isWhole(near) ? near : null);
  }

  /**
   * Finds the one element that is this control, even if a number in its label has changed. The id
   * alone is enough only where a label is missing, since a relabelled control may do something
   * else.
   */
  Optional<Element> find(View view) {
    List<Element> candidates =
        near.isEmpty()
            ? view.screen().elements().stream().filter(e -> e.role() == role).toList()
            : Finder.all(view, query());
    Predicate<Element> byLabel = e -> isWhole(label) && firstText(e).equals(label);
    Predicate<Element> byId = e -> isWhole(id) && e.id().equals(id);
    String words = isWhole(label) ? StableWords.of(label) : "";
    List<Predicate<Element>> tests =
        List.of(
            byLabel,
            byLabel.and(byId),
            byLabel.and(e -> !e.is(State.COVERED)),
            e -> !row && !words.isEmpty() && StableWords.head(e).equals(words),
            e -> !row && byId.test(e) && (words.isEmpty() || StableWords.head(e).isEmpty()),
            e -> label.isEmpty() && !near.isEmpty() && e.label().isEmpty());
    return tests.stream()
        .map(test -> candidates.stream().filter(test).toList())
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0))
        .findFirst()
        .or(() -> sameLinks(view, candidates.stream().filter(byLabel).toList()));
  }

  /** A page often has one link in both its menu and its footer. */
  private Optional<Element> sameLinks(View view, List<Element> matches) {
    ScreenZones zones = ScreenZones.of(view.screen());
    return matches.stream()
        .filter(e -> role == Role.LINK && !row && zones.zone(e) == ScreenZones.Zone.FRAME)
        .findFirst();
  }

  String words() {
    return Spelling.snake(role)
        + (label.isEmpty() && id.isEmpty() ? "" : " " + Json.quote(label.isEmpty() ? id : label))
        + (near.isEmpty() ? "" : " near " + Json.quote(near));
  }
}

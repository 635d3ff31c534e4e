package dev.devicedrive.screen.match;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.match.Subject.Placement;
import dev.devicedrive.screen.rows.Columns;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the {@link Subject}s of an {@code expect} on one view. */
public final class Subjects {
  private final View view;
  private final Screen screen;
  private final UnaryOperator<String> redact;

  /** Labels also match as {@code redact} shows them. */
  public Subjects(View view, UnaryOperator<String> redact) {
    this.view = view;
    this.screen = view.screen();
    this.redact = redact;
  }

  /** Every element, with the texts that the app itself shows: no placeholder, no field's value. */
  public List<Subject> everything() {
    return screen.elements().stream()
        .map(element -> subject(element, shownTexts(element)))
        .toList();
  }

  /** An element that a step names. The text of a text field is then its value. */
  public Subject of(Element element) {
    return subject(
        element,
        element.role().takesText()
            ? List.of(element.value())
            : List.of(element.label(), element.value()));
  }

  /** The best-spelt matches that a user could see, and the unlisted nodes with that id. */
  public List<Subject> named(Target.Query query) {
    List<List<Element>> tiers = tiers(query);
    List<Element> best =
        tiers.stream()
            .filter(tier -> !tier.stream().allMatch(screen::isHidden))
            .findFirst()
            .orElseGet(() -> tiers.stream().flatMap(List::stream).distinct().toList());
    return withUnlisted(query, best);
  }

  /** As {@link #named}, however they are spelt. */
  public List<Subject> allNamed(Target.Query query) {
    return withUnlisted(query, tiers(query).stream().flatMap(List::stream).distinct().toList());
  }

  /**
   * The subjects without those that repeat another: a control inside a matching one, and a link
   * that is listed after its matching sentence.
   */
  public static List<Subject> distinct(List<Subject> subjects) {
    List<Element> listed =
        subjects.stream().flatMap(subject -> subject.element().stream()).toList();
    return subjects.stream()
        .filter(
            subject ->
                subject
                    .element()
                    .filter(inner -> listed.stream().anyMatch(outer -> repeats(inner, outer)))
                    .isEmpty())
        .toList();
  }

  private static boolean repeats(Element inner, Element outer) {
    boolean inside =
        outer.role().isControl()
            ? inner.parent() == outer.index()
            : inner.role() == Role.LINK
                && outer.role() == Role.TEXT
                && outer.bounds().contains(inner.touch());
    return inside && !inner.label().isEmpty() && outer.label().contains(inner.label());
  }

  private List<List<Element>> tiers(Target.Query query) {
    return new QueryMatcher(view, redact).tiers(query, tier -> false);
  }

  private List<Subject> withUnlisted(Target.Query query, List<Element> listed) {
    String id = query.text();
    Stream<Subject> unlisted =
        id == null
            ? Stream.empty()
            : screen.source().nodesWithId(id).stream()
                .filter(node -> listed.stream().noneMatch(element -> standsFor(element, node, id)))
                .filter(node -> query.near() == null || isNear(node, query.near()))
                .map(node -> of(node, id))
                .filter(
                    subject ->
                        query.role() == null
                            || subject
                                .control()
                                .filter(it -> it.role() == query.role())
                                .isPresent());
    return Stream.concat(listed.stream().map(this::of), unlisted).distinct().toList();
  }

  /** Whether the element is the node, or took its id when the two were merged into one line. */
  private static boolean standsFor(Element element, ScreenSource.IdNode node, String id) {
    return element.place().equals(node.place())
        || (id.endsWith(element.id())
            && !element.id().isEmpty()
            && (node.place().holds(element.place()) || element.place().holds(node.place())));
  }

  private boolean isNear(ScreenSource.IdNode node, String near) {
    return linesAround(node.place()).stream()
        .flatMap(
            line -> Stream.concat(Stream.of(line), Columns.of(screen).neighbours(line).stream()))
        .anyMatch(line -> TextMatch.hasWords(line.label(), near));
  }

  private Subject of(ScreenSource.IdNode node, String id) {
    List<Element> inside = linesIn(node.place());
    if (inside.size() == 1
        && (inside.get(0).place().equals(node.place()) || inside.get(0).role().takesText())) {
      return of(inside.get(0));
    }
    if (!inside.isEmpty()) {
      List<String> texts = inside.stream().flatMap(line -> shownTexts(line).stream()).toList();
      List<String> withWhole =
          Stream.concat(texts.stream(), Stream.of(String.join(" ", texts))).toList();
      return new Subject(Optional.empty(), id, withWhole, inside, placement(inside));
    }
    // It is covered if the nearest lines are.
    List<Element> around = linesAround(node.place());
    Placement placement = around.isEmpty() ? new Placement.Shown() : placement(around);
    if (!node.hasArea()) {
      placement = new Placement.Collapsed();
    } else if (node.offscreen() && placement instanceof Placement.Shown) {
      placement = placement(around.stream().filter(line -> line.is(State.OFFSCREEN)).toList());
    }
    List<Element> control =
        around.stream()
            .filter(line -> line.role().isControl() && line.place().holds(node.place()))
            .toList();
    return new Subject(Optional.empty(), id, List.of(node.text()), control, placement);
  }

  private List<Element> linesIn(SourceNode node) {
    return screen.elements().stream().filter(element -> node.holds(element.place())).toList();
  }

  /** The lines in the node, or else in its nearest ancestor that has any. */
  private List<Element> linesAround(SourceNode node) {
    return Stream.iterate(node, Objects::nonNull, SourceNode::parent)
        .map(this::linesIn)
        .filter(lines -> !lines.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private Subject subject(Element element, List<String> texts) {
    return new Subject(
        Optional.of(element), "", texts, List.of(element), placement(List.of(element)));
  }

  private List<String> shownTexts(Element element) {
    if (!element.role().takesText()) {
      return Stream.of(element.label(), element.value()).filter(text -> !text.isEmpty()).toList();
    }
    List<String> entered = Labels.parts(screen.source().placeholder(element));
    return Labels.parts(element.label()).stream()
        .filter(part -> !entered.contains(part) && !part.equals(element.value()))
        .toList();
  }

  /** The best place that any of the lines has. */
  private Placement placement(List<Element> lines) {
    List<Element> reachable = lines.stream().filter(line -> !screen.isHidden(line)).toList();
    if (reachable.isEmpty()) {
      return lines.stream().anyMatch(screen.source()::mayBeOnTop)
          ? new Placement.Unknown()
          : new Placement.Hidden();
    }
    return reachable.stream().allMatch(line -> line.is(State.OFFSCREEN))
        ? new Placement.Offscreen(reachable.get(0))
        : new Placement.Shown();
  }
}

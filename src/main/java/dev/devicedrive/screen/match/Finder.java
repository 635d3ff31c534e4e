package dev.devicedrive.screen.match;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ListLines;
import dev.devicedrive.screen.rows.Columns;
import dev.devicedrive.screen.rows.RowName;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the element that a target names, or says why it cannot. It never guesses. */
public final class Finder {
  private static final int MOST_CANDIDATES = 10;
  private static final int MOST_NEAREST = 3;
  private static final double LEAST_SIMILARITY = 0.4;
  private static final int QUOTED_CHARS = 80;

  /** What the step will do with the element, which decides between some equal matches. */
  public enum Purpose {
    TAP,
    TYPE,
    READ
  }

  private Finder() {}

  /** The matches of the best tier that has any. */
  public static List<Element> all(View view, Target.Query query) {
    return all(view, query, UnaryOperator.identity());
  }

  /** As {@link #all(View, Target.Query)}, also matching labels as {@code redact} shows them. */
  public static List<Element> all(View view, Target.Query query, UnaryOperator<String> redact) {
    List<List<Element>> tiers = new QueryMatcher(view, redact).tiers(query, tier -> true);
    return tiers.isEmpty() ? List.of() : tiers.get(0);
  }

  /**
   * The one element that a ref or a query names. A position needs a {@link CoordinateSpace}: see
   * {@link #at}.
   *
   * @throws Failure {@code STALE_REF}, {@code NOT_FOUND} or {@code AMBIGUOUS}
   */
  public static Element one(
      View view, Target target, Purpose purpose, UnaryOperator<String> redact) {
    if (target instanceof Target.Ref ref) {
      return view.element(ref.ref()).orElseThrow(() -> stale(ref, redact));
    }
    if (!(target instanceof Target.Query query)) {
      throw Failure.badInput(
          "This step needs an element, and x and y name only a position.", "Give ref or target.");
    }
    List<Element> best = best(view, query, purpose, redact);
    if (best.isEmpty()) {
      throw notFound(view, query, redact);
    }
    if (best.size() > 1) {
      throw ambiguous(view, query, best, redact);
    }
    return best.get(0);
  }

  private static List<Element> best(
      View view, Target.Query query, Purpose purpose, UnaryOperator<String> redact) {
    QueryMatcher matcher = new QueryMatcher(view, redact);
    List<List<Element>> tiers =
        matcher.tiers(
            query,
            tier ->
                tier.stream()
                    .anyMatch(
                        e ->
                            purpose == Purpose.TYPE ? e.role().takesText() : e.role().isControl()));
    if (tiers.isEmpty()) {
      return List.of();
    }
    List<Element> matches = tiers.get(0);
    if (purpose == Purpose.TYPE) {
      matches =
          Stream.concat(
                  tiers.stream().map(tier -> only(tier, e -> e.role().takesText())),
                  tiers.stream().map(matcher::captioned))
              .filter(fields -> !fields.isEmpty())
              .findFirst()
              .orElse(matches);
    } else if (only(matches, element -> element.role().isControl()).isEmpty()) {
      matches = withControlsOfSameName(matches, tiers);
    }
    matches = prefer(matches, element -> element.role().isControl());
    if (matches.stream().allMatch(view.screen()::isHidden)) {
      // A sheet's "DELETE" wins over the covered page's "Delete", though it is spelt less exactly.
      matches =
          matcher.tiers(query, tier -> false).stream()
              .map(tier -> only(tier, e -> e.role().isControl() && !view.screen().isHidden(e)))
              .filter(reachable -> !reachable.isEmpty())
              .findFirst()
              .orElse(matches);
    }
    matches = prefer(matches, element -> !view.screen().isHidden(element));
    return prefer(matches, element -> !element.is(State.COVERED));
  }

  /**
   * Adds the controls that match the same name less exactly than these plain texts do. Android
   * writes a button's label in capitals, and a row may repeat the heading above it and add a
   * status.
   */
  private static List<Element> withControlsOfSameName(
      List<Element> texts, List<List<Element>> tiers) {
    String name = texts.get(0).label();
    boolean headings = texts.stream().allMatch(text -> text.role() == Role.HEADING);
    Stream<Element> controls =
        tiers.stream()
            .flatMap(List::stream)
            .filter(e -> e.role().isControl() && !e.label().isEmpty())
            .filter(
                e -> TextMatch.same(name, headings ? Labels.parts(e.label()).get(0) : e.label()));
    return Stream.concat(texts.stream(), controls).distinct().toList();
  }

  private static List<Element> only(List<Element> elements, Predicate<Element> test) {
    return elements.stream().filter(test).toList();
  }

  /** The elements that pass the test, or all of them if none does. */
  public static List<Element> prefer(List<Element> elements, Predicate<Element> test) {
    List<Element> preferred = only(elements, test);
    return preferred.isEmpty() ? elements : preferred;
  }

  /**
   * The simplest query that finds this element and no other, by label where one will do. A control
   * that acts on a list's row gets a {@code near} even if it is the only one of its name, since
   * with other data the only such control may be in another row.
   */
  public static Optional<Target.Query> describe(View view, Element element) {
    return queries(view, element)
        .filter(query -> findsOnly(view, query, element))
        .findFirst()
        .map(query -> query.near() == null ? withRowName(view, query, element) : query);
  }

  /** As {@link #describe}, by the element's id or else by its row, whatever its label says. */
  public static Optional<Target.Query> describeWithoutLabel(View view, Element element) {
    return queries(view, element.withLabel(""))
        .filter(query -> query.text() != null || query.near() != null)
        .filter(query -> query.text() == null || !TextMatch.same(query.text(), element.label()))
        .sorted(Comparator.comparing(query -> query.text() == null))
        .filter(query -> findsOnly(view, query, element))
        .findFirst();
  }

  private static Target.Query withRowName(View view, Target.Query query, Element element) {
    return RowName.of(view, element)
        .map(name -> new Target.Query(query.text(), query.role(), name))
        .filter(tied -> findsOnly(view, tied, element))
        .orElse(query);
  }

  private static boolean findsOnly(View view, Target.Query query, Element element) {
    // TAP picks the same element as READ, so only TYPE needs a check of its own.
    Predicate<Purpose> finds =
        use -> best(view, query, use, UnaryOperator.identity()).equals(List.of(element));
    return finds.test(Purpose.READ) && (!element.role().takesText() || finds.test(Purpose.TYPE));
  }

  private static Stream<Target.Query> queries(View view, Element element) {
    Role role = element.role();
    List<String> labels = new ArrayList<>();
    if (!element.label().isEmpty()) {
      // A row's first text names it; the rest is often a status that will differ next time.
      labels.add(Labels.parts(element.label()).get(0));
      labels.add(element.label());
    }
    List<String> nears =
        Columns.of(view.screen()).neighbours(element).stream()
            .flatMap(
                neighbour -> Stream.of(Labels.parts(neighbour.label()).get(0), neighbour.label()))
            .distinct()
            .sorted(Comparator.comparing(text -> !Labels.hasLetters(text)))
            .limit(MOST_CANDIDATES)
            .toList();
    List<Target.Query> queries = new ArrayList<>();
    labels.forEach(label -> queries.add(new Target.Query(label, null, null)));
    labels.forEach(label -> queries.add(new Target.Query(label, role, null)));
    Target.Query byId = new Target.Query(element.id(), null, null);
    if (labels.isEmpty() && !Rows.of(view.screen()).isInItem(element)) {
      queries.add(byId);
    }
    for (String near : nears) {
      labels.forEach(label -> queries.add(new Target.Query(label, null, near)));
      queries.add(new Target.Query(labels.isEmpty() ? null : element.label(), role, near));
    }
    queries.add(byId);
    queries.add(new Target.Query(element.id(), role, null));
    nears.forEach(near -> queries.add(new Target.Query(element.id(), null, near)));
    queries.add(new Target.Query(null, role, null));
    return queries.stream().distinct();
  }

  /** What a finger at this point, in the driver's units, would touch. */
  public static Optional<Element> at(View view, Point point) {
    List<Element> under =
        only(view.screen().elements(), e -> !e.is(State.OFFSCREEN) && e.bounds().contains(point));
    under = prefer(under, element -> !element.is(State.COVERED));
    under = prefer(under, e -> e.role().isControl() || e.role() == Role.KEYBOARD);
    return under.stream()
        .min(
            Comparator.<Element>comparingLong(element -> element.bounds().area())
                .thenComparing(Element::index, Comparator.reverseOrder()));
  }

  private static Failure stale(Target.Ref ref, UnaryOperator<String> redact) {
    return new Failure(
        ErrorCode.STALE_REF,
        "Ref " + quote(ref.ref(), redact) + " is not on the current screen.",
        "Use a ref from the current list, or name the element with target.");
  }

  private static Failure notFound(View view, Target.Query query, UnaryOperator<String> redact) {
    Target.Query bare = new Target.Query(query.text(), null, null);
    boolean named = query.text() != null && !all(view, bare, redact).isEmpty();
    String wanted =
        query.text() == null || (named && query.near() != null) ? query.near() : query.text();
    List<String> nearest = wanted == null ? List.of() : nearest(view, wanted, redact);
    Failure failure =
        new Failure(
            ErrorCode.NOT_FOUND,
            "Nothing matches " + words(query, redact) + ".",
            "Use a ref or a whole label from the list; scrollTo looks further down a list.");
    return nearest.isEmpty() ? failure : failure.with("nearest", nearest);
  }

  private static List<String> nearest(View view, String wanted, UnaryOperator<String> redact) {
    return view.screen().elements().stream()
        .map(element -> element.label().isEmpty() ? element.id() : element.label())
        .filter(label -> !label.isEmpty())
        .distinct()
        .map(label -> Texts.shorten(redact.apply(label), ListLines.CONTROL_CHARS))
        .map(label -> Map.entry(label, Spelling.similarity(wanted, label)))
        .filter(scored -> scored.getValue() >= LEAST_SIMILARITY)
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .limit(MOST_NEAREST)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Failure ambiguous(
      View view, Target.Query query, List<Element> matches, UnaryOperator<String> redact) {
    ListLines lines = new ListLines(view, redact, null, false);
    List<String> candidates =
        matches.stream()
            .sorted(Comparator.comparing(element -> element.is(State.OFFSCREEN)))
            .limit(MOST_CANDIDATES)
            .map(
                element -> {
                  String row = Rows.text(view.screen(), element);
                  return lines.of(element) + (row.isEmpty() ? "" : " near " + quote(row, redact));
                })
            .toList();
    return new Failure(
            ErrorCode.AMBIGUOUS,
            matches.size() + " elements match " + words(query, redact) + ".",
            "Use the ref of one, or add near or role.")
        .with("candidates", candidates);
  }

  private static String words(Target.Query query, UnaryOperator<String> redact) {
    List<String> words = new ArrayList<>();
    if (query.role() != null) {
      words.add(Spelling.snake(query.role()));
    }
    if (query.text() != null) {
      words.add(quote(query.text(), redact));
    }
    if (query.near() != null) {
      words.add("near " + quote(query.near(), redact));
    }
    return String.join(" ", words);
  }

  private static String quote(String text, UnaryOperator<String> redact) {
    return Json.quote(Texts.shorten(redact.apply(text), QUOTED_CHARS));
  }
}

package dev.devicedrive.screen.match;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.list.ListLines;
import dev.devicedrive.screen.rows.Columns;
import dev.devicedrive.screen.rows.Distances;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Matches a query against a view, in tiers from the most literal to the least. */
final class QueryMatcher {
  private static final String ELLIPSIS = "…";
  private static final String ID_MARK = ":id/";

  /** How far after its caption a field may come: hints and "required" marks stand between. */
  private static final int CAPTION_REACH = 3;

  private final View view;
  private final UnaryOperator<String> redact;

  /** Labels also match as {@code redact} shows them. */
  QueryMatcher(View view, UnaryOperator<String> redact) {
    this.view = view;
    this.redact = redact;
  }

  /**
   * The matches of each tier that has any, best first. Stops after the first such tier if its
   * matches pass {@code enough}.
   */
  List<List<Element>> tiers(Target.Query query, Predicate<List<Element>> enough) {
    String text = query.text();
    List<Predicate<Element>> tests = text == null ? List.of(element -> true) : tests(text);
    List<List<Element>> tiers = new ArrayList<>();
    for (Predicate<Element> test : tests) {
      List<Element> named = matching(test);
      List<Element> matches = narrow(named, query);
      if (matches.isEmpty() && text != null && query.role() != null && query.role().takesText()) {
        matches = narrow(captioned(named), query);
      }
      if (!matches.isEmpty()) {
        tiers.add(matches);
        if (tiers.size() == 1 && enough.test(matches)) {
          break;
        }
      }
    }
    return tiers;
  }

  private List<Element> matching(Predicate<Element> test) {
    List<Element> matches = new ArrayList<>();
    for (Element element : view.screen().elements()) {
      if (test.test(element)) {
        matches.add(element);
      }
    }
    return matches;
  }

  private List<Element> narrow(List<Element> elements, Target.Query query) {
    List<Element> matches =
        query.role() == null
            ? elements
            : elements.stream().filter(e -> e.role() == query.role()).toList();
    return query.near() == null || matches.isEmpty()
        ? matches
        : near(matches, query.near(), query.text() == null && query.role() != null);
  }

  private List<Predicate<Element>> tests(String text) {
    boolean blank = TextMatch.normalize(text).isEmpty();
    int mark = text.indexOf(ID_MARK);
    String id = mark < 0 ? text : text.substring(mark + ID_MARK.length());
    if (text.isEmpty() || id.isEmpty()) {
      return List.of();
    }
    return List.of(
        e -> e.label().equals(text) || e.id().equals(text) || (mark >= 0 && e.id().equals(id)),
        e -> !blank && (TextMatch.same(e.label(), text) || TextMatch.same(e.id(), text)),
        e -> isShownAs(e.label(), text) || isShownAs(e.id(), text),
        e -> !blank && hasPart(e, text));
  }

  private static boolean hasPart(Element element, String text) {
    List<String> parts = Labels.parts(element.label());
    return parts.size() > 1 && parts.stream().anyMatch(part -> TextMatch.same(part, text));
  }

  /** Whether the text is the label as a list shows it, redacted and perhaps shortened. */
  private boolean isShownAs(String label, String text) {
    if (label.isEmpty()) {
      return false;
    }
    String shown = redact.apply(label);
    return shown.equals(text)
        || (text.length() >= ListLines.CONTROL_CHARS
            && text.endsWith(ELLIPSIS)
            && shown.startsWith(text.substring(0, text.length() - 1)));
  }

  private List<Element> near(List<Element> candidates, String near, boolean selfCounts) {

    List<Predicate<Element>> tests = new ArrayList<>(tests(near));
    tests.add(e -> TextMatch.hasWords(e.label(), near));
    for (Predicate<Element> test : tests) {
      List<Element> named = matching(test);
      // Stop at the best tier even if its row has no candidate: a looser one would pick another
      // row.
      if (!named.isEmpty()) {
        BitSet anchors = new BitSet();
        named.forEach(anchor -> anchors.set(anchor.index()));
        return closest(candidates, anchors, selfCounts);
      }
    }
    return List.of();
  }

  /**
   * For each anchor, an element that {@code near} names, the candidates in its row that are nearest
   * to it in the tree.
   */
  private List<Element> closest(List<Element> candidates, BitSet anchors, boolean selfCounts) {
    record Link(Element candidate, int anchor, int closeness) {}
    Rows rows = Rows.of(view.screen());
    List<Link> links = new ArrayList<>();
    Map<Integer, Integer> best = new HashMap<>();
    for (Element candidate : candidates) {
      int next = anchors.nextSetBit(Math.max(0, candidate.index() - Columns.REACH));
      if (next < 0 || next > candidate.index() + Columns.REACH) {
        continue;
      }
      List<Element> row = Columns.of(view.screen()).neighbours(candidate);
      if (selfCounts) {
        row = new ArrayList<>(row);
        row.add(candidate);
      }
      for (Element neighbour : row) {
        if (anchors.get(neighbour.index())
            && (rows.isInItem(candidate) || !rows.isInItem(neighbour))) {
          int closeness = rows.closeness(candidate, neighbour);
          links.add(new Link(candidate, neighbour.index(), closeness));
          best.merge(neighbour.index(), closeness, Math::max);
          rivals(candidate, neighbour, candidates)
              .forEach(rival -> links.add(new Link(rival, neighbour.index(), closeness)));
        }
      }
    }
    return links.stream()
        .filter(link -> link.closeness() == best.getOrDefault(link.anchor(), 0))
        .map(Link::candidate)
        .distinct()
        .toList();
  }

  /**
   * The candidates that layout puts clearly nearer to a text, where only the order of the source
   * ties it to this one. Duplicates need no such check, since their rows go by layout.
   */
  private List<Element> rivals(Element candidate, Element text, List<Element> candidates) {
    Rows rows = Rows.of(view.screen());
    if (rows.hasDuplicate(candidate)
        || rows.isInItem(candidate)
        || Rows.isOnLine(candidate.bounds(), text.bounds())) {
      return List.of();
    }
    return candidates.stream()
        .filter(
            other ->
                other.parent() == candidate.parent()
                    && Distances.isClearlyNearer(text, other, candidate))
        .filter(other -> rows.closeness(other, text) == rows.closeness(candidate, text))
        .toList();
  }

  /** The unlabelled fields that these texts or rows are the captions of. */
  List<Element> captioned(List<Element> captions) {
    List<Element> all = view.screen().elements();
    List<Element> fields = new ArrayList<>();
    for (Element caption : captions) {
      int end = Math.min(all.size(), caption.index() + 1 + CAPTION_REACH);
      for (Element next : all.subList(caption.index() + 1, end)) {
        if (next.role().takesText() && next.label().isEmpty() && captions(caption, next)) {
          fields.add(next);
        }
        if (next.role().isControl() || next.role() == Role.HEADING) {
          break;
        }
      }
    }
    return fields.stream().distinct().toList();
  }

  private static boolean captions(Element caption, Element field) {
    if (caption.role().isControl()) {
      return field.parent() == caption.index();
    }
    Rect text = caption.bounds();
    Rect box = field.bounds();
    return text.isEmpty() || box.y() - text.bottom() <= Math.max(box.height(), text.height());
  }
}

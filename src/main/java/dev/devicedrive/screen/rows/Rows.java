package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.SourceNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds which elements share a row. A <i>duplicate</i> of an element is another with the same role
 * and label (or id, if unlabelled), such as the Delete button of the next row. Its
 * <i>neighbours</i> are the other labelled elements of its row.
 *
 * <p>A row is the largest subtree of the source around an element that contains no duplicate of it
 * and is at most one list item. Where the tree is flat, the row is the elements on the same line,
 * or else the texts that {@link Captions} gives it.
 */
public final class Rows {
  /** The size limit of a row around an element that has a duplicate or is in a list item. */
  private static final int LARGEST_ROW = 40;

  /** The size limit of a row around any other element. */
  private static final int LARGEST_GROUP = 12;

  private static final int FLAT_REACH = 8;

  private enum Kind {
    COLLECTION,
    ITEM,
    OTHER;

    static Kind of(String className) {
      String name = className.toLowerCase(Locale.ROOT);
      if (Set.of("li", "tr", "xcuielementtypecell").contains(name)) {
        return ITEM;
      }
      return Stream.of("recyclerview", "listview", "gridview", "typetable", "collectionview")
              .anyMatch(name::endsWith)
          ? COLLECTION
          : OTHER;
    }
  }

  /** The index range of the elements under a source node. They are consecutive in reading order. */
  private static final class Span {
    int first;
    int last = -1;
    boolean item;
    boolean inItem;

    int size() {
      return last - first + 1;
    }

    boolean holds(int index) {
      return index >= first && index <= last;
    }
  }

  private final List<Element> elements;
  private final Map<SourceNode, Span> spans = new HashMap<>();
  private final Map<String, Kind> kinds = new HashMap<>();
  private final RowNeighbours known;
  private final Captions captions;
  private final int[] duplicateBefore;
  private final int[] duplicateAfter;

  public static Rows of(Screen screen) {
    return screen.derived().get(Rows.class, () -> new Rows(screen));
  }

  private Rows(Screen screen) {
    elements = screen.elements();
    known = new RowNeighbours(elements.size(), this::findNeighbours);
    captions = new Captions(elements, this);
    duplicateBefore = new int[elements.size()];
    duplicateAfter = new int[elements.size()];
    Arrays.fill(duplicateAfter, -1);
    Map<RoleAndName, Integer> latest = new HashMap<>();
    for (Element element : elements) {
      // Ids often number the rows, so they tell only unlabelled elements apart.
      String name = element.label().isEmpty() ? element.id() : element.label();
      Integer duplicate = latest.put(new RoleAndName(element.role(), name), element.index());
      duplicateBefore[element.index()] = duplicate == null ? -1 : duplicate;
      if (duplicate != null) {
        duplicateAfter[duplicate] = element.index();
      }
      open(element.place(), element.index());
    }
    for (int i = elements.size() - 1; i >= 0; i--) {
      SourceNode node = elements.get(i).place();
      for (; node != null && span(node).last < 0; node = node.parent()) {
        span(node).last = i;
      }
    }
  }

  /** The other text of the element's row; empty if it has none. */
  public static String text(Screen screen, Element element) {
    return Columns.of(screen).neighbours(element).stream()
        .map(Element::label)
        .filter(label -> !label.equals(element.label()))
        .distinct()
        .collect(Collectors.joining(Labels.JOINT));
  }

  private Span open(SourceNode node, int index) {
    Span span = spans.get(node);
    if (span == null) {
      SourceNode parent = node.parent();
      span = new Span();
      span.first = index;
      span.item = kind(node) == Kind.ITEM || (parent != null && kind(parent) == Kind.COLLECTION);
      span.inItem = (parent != null && open(parent, index).inItem) || span.item;
      spans.put(node, span);
    }
    return span;
  }

  private Kind kind(SourceNode node) {
    return kinds.computeIfAbsent(node.kind(), Kind::of);
  }

  private Span span(SourceNode node) {
    return open(node, 0);
  }

  /** Whether the element is part of an item of a list, where views are recycled. */
  public boolean isInItem(Element element) {
    return span(element.place()).inItem;
  }

  public boolean hasDuplicate(Element element) {
    return duplicateBefore[element.index()] >= 0 || duplicateAfter[element.index()] >= 0;
  }

  /** The nearest duplicate before the element and the nearest after it, if they exist. */
  List<Element> nearestDuplicates(Element element) {
    return IntStream.of(duplicateBefore[element.index()], duplicateAfter[element.index()])
        .filter(index -> index >= 0)
        .mapToObj(elements::get)
        .toList();
  }

  /**
   * Whether the neighbour is certainly in the element's row: it is closer in the tree than the
   * element's duplicates, or there are none and the element is in a list item.
   */
  boolean isCertainlyInRow(Element element, Element neighbour) {
    int closeness = closeness(element, neighbour);
    return hasDuplicate(element)
        ? nearestDuplicates(element).stream()
            .allMatch(duplicate -> closeness(element, duplicate) < closeness)
        : isInItem(element);
  }

  /**
   * The other labelled elements of the row, in reading order. To resolve a step's target, use
   * {@link Columns#neighbours}, which allows for tables.
   */
  public List<Element> neighbours(Element element) {
    return known.of(element);
  }

  private List<Element> findNeighbours(Element element) {
    boolean knownRow = hasDuplicate(element) || isInItem(element);
    Span row = span(element.place());
    SourceNode node = element.place();
    for (SourceNode above = node.parent(); above != null && !row.item; above = above.parent()) {
      Span wider = span(above);
      if (wider.size() > (knownRow ? LARGEST_ROW : LARGEST_GROUP)
          || wider.holds(duplicateBefore[element.index()])
          || wider.holds(duplicateAfter[element.index()])
          || (!row.inItem && wider.size() > row.size() && isOneOfSeveral(node, element))) {
        break;
      }
      node = above;
      row = wider;
    }
    if (!row.item
        && row.size() == elements.size()
        && line(element).stream().anyMatch(this::couldNameRow)) {
      return line(element);
    }
    List<Element> neighbours = row.size() > LARGEST_ROW ? List.of() : labelled(row, element);
    return row.item || neighbours.stream().anyMatch(this::distinguishesRow)
        ? neighbours
        : neighboursInFlatTree(element);
  }

  /**
   * Whether a subtree has text of its own and an adjacent sibling of the same structure, as rows
   * do.
   */
  private boolean isOneOfSeveral(SourceNode branch, Element element) {
    Span span = span(branch);
    if (span.size() == 1 || labelled(span, element).stream().noneMatch(this::couldNameRow)) {
      return false;
    }
    Element lead = elements.get(span.first);
    for (int beside : new int[] {span.first - 1, span.last + 1}) {
      SourceNode other = beside < 0 || beside >= elements.size() ? null : sibling(branch, beside);
      if (other != null && other.kind().equals(branch.kind())) {
        Element otherLead = elements.get(span(other).first);
        if (otherLead.role() == lead.role() && otherLead.place().depth() == lead.place().depth()) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable SourceNode sibling(SourceNode branch, int index) {
    SourceNode node = elements.get(index).place();
    while (node != null && node.depth() > branch.depth()) {
      node = node.parent();
    }
    SourceNode parent = branch.parent();
    return node != null && parent != null && parent.equals(node.parent()) ? node : null;
  }

  private List<Element> labelled(Span span, Element excluded) {
    List<Element> found = new ArrayList<>();
    for (int i = span.first; i <= span.last; i++) {
      if (i != excluded.index() && !elements.get(i).label().isEmpty()) {
        found.add(elements.get(i));
      }
    }
    return found;
  }

  /**
   * Whether the element can distinguish its row from others. A button repeated in each row cannot.
   */
  boolean distinguishesRow(Element neighbour) {
    return !neighbour.role().isControl() || !hasDuplicate(neighbour);
  }

  /** Whether the element is a text that could be the name of its row. */
  boolean couldNameRow(Element neighbour) {
    return !hasDuplicate(neighbour)
        && Labels.hasLetters(neighbour.label())
        && neighbour.role() != Role.BUTTON;
  }

  Captions captions() {
    return captions;
  }

  private List<Element> neighboursInFlatTree(Element element) {
    List<Element> line = captions.beside(element, line(element));
    List<Element> stacked =
        line.stream().anyMatch(this::distinguishesRow)
            ? List.of()
            : captions.overAndUnder(element, textsBefore(element));
    return Stream.of(stacked, captions.contested(element), line)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private List<Element> line(Element element) {
    List<Element> line = new ArrayList<>();
    for (Element other : around(element)) {
      if (!other.label().isEmpty() && isOnLine(element.bounds(), other.bounds())) {
        line.add(other);
      }
    }
    return line;
  }

  /** The others of the element's container that stand close to it in reading order. */
  List<Element> around(Element element) {
    int index = element.index();
    List<Element> around = new ArrayList<>();
    int end = Math.min(elements.size(), index + FLAT_REACH + 1);
    for (Element other : elements.subList(Math.max(0, index - FLAT_REACH), end)) {
      if (other.index() != index && other.parent() == element.parent()) {
        around.add(other);
      }
    }
    return around;
  }

  private List<Element> textsBefore(Element element) {
    List<Element> texts = new ArrayList<>();
    int stop = Math.max(duplicateBefore[element.index()], element.index() - FLAT_REACH);
    for (int i = element.index() - 1; i > stop && i >= 0; i--) {
      Element other = elements.get(i);
      boolean text = other.role() == Role.TEXT || other.role() == Role.HEADING;
      if (text || (i == element.parent() && !other.label().isEmpty())) {
        texts.add(0, other);
      }
      if (i == element.parent() || other.role() == Role.HEADING || (!text && !texts.isEmpty())) {
        break;
      }
    }
    return texts;
  }

  public static boolean isOnLine(Rect a, Rect b) {
    int overlap = Math.min(a.bottom(), b.bottom()) - Math.max(a.y(), b.y());
    return overlap > 0 && overlap * 2 >= Math.min(a.height(), b.height());
  }

  /** The depth of the nearest ancestor that both have: the deeper, the closer they are. */
  public int closeness(Element a, Element b) {
    SourceNode node = a.place();
    while (node != null && !span(node).holds(b.index())) {
      node = node.parent();
    }
    return node == null ? -1 : node.depth();
  }
}

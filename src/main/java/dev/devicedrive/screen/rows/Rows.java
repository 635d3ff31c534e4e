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
 * Which elements share a row. A row is the largest branch of the source around an element that
 * holds no twin of it and is no more than one item of a list. Where the tree is flat, it is what
 * stands on the same line, or else the texts just before.
 */
public final class Rows {
  /** The most elements in a row that twins or a list prove to be one. */
  private static final int LARGEST_ROW = 40;

  /** The most elements in a group that nothing proves to be a row. */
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

  /** The elements under a place, which are neighbours in reading order. */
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
  private final int[] twinBefore;
  private final int[] twinAfter;

  public static Rows of(Screen screen) {
    return screen.derived().get(Rows.class, () -> new Rows(screen));
  }

  private Rows(Screen screen) {
    elements = screen.elements();
    known = new RowNeighbours(elements.size(), this::findMates);
    twinBefore = new int[elements.size()];
    twinAfter = new int[elements.size()];
    Arrays.fill(twinAfter, -1);
    Map<RoleAndName, Integer> latest = new HashMap<>();
    for (Element element : elements) {
      // Ids often number the rows, so they tell only unlabelled elements apart.
      String name = element.label().isEmpty() ? element.id() : element.label();
      Integer twin = latest.put(new RoleAndName(element.role(), name), element.index());
      twinBefore[element.index()] = twin == null ? -1 : twin;
      if (twin != null) {
        twinAfter[twin] = element.index();
      }
      open(element.place(), element.index());
    }
    for (int i = elements.size() - 1; i >= 0; i--) {
      SourceNode place = elements.get(i).place();
      for (; place != null && span(place).last < 0; place = place.parent()) {
        span(place).last = i;
      }
    }
  }

  /** The other text of the element's row; empty if it has none. */
  public static String text(Screen screen, Element element) {
    return Columns.of(screen).mates(element).stream()
        .map(Element::label)
        .filter(label -> !label.equals(element.label()))
        .distinct()
        .collect(Collectors.joining(Labels.JOINT));
  }

  private Span open(SourceNode place, int index) {
    Span span = spans.get(place);
    if (span == null) {
      SourceNode parent = place.parent();
      span = new Span();
      span.first = index;
      span.item = kind(place) == Kind.ITEM || (parent != null && kind(parent) == Kind.COLLECTION);
      span.inItem = (parent != null && open(parent, index).inItem) || span.item;
      spans.put(place, span);
    }
    return span;
  }

  private Kind kind(SourceNode place) {
    return kinds.computeIfAbsent(place.kind(), Kind::of);
  }

  private Span span(SourceNode place) {
    return open(place, 0);
  }

  /** Whether the element is part of an item of a list, where views are recycled. */
  public boolean isInItem(Element element) {
    return span(element.place()).inItem;
  }

  public boolean hasTwin(Element element) {
    return twinBefore[element.index()] >= 0 || twinAfter[element.index()] >= 0;
  }

  /** The twin before the element and the one after it, where there are such. */
  List<Element> nearestTwins(Element element) {
    return IntStream.of(twinBefore[element.index()], twinAfter[element.index()])
        .filter(index -> index >= 0)
        .mapToObj(elements::get)
        .toList();
  }

  /** Whether twins or a list prove that the mate is of the element's row. */
  boolean provesRow(Element element, Element mate) {
    int closeness = closeness(element, mate);
    return hasTwin(element)
        ? nearestTwins(element).stream().allMatch(twin -> closeness(element, twin) < closeness)
        : isInItem(element);
  }

  /** The other labelled elements of the row, in reading order. Targets use {@link Columns}. */
  public List<Element> mates(Element element) {
    return known.of(element);
  }

  private List<Element> findMates(Element element) {
    boolean proven = hasTwin(element) || isInItem(element);
    Span row = span(element.place());
    SourceNode place = element.place();
    for (SourceNode above = place.parent(); above != null && !row.item; above = above.parent()) {
      Span wider = span(above);
      if (wider.size() > (proven ? LARGEST_ROW : LARGEST_GROUP)
          || wider.holds(twinBefore[element.index()])
          || wider.holds(twinAfter[element.index()])
          || (!row.inItem && wider.size() > row.size() && isOneOfSeveral(place, element))) {
        break;
      }
      place = above;
      row = wider;
    }
    if (!row.item
        && row.size() == elements.size()
        && line(element).stream().anyMatch(this::names)) {
      return line(element);
    }
    List<Element> mates = row.size() > LARGEST_ROW ? List.of() : labelled(row, element);
    return row.item || mates.stream().anyMatch(this::tells) ? mates : flat(element);
  }

  /** Whether a branch with text of its own has a neighbour built like it, as rows have. */
  private boolean isOneOfSeveral(SourceNode branch, Element element) {
    Span span = span(branch);
    if (span.size() == 1 || labelled(span, element).stream().noneMatch(this::names)) {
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
    SourceNode place = elements.get(index).place();
    while (place != null && place.depth() > branch.depth()) {
      place = place.parent();
    }
    SourceNode parent = branch.parent();
    return place != null && parent != null && parent.equals(place.parent()) ? place : null;
  }

  private List<Element> labelled(Span span, Element but) {
    List<Element> found = new ArrayList<>();
    for (int i = span.first; i <= span.last; i++) {
      if (i != but.index() && !elements.get(i).label().isEmpty()) {
        found.add(elements.get(i));
      }
    }
    return found;
  }

  /** Whether the element can say which row this is, as a repeated button cannot. */
  boolean tells(Element mate) {
    return !mate.role().isControl() || !hasTwin(mate);
  }

  /** Whether the element is a text that could be the name of its row. */
  private boolean names(Element mate) {
    return !hasTwin(mate) && Labels.hasLetters(mate.label()) && mate.role() != Role.BUTTON;
  }

  private List<Element> flat(Element element) {
    List<Element> line = line(element);
    if (line.stream().noneMatch(this::tells)) {
      line.addAll(0, textsBefore(element));
    }
    return line;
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
    int stop = Math.max(twinBefore[element.index()], element.index() - FLAT_REACH);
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
    SourceNode place = a.place();
    while (place != null && !span(place).holds(b.index())) {
      place = place.parent();
    }
    return place == null ? -1 : place.depth();
  }
}

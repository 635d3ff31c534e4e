package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Corrects {@link Rows} for tables and grids. Their source runs line by line, so the texts before a
 * control include the headers of all columns, not only of its own. Results are computed on demand.
 */
public final class Columns {
  /** The greatest distance, in reading order, between two elements of one row. */
  public static final int REACH = 60;

  /** How far apart edges or centres that line up may be, through rounding and borders. */
  private static final int ALIGNMENT_TOLERANCE = 2;

  private final List<Element> elements;
  private final Rows rows;
  private final RowNeighbours known;

  public static Columns of(Screen screen) {
    Rows rows = Rows.of(screen);
    return screen.derived().get(Columns.class, () -> new Columns(screen.elements(), rows));
  }

  private Columns(List<Element> elements, Rows rows) {
    this.elements = elements;
    this.rows = rows;
    known = new RowNeighbours(elements.size(), this::findNeighbours);
  }

  /**
   * The element's row neighbours, with the texts of its own column and without those of other
   * columns.
   */
  public List<Element> neighbours(Element element) {
    return known.of(element);
  }

  private List<Element> findNeighbours(Element element) {
    List<Element> sideBySide =
        rows.nearestDuplicates(element).stream()
            .filter(duplicate -> areSideBySide(element, duplicate))
            .toList();
    if (sideBySide.isEmpty()) {
      return rows.neighbours(element).stream()
          .filter(neighbour -> !isHeaderOfOtherColumn(neighbour, element))
          .toList();
    }
    List<Element> own =
        rows.neighbours(element).stream()
            .filter(
                neighbour ->
                    !(isTextBefore(neighbour, element) || isTextUnder(neighbour, element))
                        || rows.isCertainlyInRow(element, neighbour))
            .toList();
    if (own.stream().anyMatch(rows::distinguishesRow)) {
      return own;
    }
    return Stream.of(
            column(element, sideBySide).stream()
                .filter(text -> !rows.captions().isUnderAnother(text, element)),
            rows.neighbours(element).stream()
                .filter(text -> isTextUnder(text, element) && shareColumn(text, element)),
            own.stream())
        .flatMap(texts -> texts)
        .distinct()
        .toList();
  }

  /**
   * Whether two duplicates are in different columns, with no text between them that is level with
   * the second or above it.
   */
  private boolean areSideBySide(Element a, Element b) {
    if (a.index() > b.index()) {
      return areSideBySide(b, a);
    }
    return !shareColumn(a, b)
        && b.index() - a.index() <= REACH
        && elements.subList(a.index() + 1, b.index()).stream()
            .noneMatch(text -> isText(text) && text.bounds().y() <= b.bounds().y());
  }

  /**
   * The texts above the element in its column. Duplicates stacked in one column share these texts.
   */
  private List<Element> column(Element element, List<Element> sideBySide) {
    List<Element> texts = new ArrayList<>();
    for (int i = element.index() - 1; i > element.parent() && i >= element.index() - REACH; i--) {
      Element other = elements.get(i);
      if (other.parent() != element.parent() || !isOver(other, element)) {
        continue;
      }
      if (other.role() == element.role() && other.label().equals(element.label())) {
        if (!texts.isEmpty()) {
          break;
        }
      } else if (other.role().isControl()) {
        // Texts above another control belong to that control, unless it sits under a header that
        // spans columns.
        if (!texts.isEmpty()
            || sideBySide.stream().anyMatch(duplicate -> shareColumn(other, duplicate))) {
          break;
        }
      } else if (isText(other)
          && sideBySide.stream()
              .noneMatch(duplicate -> belongsToDuplicate(duplicate, other, element))) {
        texts.add(0, other);
      }
      if (other.role() == Role.HEADING) {
        break;
      }
    }
    return texts;
  }

  /**
   * Whether the text also spans the duplicate's column, and so does not name the element. As an
   * exception, a caption over several fields names the first of them.
   */
  private static boolean belongsToDuplicate(Element duplicate, Element text, Element element) {
    return shareColumn(text, duplicate)
        && (!element.role().takesText() || duplicate.index() < element.index());
  }

  /** Whether the text stands beside the element's header, as the header of another column. */
  private boolean isHeaderOfOtherColumn(Element text, Element element) {
    if (!isTextBefore(text, element) || shareColumn(text, element)) {
      return false;
    }
    // A card too has a name and a status over two buttons, so plain texts need more proof.
    boolean headings = text.role() == Role.HEADING;
    if (!headings && (rows.isCertainlyInRow(element, text) || !isOverNeighbour(text, element))) {
      return false;
    }
    return rows.around(text).stream()
        .filter(header -> isOver(header, element) && arePeers(header, text))
        .anyMatch(header -> headings || areAligned(header.bounds(), element.bounds()));
  }

  private boolean isOverNeighbour(Element text, Element element) {
    return rows.around(element).stream()
        .anyMatch(cell -> Rows.isOnLine(cell.bounds(), element.bounds()) && isOver(text, cell));
  }

  private static boolean arePeers(Element a, Element b) {
    return a.role() == b.role()
        && a.place().kind().equals(b.place().kind())
        && Labels.hasLetters(a.label()) == Labels.hasLetters(b.label())
        && Rows.isOnLine(a.bounds(), b.bounds());
  }

  static boolean isText(Element element) {
    return !element.label().isEmpty()
        && (element.role() == Role.TEXT || element.role() == Role.HEADING);
  }

  private static boolean isTextBefore(Element text, Element element) {
    return isText(text)
        && text.index() < element.index()
        && text.index() != element.parent()
        && !Rows.isOnLine(text.bounds(), element.bounds());
  }

  private static boolean isTextUnder(Element text, Element element) {
    return isText(text)
        && text.bounds().centre().y() > element.bounds().bottom()
        && !Rows.isOnLine(text.bounds(), element.bounds());
  }

  private static boolean isOver(Element upper, Element lower) {
    return shareColumn(upper, lower) && upper.bounds().centre().y() < lower.bounds().y();
  }

  static boolean shareColumn(Element a, Element b) {
    int left = Math.max(a.bounds().x(), b.bounds().x());
    return Math.min(a.bounds().right(), b.bounds().right()) - left > ALIGNMENT_TOLERANCE;
  }

  private static boolean areAligned(Rect a, Rect b) {
    return Math.abs(a.x() - b.x()) <= ALIGNMENT_TOLERANCE
        || Math.abs(a.centre().x() - b.centre().x()) <= ALIGNMENT_TOLERANCE;
  }
}

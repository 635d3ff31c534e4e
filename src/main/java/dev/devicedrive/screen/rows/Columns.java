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
 * control head every column, not only its own. Nothing is worked out until it is asked for.
 */
public final class Columns {
  /** How far from an element, in reading order, a mate can stand. No row is longer. */
  public static final int REACH = 60;

  /** How far apart edges or centres that line up may be, through rounding and borders. */
  private static final int SLACK = 2;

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
    known = new RowNeighbours(elements.size(), this::findMates);
  }

  /** The mates of the element's row, with the texts of its own column and of no other. */
  public List<Element> mates(Element element) {
    return known.of(element);
  }

  private List<Element> findMates(Element element) {
    List<Element> abreast =
        rows.nearestTwins(element).stream().filter(twin -> areAbreast(element, twin)).toList();
    if (abreast.isEmpty()) {
      return rows.mates(element).stream().filter(mate -> !headsAnother(mate, element)).toList();
    }
    List<Element> own =
        rows.mates(element).stream()
            .filter(mate -> !isTextBefore(mate, element) || rows.provesRow(element, mate))
            .toList();
    return own.stream().anyMatch(rows::tells)
        ? own
        : Stream.concat(column(element, abreast).stream(), own.stream()).toList();
  }

  /** Whether two twins are in different columns, and both come after the same texts. */
  private boolean areAbreast(Element a, Element b) {
    if (a.index() > b.index()) {
      return areAbreast(b, a);
    }
    return !shareColumn(a, b)
        && b.index() - a.index() <= REACH
        && elements.subList(a.index() + 1, b.index()).stream()
            .noneMatch(text -> isText(text) && text.bounds().y() <= b.bounds().y());
  }

  /** The texts over the element. Twins that stand one under another share them. */
  private List<Element> column(Element element, List<Element> abreast) {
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
        // The texts above it are its own, unless it is just another cell of this column.
        if (!texts.isEmpty() || abreast.stream().anyMatch(twin -> shareColumn(other, twin))) {
          break;
        }
      } else if (isText(other)
          && abreast.stream().noneMatch(twin -> claims(twin, other, element))) {
        texts.add(0, other);
      }
      if (other.role() == Role.HEADING) {
        break;
      }
    }
    return texts;
  }

  /** A text over two columns names neither, but a caption over several fields is the first's. */
  private static boolean claims(Element twin, Element text, Element element) {
    return shareColumn(text, twin)
        && (!element.role().takesText() || twin.index() < element.index());
  }

  /** Whether the text stands beside the element's header, as the header of another column. */
  private boolean headsAnother(Element text, Element element) {
    if (!isTextBefore(text, element) || shareColumn(text, element)) {
      return false;
    }
    // A card too has a name and a status over two buttons, so plain texts need more proof.
    boolean headings = text.role() == Role.HEADING;
    if (!headings && (rows.provesRow(element, text) || !isOverNeighbour(text, element))) {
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

  private static boolean isText(Element element) {
    return !element.label().isEmpty()
        && (element.role() == Role.TEXT || element.role() == Role.HEADING);
  }

  private static boolean isTextBefore(Element text, Element element) {
    return isText(text)
        && text.index() < element.index()
        && text.index() != element.parent()
        && !Rows.isOnLine(text.bounds(), element.bounds());
  }

  private static boolean isOver(Element upper, Element lower) {
    return shareColumn(upper, lower) && upper.bounds().centre().y() < lower.bounds().y();
  }

  private static boolean shareColumn(Element a, Element b) {
    int left = Math.max(a.bounds().x(), b.bounds().x());
    return Math.min(a.bounds().right(), b.bounds().right()) - left > SLACK;
  }

  private static boolean areAligned(Rect a, Rect b) {
    return Math.abs(a.x() - b.x()) <= SLACK || Math.abs(a.centre().x() - b.centre().x()) <= SLACK;
  }
}

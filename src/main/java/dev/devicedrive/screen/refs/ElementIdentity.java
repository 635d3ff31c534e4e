package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.rows.ChangingNumbers;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The evidence by which an element is recognised from one reading of the screen to the next. Values
 * and states are left out.
 *
 * @param row the labels of the rest of its row
 * @param subject the row's labels that say what the element acts on, with counts blanked
 * @param anchor the first label of the row that has letters and that no other element has; may be
 *     empty
 * @param whole whether the row has enough labels to identify the element; a row cut off by the
 *     screen's edge may not
 */
record ElementIdentity(
    Name name,
    List<String> row,
    List<String> subject,
    String anchor,
    boolean whole,
    boolean duplicate,
    boolean inItem,
    Rect bounds) {

  /**
   * {@code dialog} is the text of the enclosing dialog, so that the OK buttons of two dialogs
   * differ.
   */
  record Name(Role role, String id, String label, String dialog) {}

  /** For two elements with the same anchor: whether the rest of their rows agrees too. */
  boolean isSameRow(ElementIdentity later) {
    return (duplicate || later.duplicate || later.inItem)
        ? rowAgrees(later)
        : hasSameSubject(later);
  }

  /** For an element with no duplicate: whether the labels that say what it acts on still agree. */
  boolean hasSameSubject(ElementIdentity later) {
    if (inItem || later.inItem) {
      return anchor.isEmpty() && later.anchor.isEmpty() && rowAgrees(later);
    }
    return name.role().takesText() || eitherContainsOther(subject, later.subject);
  }

  /** A field's label may go, or gain its placeholder, as the field is tapped and typed in. */
  boolean isSameField(ElementIdentity later) {
    String was = Labels.parts(name.label()).get(0);
    String is = Labels.parts(later.name.label()).get(0);
    boolean placed =
        later.inItem
            ? (row.equals(later.row) && (later.whole || bounds.equals(later.bounds)))
            : eitherContainsOther(subject, later.subject);
    return placed
        && (was.isEmpty() || is.isEmpty() || was.equals(is))
        && name.id().equals(later.name.id())
        && name.dialog().equals(later.name.dialog());
  }

  /**
   * Whether the rows match. Amounts may change, and texts may be added or removed, but not
   * replaced.
   */
  private boolean rowAgrees(ElementIdentity later) {
    return eitherContainsOther(withoutCounts(row), withoutCounts(later.row));
  }

  private static List<String> withoutCounts(List<String> labels) {
    return labels.stream()
        .flatMap(label -> Labels.parts(label).stream())
        .map(ChangingNumbers::withoutCounts)
        .toList();
  }

  private static boolean eitherContainsOther(List<String> a, List<String> b) {
    return a.containsAll(b) || b.containsAll(a);
  }

  static List<ElementIdentity> of(Screen screen, Rows rows) {
    List<Element> elements = screen.elements();
    Map<String, Integer> uses = new HashMap<>();
    String[] heads = new String[elements.size()];
    for (Element element : elements) {
      heads[element.index()] = ChangingNumbers.withoutTally(Labels.parts(element.label()).get(0));
      uses.merge(heads[element.index()], 1, Integer::sum);
    }
    Arrays.setAll(
        heads,
        i -> uses.getOrDefault(heads[i], 0) == 1 && Labels.hasLetters(heads[i]) ? heads[i] : "");
    String[] dialogs = dialogs(elements, rows);
    List<ElementIdentity> identities = new ArrayList<>(elements.size());
    Map<Name, Integer> fullest = new HashMap<>();
    for (Element element : elements) {
      ElementIdentity identity = of(element, rows, heads, dialogs[element.index()]);
      identities.add(identity);
      if (identity.duplicate) {
        fullest.merge(identity.name, identity.row.size(), Math::max);
      }
    }
    identities.replaceAll(
        it ->
            !it.whole && it.row.size() >= Math.max(1, fullest.getOrDefault(it.name, 0))
                ? new ElementIdentity(
                    it.name, it.row, it.subject, "", true, it.duplicate, it.inItem, it.bounds)
                : it);
    return identities;
  }

  /** {@code anchors} has each element's first text if it could name a row, else nothing. */
  private static ElementIdentity of(Element element, Rows rows, String[] anchors, String dialog) {
    boolean duplicate = rows.hasDuplicate(element);
    List<Element> neighbours =
        duplicate || element.role().isControl() ? rows.neighbours(element) : List.of();
    List<String> row = new ArrayList<>(neighbours.size());
    List<String> subject = new ArrayList<>();
    String anchor = "";
    for (Element neighbour : neighbours) {
      row.add(neighbour.label());
      if ((!duplicate || element.role().takesText()) && introduces(neighbour, element)) {
        // In "Item 7" beside Delete the number identifies the item. In "Count 7" above a button or
        // beside + it is a count.
        boolean names =
            duplicate
                || (Rows.isOnLine(neighbour.bounds(), element.bounds())
                    && !isSign(element.label()));
        for (String part : Labels.parts(neighbour.label())) {
          String blanked =
              names
                  ? ChangingNumbers.titleWithoutCounts(part)
                  : ChangingNumbers.withoutCounts(part);
          subject.add(
              ChangingNumbers.isProposal(part) ? ChangingNumbers.withoutTicks(part) : blanked);
        }
      }
      anchor = anchor.isEmpty() ? anchors[neighbour.index()] : anchor;
    }
    return new ElementIdentity(
        new Name(element.role(), element.id(), element.label(), dialog),
        row,
        subject,
        anchor,
        !anchor.isEmpty(),
        duplicate,
        rows.isInItem(element),
        element.bounds());
  }

  private static boolean isSign(String label) {
    return !label.isEmpty() && !Labels.hasLetters(label);
  }

  /** Whether the neighbour says what the element acts on. A status line after a button does not. */
  private static boolean introduces(Element neighbour, Element element) {
    boolean names =
        !neighbour.role().isControl()
            || neighbour.role() == Role.LINK
            || neighbour.role() == Role.CHECKBOX
            || neighbour.index() == element.parent();
    return names
        && (neighbour.index() < element.index()
            || element.label().isEmpty()
            || Rows.isOnLine(neighbour.bounds(), element.bounds()));
  }

  /** For each element, the question that the dialog around it asks; empty outside dialogs. */
  private static String[] dialogs(List<Element> elements, Rows rows) {
    int[] owner = new int[elements.size()];
    Map<Integer, StringBuilder> texts = new HashMap<>();
    int asking = -1;
    for (Element element : elements) {
      int index = element.index();
      owner[index] = element.parent() < 0 ? -1 : owner[element.parent()];
      if (element.role() == Role.DIALOG) {
        owner[index] = index;
        asking = index;
      }
      // What follows a field or a choice is an error message or more choices, not the question.
      if (element.role().isControl() && (element.role() != Role.BUTTON || rows.isInItem(element))) {
        asking = element.role() == Role.LINK ? asking : -1;
      } else if (asking >= 0 && owner[index] == asking && !element.role().isControl()) {
        texts
            .computeIfAbsent(asking, unused -> new StringBuilder())
            .append(ChangingNumbers.withoutTicks(element.label()))
            .append('\n');
      }
    }
    Map<Integer, String> said = new HashMap<>();
    texts.forEach((index, text) -> said.put(index, text.toString()));
    String[] dialogs = new String[owner.length];
    for (int i = 0; i < owner.length; i++) {
      dialogs[i] = said.getOrDefault(owner[i], "");
    }
    return dialogs;
  }
}

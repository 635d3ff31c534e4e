package dev.devicedrive.screen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What an element is known by from one reading to the next. Values and states are no part of it.
 *
 * @param row the labels of the rest of its row
 * @param lead those of the row's plain texts that come before it, with counts blanked
 * @param anchor the first worded label of the row that no other element has; may be empty
 * @param whole whether the row says enough to know it by: one cut by the screen's edge may not
 */
record Identity(
    Name name,
    List<String> row,
    List<String> lead,
    String anchor,
    boolean whole,
    boolean twin,
    boolean inItem,
    Rect bounds) {

  /** {@code dialog} is all that the dialog around it says, since one OK is not another. */
  record Name(Role role, String id, String label, String dialog) {}

  static List<Identity> of(Screen screen, Rows rows) {
    List<Element> elements = screen.elements();
    Map<String, Integer> uses = new HashMap<>();
    elements.forEach(element -> uses.merge(element.label(), 1, Integer::sum));
    String[] dialogs = dialogs(elements);
    List<Identity> identities = new ArrayList<>(elements.size());
    Map<Name, Integer> fullest = new HashMap<>();
    for (Element element : elements) {
      Identity identity = of(element, rows, uses, dialogs[element.index()]);
      identities.add(identity);
      if (identity.twin) {
        fullest.merge(identity.name, identity.row.size(), Math::max);
      }
    }
    identities.replaceAll(
        it ->
            !it.whole && it.row.size() >= Math.max(1, fullest.getOrDefault(it.name, 0))
                ? new Identity(it.name, it.row, it.lead, "", true, it.twin, it.inItem, it.bounds)
                : it);
    return identities;
  }

  private static Identity of(Element element, Rows rows, Map<String, Integer> uses, String dialog) {
    boolean twin = rows.hasTwin(element);
    List<String> row = new ArrayList<>();
    List<String> lead = new ArrayList<>();
    String anchor = "";
    for (Element mate :
        twin || element.role().isControl() ? rows.mates(element) : List.<Element>of()) {
      String label = mate.label();
      row.add(label);
      if (mate.index() < element.index() && !mate.role().isControl()) {
        lead.add(Numbers.withoutCounts(label));
      }
      if (anchor.isEmpty() && uses.getOrDefault(label, 0) == 1 && Labels.hasLetters(label)) {
        anchor = label;
      }
    }
    return new Identity(
        new Name(element.role(), element.id(), element.label(), dialog),
        row,
        lead,
        anchor,
        !anchor.isEmpty(),
        twin,
        rows.isInItem(element),
        element.bounds());
  }

  /** For each element, what the dialog around it says; empty outside dialogs. */
  private static String[] dialogs(List<Element> elements) {
    int[] owner = new int[elements.size()];
    Map<Integer, StringBuilder> texts = new HashMap<>();
    for (Element element : elements) {
      int around = element.parent() < 0 ? -1 : owner[element.parent()];
      owner[element.index()] = element.role() == Role.DIALOG ? element.index() : around;
      if (owner[element.index()] >= 0) {
        StringBuilder text =
            texts.computeIfAbsent(owner[element.index()], i -> new StringBuilder());
        // What follows the first control is a list of choices or an error, not the question.
        if (element.role().isControl() || element.role() == Role.LIST) {
          text.append(text.isEmpty() || text.charAt(text.length() - 1) != 0 ? "\0" : "");
        } else if (text.isEmpty() || text.charAt(text.length() - 1) != 0) {
          text.append(Numbers.withoutClocks(element.label())).append('\n');
        }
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

package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import java.util.Comparator;
import java.util.Optional;

/** The words that say which item of a list a control acts on. */
public final class RowName {
  private RowName() {}

  /**
   * The name of the control's row. Empty outside lists, where the control's own label already
   * includes that name, and where the row has only amounts.
   */
  public static Optional<String> of(View view, Element control) {
    Rows rows = Rows.of(view.screen());
    if (!control.role().isControl() || !rows.isInItem(control)) {
      return Optional.empty();
    }
    String label = control.label();
    return Columns.of(view.screen()).neighbours(control).stream()
        .filter(neighbour -> couldName(neighbour, control))
        .sorted(Comparator.comparing(rows::hasDuplicate))
        .flatMap(neighbour -> Labels.parts(neighbour.label()).stream())
        .map(ChangingNumbers::beforeAmounts)
        .filter(RowName::isName)
        .findFirst()
        .filter(name -> !TextMatch.hasWords(label, name));
  }

  /**
   * Whether the neighbour could be the row's name. Text after a link or a switch, or below a
   * button, is a status instead.
   */
  private static boolean couldName(Element neighbour, Element control) {
    boolean worded =
        switch (neighbour.role()) {
          case TEXT, HEADING, LINK, CHECKBOX, RADIO -> true;
          default -> neighbour.index() == control.parent();
        };
    return worded
        && (neighbour.index() < control.index()
            || (control.role() == Role.BUTTON
                && neighbour.parent() == control.parent()
                && Rows.isOnLine(neighbour.bounds(), control.bounds())));
  }

  /** Words, or a serial number. */
  private static boolean isName(String text) {
    return text.chars().anyMatch(Character::isLetterOrDigit);
  }
}

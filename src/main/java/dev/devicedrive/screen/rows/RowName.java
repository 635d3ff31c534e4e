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

  /** Empty outside lists, where the control's label names the row, and where only values do. */
  public static Optional<String> of(View view, Element control) {
    Rows rows = Rows.of(view.screen());
    if (!control.role().isControl() || !rows.isInItem(control)) {
      return Optional.empty();
    }
    String label = control.label();
    return Columns.of(view.screen()).mates(control).stream()
        .filter(mate -> couldName(mate, control))
        .sorted(Comparator.comparing(rows::hasTwin))
        .flatMap(mate -> Labels.parts(mate.label()).stream())
        .map(ChangingNumbers::beforeAmounts)
        .filter(RowName::isName)
        .findFirst()
        .filter(name -> !TextMatch.hasWords(label, name));
  }

  /** What follows a link or a switch, or stands under a button, is its status. */
  private static boolean couldName(Element mate, Element control) {
    boolean worded =
        switch (mate.role()) {
          case TEXT, HEADING, LINK, CHECKBOX, RADIO -> true;
          default -> mate.index() == control.parent();
        };
    return worded
        && (mate.index() < control.index()
            || (control.role() == Role.BUTTON
                && mate.parent() == control.parent()
                && Rows.isOnLine(mate.bounds(), control.bounds())));
  }

  /** Words, or a serial number. */
  private static boolean isName(String text) {
    return text.chars().anyMatch(Character::isLetterOrDigit);
  }
}

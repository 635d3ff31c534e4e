package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.rows.ChangingNumbers;
import dev.devicedrive.screen.rows.Columns;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A change between two readings that bears on what a control would do: a text or a value was
 * replaced, or a sum of money appeared. Texts that only go, move or tick do not count.
 *
 * @param was the element that {@code now} replaced, if any
 */
public record MeaningChange(Optional<Element> was, Element now) {
  private static final Pattern SUM = Pattern.compile("\\p{Sc}\\h?\\d|\\d\\h?\\p{Sc}");

  private record Content(Role role, String label, String value, boolean checked) {
    static Content of(Element element) {
      return new Content(
          element.role(), element.label(), element.value(), element.is(State.CHECKED));
    }
  }

  /**
   * The changes that bear on a control, which is {@code was} in one screen and {@code now} in the
   * other.
   */
  public static List<MeaningChange> around(
      Screen before, Element was, Screen after, Element now, Tickers tickers) {
    return among(context(before, was), context(after, now), after, tickers);
  }

  /** The changes anywhere on the screen. */
  public static List<MeaningChange> anywhere(Screen before, Screen after, Tickers tickers) {
    return among(before.elements(), after.elements(), after, tickers);
  }

  public boolean isOnlyInNumbers() {
    return was.filter(old -> differOnlyInNumbers(old, now)).isPresent();
  }

  public boolean showsSum() {
    return SUM.matcher(text(now)).find();
  }

  /** A control's own row where it is one of several, else its dialog, else the whole screen. */
  public static List<Element> context(Screen screen, Element control) {
    Rows rows = Rows.of(screen);
    if (rows.hasDuplicate(control) || rows.isInItem(control)) {
      List<Element> row = Columns.of(screen).neighbours(control);
      // A lone button in a list, as at the end of an iOS form, acts on all of the list.
      if (!row.isEmpty() || (!rows.hasDuplicate(control) && isWholeRow(control))) {
        return Stream.concat(Stream.of(control), row.stream()).toList();
      }
    }
    return screen
        .outward(control)
        .filter(outer -> outer.role() == Role.DIALOG)
        .findFirst()
        .map(
            dialog ->
                screen.elements().stream()
                    .filter(inner -> screen.outward(inner).anyMatch(dialog::equals))
                    .toList())
        .orElse(screen.elements());
  }

  /** A row that is itself the control has all its texts in its label. */
  private static boolean isWholeRow(Element control) {
    return Labels.parts(control.label()).size() > 1;
  }

  private static List<MeaningChange> among(
      List<Element> before, List<Element> after, Screen screen, Tickers tickers) {
    List<Element> gone = onlyIn(before, after);
    List<MeaningChange> changes = new ArrayList<>();
    for (Element now : onlyIn(after, before)) {
      Optional<Element> was =
          gone.stream()
              .filter(old -> differOnlyInNumbers(old, now))
              .findFirst()
              .or(() -> gone.stream().filter(old -> isInPlaceOf(old, now)).findFirst());
      was.ifPresent(gone::remove);
      MeaningChange change = new MeaningChange(was, now);
      boolean counts = was.map(old -> !isClockRunningOn(old, now)).orElseGet(change::showsSum);
      if (counts && !tickers.isTicking(screen, now)) {
        changes.add(change);
      }
    }
    return changes;
  }

  private static List<Element> onlyIn(List<Element> these, List<Element> those) {
    Map<Content, Integer> left = new HashMap<>();
    those.forEach(element -> left.merge(Content.of(element), 1, Integer::sum));
    List<Element> only = new ArrayList<>();
    for (Element element : these) {
      if (left.merge(Content.of(element), -1, Integer::sum) < 0 && saysSomething(element)) {
        only.add(element);
      }
    }
    return only;
  }

  private static boolean saysSomething(Element element) {
    return element.role() != Role.TOAST
        && element.role() != Role.KEYBOARD
        && element.role() != Role.IMAGE
        && (element.role().isControl() || !text(element).isBlank());
  }

  private static boolean differOnlyInNumbers(Element was, Element now) {
    return was.role() == now.role()
        && !text(was).equals(text(now))
        && Tickers.withoutNumbers(text(was)).equals(Tickers.withoutNumbers(text(now)));
  }

  private static boolean isInPlaceOf(Element was, Element now) {
    return was.role() == now.role()
        && (was.index() == now.index()
            || was.bounds().overlaps(now.bounds())
            || (!was.id().isEmpty() && was.id().equals(now.id())));
  }

  private static boolean isClockRunningOn(Element was, Element now) {
    return !was.label().equals(now.label())
        && was.value().equals(now.value())
        && ChangingNumbers.ticked(was.label(), now.label());
  }

  private static String text(Element element) {
    return element.label() + "\n" + element.value();
  }
}

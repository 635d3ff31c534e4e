package dev.devicedrive.screen;

import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.rows.ChangingNumbers;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether two readings show the same thing. */
public final class Fingerprints {
  private Fingerprints() {}

  /** SHA-256 of the elements with their values and states, apart from focus. */
  public static String hash(Screen screen) {
    StringBuilder all = new StringBuilder(64 * screen.elements().size());
    for (Element element : screen.elements()) {
      all.append(element.parent()).append(element.role()).append(statesButFocus(element));
      for (String text : new String[] {element.label(), element.id(), element.value()}) {
        all.append(':').append(text.length()).append(':').append(text);
      }
    }
    return Texts.sha256(all.toString());
  }

  /** Whether the screen did not change between two reads, ignoring clocks and focus. */
  public static boolean still(Screen a, Screen b) {
    return alike(
        a,
        b,
        (x, y) ->
            statesButFocus(x).equals(statesButFocus(y))
                && same(
                    x,
                    y,
                    (s, t) ->
                        ChangingNumbers.withoutClocks(s).equals(ChangingNumbers.withoutClocks(t))));
  }

  /** Whether anything changed, scroll position and focus included, but for a clock running on. */
  public static boolean changed(Screen before, Screen after) {
    return !before.source().scrollPosition().equals(after.source().scrollPosition())
        || !alike(
            before,
            after,
            (x, y) -> x.states().equals(y.states()) && same(x, y, ChangingNumbers::ticked));
  }

  /**
   * Whether both screens have the same content, ignoring positions. Focus, clocks, the keyboard and
   * toasts do not count, since they change even when an action has had no effect on the app.
   */
  public static boolean sameContent(Screen a, Screen b) {
    return a.url().equals(b.url()) && content(a).equals(content(b));
  }

  /**
   * Whether the later screen has a text that the earlier lacks, leaving out one element of it and
   * all numbers, such as a count of characters or a total.
   */
  public static boolean gainedWords(Screen before, Screen after, Element except) {
    Set<String> known = appElements(before).map(Fingerprints::words).collect(Collectors.toSet());
    return appElements(after)
        .filter(e -> !e.equals(except))
        .map(Fingerprints::words)
        .anyMatch(words -> !words.isBlank() && !known.contains(words));
  }

  private static String words(Element element) {
    return (element.label() + " " + element.value()).replaceAll("\\d[\\d.,]*", "");
  }

  private static Stream<Element> appElements(Screen screen) {
    return screen.elements().stream()
        .filter(e -> e.role() != Role.KEYBOARD && e.role() != Role.TOAST && e.role() != Role.LIST);
  }

  private static List<List<Object>> content(Screen screen) {
    return appElements(screen)
        .map(
            e ->
                List.<Object>of(
                    e.role(),
                    ChangingNumbers.withoutClocks(e.label()),
                    e.role().isControl() ? e.value() : ChangingNumbers.withoutClocks(e.value()),
                    e.role() == Role.PASSWORD ? screen.source().heldLength(e) : OptionalInt.empty(),
                    e.is(State.CHECKED),
                    e.is(State.SELECTED),
                    e.is(State.DISABLED)))
        .toList();
  }

  private static boolean alike(Screen a, Screen b, BiPredicate<Element, Element> same) {
    if (a.equals(b)) {
      return true;
    }
    if (a.elements().size() != b.elements().size()
        || !a.viewport().equals(b.viewport())
        || !a.app().equals(b.app())
        || !a.url().equals(b.url())) {
      return false;
    }
    for (int i = 0; i < a.elements().size(); i++) {
      if (!same.test(a.elements().get(i), b.elements().get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean same(Element a, Element b, BiPredicate<String, String> clocks) {
    if (a.role() != b.role() || a.parent() != b.parent() || !a.id().equals(b.id())) {
      return false;
    }
    if (a.label().equals(b.label()) && a.value().equals(b.value())) {
      return a.bounds().equals(b.bounds());
    }
    // A time in a field or a picker is input, not a running clock. A clock's width changes with its
    // digits, so only y is compared.
    boolean entered = a.role().takesText() || a.role() == Role.SELECT;
    return clocks.test(a.label(), b.label())
        && (entered ? a.value().equals(b.value()) : clocks.test(a.value(), b.value()))
        && a.bounds().y() == b.bounds().y();
  }

  private static List<State> statesButFocus(Element element) {
    return element.states().isEmpty()
        ? List.of()
        : element.states().stream().filter(state -> state != State.FOCUSED).sorted().toList();
  }
}

package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Learns which texts have numbers that keep changing by themselves, as a countdown or a price
 * ticker does. One change, or two, is not ticking. Not thread-safe.
 */
public final class Tickers {
  /** A text that stays the same for this long is not ticking. */
  public static final Duration LONGEST_PAUSE = Duration.ofMillis(2_500);

  private static final int LEAST_CHANGES = 3;
  private static final Pattern NUMBER = Pattern.compile("[-+−]?\\d(?:[\\d.,:]*\\d)?");

  /** A text, known by everything but its numbers. {@code nth} tells like texts apart. */
  private record Slot(Role role, String id, String words, String wordsBefore, int nth) {}

  /** {@code steadyLabel} is what the text said as it was found to tick. */
  private record History(int changes, Instant lastChange, String steadyLabel) {}

  private record Slots(List<Slot> byIndex) {}

  private final Map<Slot, History> changing = new HashMap<>();

  /** Takes note of two readings with no action between them. */
  public void compare(Screen before, Screen after, Instant now) {
    if (changing.isEmpty() && haveSameTexts(before, after)) {
      return;
    }
    Map<Slot, Element> earlier = new HashMap<>();
    before.elements().forEach(element -> earlier.put(slot(before, element), element));
    Set<String> labels = before.elements().stream().map(Element::label).collect(Collectors.toSet());
    Map<Slot, History> next = new HashMap<>();
    for (Element element : after.elements()) {
      Slot slot = slot(after, element);
      Element was = earlier.get(slot);
      History known = changing.get(slot);
      // A label that was elsewhere before is a row that has moved.
      boolean changed =
          was != null
              && (was.label().equals(element.label())
                  ? !was.value().equals(element.value())
                  : !labels.contains(element.label()));
      if (was != null && changed) {
        int changes = known == null ? 1 : known.changes() + 1;
        next.put(
            slot,
            new History(
                changes,
                now,
                known != null && changes > LEAST_CHANGES ? known.steadyLabel() : was.label()));
      } else if (known != null && now.isBefore(known.lastChange().plus(LONGEST_PAUSE))) {
        next.put(slot, known);
      }
    }
    changing.clear();
    changing.putAll(next);
  }

  public boolean isTicking(Screen screen, Element element) {
    return ticking(screen, element).isPresent();
  }

  /**
   * The screen with its ticking labels held still, so that they cost no element its ref. A label
   * whose words another has too is left alone, since its number may be what tells them apart.
   */
  public Screen heldStill(Screen screen) {
    if (changing.values().stream().allMatch(known -> known.changes() < LEAST_CHANGES)) {
      return screen;
    }
    Map<String, Long> uses =
        slots(screen).stream().collect(Collectors.groupingBy(Slot::words, Collectors.counting()));
    List<Element> elements =
        screen.elements().stream()
            .map(
                e ->
                    ticking(screen, e)
                        .filter(known -> uses.getOrDefault(slot(screen, e).words(), 0L) == 1)
                        .map(known -> e.withLabel(known.steadyLabel()))
                        .orElse(e))
            .toList();
    return new Screen(
        screen.platform(),
        screen.viewport(),
        elements,
        screen.app(),
        screen.url(),
        screen.title(),
        screen.busy(),
        screen.source());
  }

  static String withoutNumbers(String text) {
    return NUMBER.matcher(text).replaceAll("0");
  }

  private Optional<History> ticking(Screen screen, Element element) {
    return changing.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(changing.get(slot(screen, element)))
            .filter(known -> known.changes() >= LEAST_CHANGES);
  }

  private static boolean haveSameTexts(Screen a, Screen b) {
    return a.elements().size() == b.elements().size()
        && a.elements().stream()
            .allMatch(
                was -> {
                  Element now = b.elements().get(was.index());
                  return was.label().equals(now.label()) && was.value().equals(now.value());
                });
  }

  private static Slot slot(Screen screen, Element element) {
    return slots(screen).get(element.index());
  }

  private static List<Slot> slots(Screen screen) {
    return screen.derived().get(Slots.class, () -> findSlots(screen)).byIndex();
  }

  private static Slots findSlots(Screen screen) {
    Map<Slot, Integer> seen = new HashMap<>();
    List<Slot> slots = new ArrayList<>();
    String before = screen.url();
    for (Element element : screen.elements()) {
      String words = withoutNumbers(element.label() + "\n" + element.value());
      int nth =
          seen.merge(new Slot(element.role(), element.id(), words, before, 0), 1, Integer::sum);
      slots.add(new Slot(element.role(), element.id(), words, before, nth));
      before = words;
    }
    return new Slots(slots);
  }
}

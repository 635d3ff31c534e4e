package dev.devicedrive.screen.rows;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says by layout which texts go with which of several <i>duplicates</i>, where the source has no
 * rows. Duplicates have the same role, label and listed container. A text that layout leaves in
 * doubt goes with both of the duplicates around it, so that a target which names it is ambiguous.
 */
final class Captions {
  private record Kind(int parent, Role role, String label) {
    static Kind of(Element element) {
      return new Kind(element.parent(), element.role(), element.label());
    }
  }

  private final List<Element> elements;
  private final Rows rows;
  private final Lazy<Map<Kind, List<Element>>> duplicates;
  private final Map<Kind, DuplicateStack.Claims> claims = new ConcurrentHashMap<>();

  Captions(List<Element> elements, Rows rows) {
    this.elements = elements;
    this.rows = rows;
    duplicates =
        new Lazy<>(
            () ->
                elements.stream()
                    .filter(e -> !e.bounds().isEmpty())
                    .collect(Collectors.groupingBy(Kind::of)));
  }

  /**
   * The texts over and under the element. {@code before} are those just before it in the source.
   */
  List<Element> overAndUnder(Element element, List<Element> before) {
    List<Element> all = duplicatesOf(element);
    if (all.isEmpty()) {
      return before;
    }
    DuplicateStack.Claims known = claimsOf(element);
    Predicate<Element> onlyOrderTells =
        text ->
            text.bounds().isEmpty()
                || (!known.placed().contains(text.index())
                    && text.bounds().y() < element.bounds().y()
                    && rows.nearestDuplicates(element).stream()
                        .noneMatch(
                            duplicate ->
                                duplicate.index() < text.index()
                                    && Distances.isClearlyNearer(text, duplicate, element)));
    return Stream.concat(
            before.stream()
                .filter(text -> text.index() == element.parent() || onlyOrderTells.test(text)),
            known.captions().getOrDefault(element.index(), List.of()).stream())
        .distinct()
        .sorted(Comparator.comparingInt(Element::index))
        .toList();
  }

  /** The texts that are on a duplicate's line, but clearly nearer to this element. */
  List<Element> contested(Element element) {
    return duplicatesOf(element).isEmpty()
        ? List.of()
        : claimsOf(element).contested().getOrDefault(element.index(), List.of());
  }

  /** Whether a text that stands over the element is the caption under some other duplicate. */
  boolean isUnderAnother(Element text, Element element) {
    return !duplicatesOf(element).isEmpty() && claimsOf(element).onlyUnder().contains(text.index());
  }

  /**
   * The element's line. Where duplicates and their names take turns along it, that is only the
   * element's own name.
   */
  List<Element> beside(Element element, List<Element> line) {
    Kind kind = Kind.of(element);
    if (line.stream().noneMatch(other -> Kind.of(other).equals(kind))) {
      return line;
    }
    List<Element> turns =
        within(Columns.REACH, element, element)
            .filter(other -> Rows.isOnLine(other.bounds(), element.bounds()))
            .filter(other -> Kind.of(other).equals(kind) || Columns.isText(other))
            .sorted(Comparator.comparingInt(other -> other.bounds().x()))
            .toList();
    int at = turns.indexOf(element);
    for (int i = 0; i < turns.size(); i++) {
      boolean duplicate = Kind.of(turns.get(i)).equals(kind);
      if (turns.size() % 2 != 0
          || duplicate != (i % 2 == at % 2)
          || (!duplicate && !rows.couldNameRow(turns.get(i)))) {
        return line;
      }
    }
    int step = at % 2 == 0 ? 1 : -1;
    boolean nearerToNext =
        IntStream.range(1, turns.size() - 1)
            .filter(i -> i % 2 != at % 2)
            .anyMatch(
                i ->
                    Distances.isClearlyNearer(
                        turns.get(i), turns.get(i + step), turns.get(i - step)));
    return nearerToNext ? line : List.of(turns.get(at + step));
  }

  /** The element and its duplicates in reading order; empty if it has no duplicate or no layout. */
  private List<Element> duplicatesOf(Element element) {
    List<Element> all = duplicates.get().getOrDefault(Kind.of(element), List.of());
    return all.size() < 2 || element.bounds().isEmpty() ? List.of() : all;
  }

  private DuplicateStack.Claims claimsOf(Element element) {
    return claims.computeIfAbsent(Kind.of(element), kind -> claim(kind, duplicatesOf(element)));
  }

  private DuplicateStack.Claims claim(Kind kind, List<Element> all) {
    List<Element> others =
        within(Columns.REACH, all.get(0), all.get(all.size() - 1))
            .filter(other -> !other.bounds().isEmpty() && !Kind.of(other).equals(kind))
            .toList();
    Optional<Rect> scroller =
        Optional.of(kind.parent())
            .filter(index -> index >= 0)
            .map(elements::get)
            .filter(parent -> parent.is(State.SCROLLABLE))
            .map(Element::bounds);
    List<List<Element>> columns = columns(all);
    List<DuplicateStack> stacks = new ArrayList<>();
    for (List<Element> column : columns) {
      Predicate<Element> inColumn =
          other ->
              columns.size() == 1
                  || columns.stream()
                      .allMatch(
                          any ->
                              Columns.shareColumn(other, any.get(0))
                                  == any.get(0).equals(column.get(0)));
      stacks.add(
          new DuplicateStack(rows, column, others.stream().filter(inColumn).toList(), scroller));
    }
    DuplicateStack.Claims found =
        new DuplicateStack.Claims(
            new HashMap<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
    boolean textUnderEach = stacks.stream().allMatch(DuplicateStack::endsInText);
    stacks.forEach(stack -> stack.claim(found, textUnderEach));
    return found;
  }

  /**
   * The duplicates column by column. They count as one column unless two of them stand side by
   * side.
   */
  private static List<List<Element>> columns(List<Element> all) {
    List<Element> down =
        all.stream().sorted(Comparator.comparingInt(duplicate -> duplicate.bounds().y())).toList();
    if (IntStream.range(1, down.size())
        .noneMatch(i -> Rows.isOnLine(down.get(i - 1).bounds(), down.get(i).bounds()))) {
      return List.of(down);
    }
    List<List<Element>> columns = new ArrayList<>();
    for (Element duplicate : down) {
      columns.stream()
          .filter(column -> Columns.shareColumn(column.get(0), duplicate))
          .findFirst()
          .ifPresentOrElse(
              column -> column.add(duplicate),
              () -> columns.add(new ArrayList<>(List.of(duplicate))));
    }
    return List.copyOf(columns);
  }

  /** The elements of one container, from some way before the first to as far after the last. */
  private Stream<Element> within(int reach, Element first, Element last) {
    return elements
        .subList(
            Math.max(0, first.index() - reach), Math.min(elements.size(), last.index() + reach + 1))
        .stream()
        .filter(other -> other.parent() == first.parent());
  }
}

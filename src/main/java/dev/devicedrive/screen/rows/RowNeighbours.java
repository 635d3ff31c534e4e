package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Element;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Caches the row neighbours of each element of a screen, computing them on first use. */
final class RowNeighbours {
  private final AtomicReferenceArray<@Nullable List<Element>> byIndex;
  private final Function<Element, List<Element>> find;

  RowNeighbours(int elements, Function<Element, List<Element>> find) {
    this.byIndex = new AtomicReferenceArray<>(elements);
    this.find = find;
  }

  List<Element> of(Element element) {
    List<Element> known = byIndex.get(element.index());
    if (known == null) {
      known = List.copyOf(find.apply(element));
      byIndex.set(element.index(), known);
    }
    return known;
  }
}

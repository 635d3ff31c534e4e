package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.rows.ChangingNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The refs given out on one screen of an app. An element keeps its ref only on evidence that it is
 * the same one: a new ref costs the agent a call at most, and a wrong one costs a wrong tap.
 */
final class RefTable {
  private static final int MOST_REMOVED = 2_000;
  private static final int UNKNOWN = -1;

  private record InRow(ElementIdentity.Name name, Object row) {}

  private final int id;
  private SameScreenCheck screenCheck;
  private List<ElementIdentity> known = List.of();
  private int[] numbers = new int[0];

  /**
   * Names that several elements have had at the same time. Such a name alone identifies nothing.
   */
  private final Set<ElementIdentity.Name> shared = new HashSet<>();

  /** Elements that left the source and may scroll back, oldest first. */
  private final Map<InRow, Integer> removed = new LinkedHashMap<>();

  RefTable(int id, SameScreenCheck screenCheck) {
    this.id = id;
    this.screenCheck = screenCheck;
  }

  int id() {
    return id;
  }

  SameScreenCheck screenCheck() {
    return screenCheck;
  }

  /** The ref numbers for a new reading of this screen. */
  int[] number(SameScreenCheck latest, List<ElementIdentity> now, IntSupplier fresh) {
    now.stream()
        .filter(ElementIdentity::duplicate)
        .forEach(duplicate -> shared.add(duplicate.name()));
    Matching matching = new Matching(now);
    matching.pair(this::byRow, (was, is) -> true);
    matching.narrow();
    matching.pair(RefTable::byAnchor, ElementIdentity::isSameRow);
    matching.pair(
        it -> shared.contains(it.name()) ? null : it.name(), ElementIdentity::hasSameSubject);
    matching.pairInPlace();
    matching.pairFields();
    int[] result = matching.finish(fresh);
    screenCheck = latest;
    known = now;
    numbers = result;
    if (shared.size() > MOST_REMOVED) {
      shared.removeIf(name -> !name.role().isControl());
    }
    return result;
  }

  private @Nullable InRow byRow(ElementIdentity it) {
    return it.whole() || !shared.contains(it.name()) ? new InRow(it.name(), it.row()) : null;
  }

  private static @Nullable InRow byAnchor(ElementIdentity it) {
    return it.anchor().isEmpty() ? null : new InRow(it.name(), it.anchor());
  }

  /** Pairs the elements of the last reading with those of the new one, surest evidence first. */
  private final class Matching {
    private final List<ElementIdentity> now;
    private final int[] result;
    private final boolean[] taken = new boolean[known.size()];
    private final List<Integer> oldOnes = indexes(known);
    private final List<Integer> newOnes;

    Matching(List<ElementIdentity> now) {
      this.now = now;
      this.newOnes = indexes(now);
      this.result = new int[now.size()];
      Arrays.fill(result, UNKNOWN);
    }

    /**
     * Saves work in later passes by dropping each name whose elements are all paired, as most are.
     */
    void narrow() {
      Set<ElementIdentity.Name> open = new HashSet<>();
      for (int i = 0; i < result.length; i++) {
        if (result[i] == UNKNOWN) {
          open.add(now.get(i).name());
        }
      }
      for (int i = 0; i < taken.length; i++) {
        if (!taken[i]) {
          open.add(known.get(i).name());
        }
      }
      oldOnes.removeIf(i -> !open.contains(known.get(i).name()));
      newOnes.removeIf(i -> !open.contains(now.get(i).name()));
    }

    /**
     * Pairs an old and a new element if their key is unique in both readings and {@code agree}
     * accepts them.
     */
    void pair(
        Function<ElementIdentity, @Nullable Object> key,
        BiPredicate<ElementIdentity, ElementIdentity> agree) {
      Map<Object, Integer> before = unique(known, oldOnes, key);
      unique(now, newOnes, key)
          .forEach(
              (value, is) -> {
                int was = before.getOrDefault(value, UNKNOWN);
                if (is != UNKNOWN
                    && was != UNKNOWN
                    && areUnpaired(was, is)
                    && agree.test(known.get(was), now.get(is))) {
                  join(was, is);
                }
              });
    }

    /**
     * Pairs indistinguishable duplicates by position, provided that the screen lists the same
     * elements in the same order.
     */
    void pairInPlace() {
      if (known.size() != now.size()) {
        return;
      }
      for (int i = 0; i < now.size(); i++) {
        ElementIdentity.Name was = known.get(i).name();
        ElementIdentity.Name is = now.get(i).name();
        boolean counter = !now.get(i).inItem() && was.role() == is.role();
        if (!was.equals(is)
            && !(counter
                && ChangingNumbers.withoutCounts(was.label())
                    .equals(ChangingNumbers.withoutCounts(is.label())))) {
          return;
        }
      }
      for (int i = 0; i < now.size(); i++) {
        ElementIdentity was = known.get(i);
        ElementIdentity is = now.get(i);
        if (areUnpaired(i, i)
            && was.name().equals(is.name())
            && was.row().equals(is.row())
            && was.bounds().equals(is.bounds())) {
          join(i, i);
        }
      }
    }

    /** Pairs text fields by their order, if both readings have the same number of them. */
    void pairFields() {
      List<Integer> before = fields(known);
      List<Integer> after = fields(now);
      for (int i = 0; before.size() == after.size() && i < after.size(); i++) {
        int was = before.get(i);
        int is = after.get(i);
        if (areUnpaired(was, is) && known.get(was).isSameField(now.get(is))) {
          join(was, is);
        }
      }
    }

    int[] finish(IntSupplier fresh) {
      Map<Object, Integer> currentByRow = unique(now, newOnes, RefTable.this::byRow);
      for (int i : newOnes) {
        InRow key = byRow(now.get(i));
        Integer returned = key == null ? null : removed.remove(key);
        if (result[i] == UNKNOWN) {
          boolean back = returned != null && currentByRow.getOrDefault(key, UNKNOWN) == i;
          result[i] = returned != null && back ? returned : fresh.getAsInt();
        }
      }
      unique(known, oldOnes, RefTable.this::byRow)
          .forEach(
              (key, was) -> {
                if (was != UNKNOWN && !taken[was] && !currentByRow.containsKey(key)) {
                  removed.put((InRow) key, numbers[was]);
                }
              });
      var oldest = removed.keySet().iterator();
      while (removed.size() > MOST_REMOVED) {
        oldest.next();
        oldest.remove();
      }
      return result;
    }

    private boolean areUnpaired(int was, int is) {
      return !taken[was] && result[is] == UNKNOWN;
    }

    private void join(int was, int is) {
      taken[was] = true;
      result[is] = numbers[was];
    }
  }

  private static List<Integer> indexes(List<ElementIdentity> identities) {
    return new ArrayList<>(IntStream.range(0, identities.size()).boxed().toList());
  }

  private static List<Integer> fields(List<ElementIdentity> identities) {
    List<Integer> fields = new ArrayList<>();
    for (int i = 0; i < identities.size(); i++) {
      if (identities.get(i).name().role().takesText()) {
        fields.add(i);
      }
    }
    return fields;
  }

  /** The index of the element with each key, or {@link #UNKNOWN} where several have it. */
  private static Map<Object, Integer> unique(
      List<ElementIdentity> identities,
      List<Integer> among,
      Function<ElementIdentity, @Nullable Object> key) {
    Map<Object, Integer> indexes = new HashMap<>();
    for (int i : among) {
      Object value = key.apply(identities.get(i));
      if (value != null) {
        indexes.merge(value, i, (first, second) -> UNKNOWN);
      }
    }
    return indexes;
  }
}

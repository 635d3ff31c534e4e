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
  private static final int MOST_DEPARTED = 2_000;
  private static final int UNKNOWN = -1;

  private record InRow(ElementIdentity.Name name, Object row) {
    // Written out for the same reason as in Look.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof InRow key && name.equals(key.name) && row.equals(key.row);
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + row.hashCode();
    }
  }

  private final int id;
  private SameScreenCheck gist;
  private List<ElementIdentity> known = List.of();
  private int[] numbers = new int[0];

  /** Names that several elements have borne at once, so that the name alone proves nothing. */
  private final Set<ElementIdentity.Name> shared = new HashSet<>();

  /** Elements that left the source and may scroll back, oldest first. */
  private final Map<InRow, Integer> departed = new LinkedHashMap<>();

  RefTable(int id, SameScreenCheck gist) {
    this.id = id;
    this.gist = gist;
  }

  int id() {
    return id;
  }

  SameScreenCheck gist() {
    return gist;
  }

  /** The ref numbers for a new reading of this screen. */
  int[] number(SameScreenCheck latest, List<ElementIdentity> now, IntSupplier fresh) {
    now.stream().filter(ElementIdentity::twin).forEach(twin -> shared.add(twin.name()));
    Matching matching = new Matching(now);
    matching.pair(this::byRow, (was, is) -> true);
    matching.narrow();
    matching.pair(RefTable::byAnchor, ElementIdentity::isSameRow);
    matching.pair(
        it -> shared.contains(it.name()) ? null : it.name(), ElementIdentity::isSameSetting);
    matching.pairInPlace();
    matching.pairFields();
    int[] result = matching.finish(fresh);
    gist = latest;
    known = now;
    numbers = result;
    if (shared.size() > MOST_DEPARTED) {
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

    /** Leaves out of later passes the names whose bearers are all paired, which is most. */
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

    /** Pairs those whose key only one element has on each side. */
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
                    && isOpen(was, is)
                    && agree.test(known.get(was), now.get(is))) {
                  join(was, is);
                }
              });
    }

    /** Twins that nothing tells apart keep their refs while the screen keeps its shape. */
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
        if (isOpen(i, i)
            && was.name().equals(is.name())
            && was.row().equals(is.row())
            && was.bounds().equals(is.bounds())) {
          join(i, i);
        }
      }
    }

    /** A form's fields keep their order. */
    void pairFields() {
      List<Integer> before = fields(known);
      List<Integer> after = fields(now);
      for (int i = 0; before.size() == after.size() && i < after.size(); i++) {
        int was = before.get(i);
        int is = after.get(i);
        if (isOpen(was, is) && known.get(was).isSameField(now.get(is))) {
          join(was, is);
        }
      }
    }

    int[] finish(IntSupplier fresh) {
      Map<Object, Integer> arrivals = unique(now, newOnes, RefTable.this::byRow);
      for (int i : newOnes) {
        InRow key = byRow(now.get(i));
        Integer returned = key == null ? null : departed.remove(key);
        if (result[i] == UNKNOWN) {
          boolean back = returned != null && arrivals.getOrDefault(key, UNKNOWN) == i;
          result[i] = returned != null && back ? returned : fresh.getAsInt();
        }
      }
      unique(known, oldOnes, RefTable.this::byRow)
          .forEach(
              (key, was) -> {
                if (was != UNKNOWN && !taken[was] && !arrivals.containsKey(key)) {
                  departed.put((InRow) key, numbers[was]);
                }
              });
      var oldest = departed.keySet().iterator();
      while (departed.size() > MOST_DEPARTED) {
        oldest.next();
        oldest.remove();
      }
      return result;
    }

    private boolean isOpen(int was, int is) {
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

package dev.devicedrive.screen;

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
import org.jspecify.annotations.Nullable;

/**
 * The refs given out on one screen of an app. An element keeps its ref only on evidence that it is
 * the same one: a new ref costs the agent a call at most, and a wrong one costs a wrong tap.
 */
final class Scene {
  private static final int MOST_DEPARTED = 2_000;
  private static final int UNKNOWN = -1;

  private record InRow(Identity.Name name, Object row) {}

  private final int id;
  private Gist gist;
  private List<Identity> known = List.of();
  private int[] numbers = new int[0];

  /** Names that several elements have borne at once, so that the name alone proves nothing. */
  private final Set<Identity.Name> shared = new HashSet<>();

  /** Elements that left the source and may scroll back, oldest first. */
  private final Map<InRow, Integer> departed = new LinkedHashMap<>();

  Scene(int id, Gist gist) {
    this.id = id;
    this.gist = gist;
  }

  int id() {
    return id;
  }

  boolean shows(Gist other) {
    return gist.isSameScreenAs(other);
  }

  /** The ref numbers for a new reading of this screen. */
  int[] number(Gist latest, List<Identity> now, IntSupplier fresh) {
    now.stream().filter(Identity::twin).forEach(twin -> shared.add(twin.name()));
    Matching matching = new Matching(now);
    matching.pair(this::byRow, (was, is) -> true);
    matching.pair(Scene::byAnchor, Scene::isSameRow);
    matching.pair(it -> shared.contains(it.name()) ? null : it.name(), Scene::isSameSetting);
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

  private @Nullable InRow byRow(Identity it) {
    return it.whole() || !shared.contains(it.name()) ? new InRow(it.name(), it.row()) : null;
  }

  private static @Nullable InRow byAnchor(Identity it) {
    return it.anchor().isEmpty() ? null : new InRow(it.name(), it.anchor());
  }

  /** Amounts in the row may change, and texts may come or go, but none may give way to another. */
  private static boolean isSameRow(Identity was, Identity is) {
    if (!was.twin() && !is.twin() && !is.inItem()) {
      return isSameSetting(was, is);
    }
    return oneHoldsOther(
        was.row().stream().map(Numbers::withoutCounts).toList(),
        is.row().stream().map(Numbers::withoutCounts).toList());
  }

  /** For an element with no twin: what leads up to it must not have been replaced. */
  private static boolean isSameSetting(Identity was, Identity is) {
    if (was.inItem() || is.inItem()) {
      return was.anchor().isEmpty() && is.anchor().isEmpty() && isSameRow(twinned(was), is);
    }
    return is.name().role().takesText() || oneHoldsOther(was.lead(), is.lead());
  }

  private static Identity twinned(Identity it) {
    return new Identity(
        it.name(), it.row(), it.lead(), it.anchor(), it.whole(), true, it.inItem(), it.bounds());
  }

  private static boolean oneHoldsOther(List<String> a, List<String> b) {
    return a.containsAll(b) || b.containsAll(a);
  }

  /** Pairs the elements of the last reading with those of the new one, surest evidence first. */
  private final class Matching {
    private final List<Identity> now;
    private final int[] result;
    private final boolean[] taken = new boolean[known.size()];

    Matching(List<Identity> now) {
      this.now = now;
      this.result = new int[now.size()];
      Arrays.fill(result, UNKNOWN);
    }

    /** Pairs those whose key only one element has on each side. */
    void pair(Function<Identity, @Nullable Object> key, BiPredicate<Identity, Identity> agree) {
      Map<Object, Integer> before = unique(known, key);
      unique(now, key)
          .forEach(
              (shared, is) -> {
                int was = before.getOrDefault(shared, UNKNOWN);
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
        Identity.Name was = known.get(i).name();
        Identity.Name is = now.get(i).name();
        boolean counter = !now.get(i).inItem() && was.role() == is.role();
        if (!was.equals(is)
            && !(counter
                && Numbers.withoutCounts(was.label()).equals(Numbers.withoutCounts(is.label())))) {
          return;
        }
      }
      for (int i = 0; i < now.size(); i++) {
        Identity was = known.get(i);
        Identity is = now.get(i);
        if (isOpen(i, i)
            && was.name().equals(is.name())
            && was.row().equals(is.row())
            && was.bounds().equals(is.bounds())) {
          join(i, i);
        }
      }
    }

    /** A form's fields keep their order, though a placeholder goes as one is typed in. */
    void pairFields() {
      List<Integer> before = fields(known);
      List<Integer> after = fields(now);
      for (int i = 0; before.size() == after.size() && i < after.size(); i++) {
        Identity was = known.get(before.get(i));
        Identity is = now.get(after.get(i));
        Identity.Name a = was.name();
        Identity.Name b = is.name();
        boolean named = a.label().equals(b.label()) || a.label().isEmpty() || b.label().isEmpty();
        boolean placed =
            (is.inItem() || is.twin())
                ? was.anchor().equals(is.anchor()) || was.row().equals(is.row())
                : oneHoldsOther(was.lead(), is.lead());
        if (isOpen(before.get(i), after.get(i))
            && named
            && placed
            && (!is.inItem() || is.whole() || was.bounds().equals(is.bounds()))
            && a.id().equals(b.id())
            && a.dialog().equals(b.dialog())) {
          join(before.get(i), after.get(i));
        }
      }
    }

    int[] finish(IntSupplier fresh) {
      Map<Object, Integer> arrivals = unique(now, Scene.this::byRow);
      for (int i = 0; i < result.length; i++) {
        InRow key = byRow(now.get(i));
        Integer returned = key == null ? null : departed.remove(key);
        if (result[i] == UNKNOWN) {
          boolean back = returned != null && arrivals.getOrDefault(key, UNKNOWN) == i;
          result[i] = returned != null && back ? returned : fresh.getAsInt();
        }
      }
      unique(known, Scene.this::byRow)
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

  private static List<Integer> fields(List<Identity> identities) {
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
      List<Identity> identities, Function<Identity, @Nullable Object> key) {
    Map<Object, Integer> indexes = new HashMap<>();
    for (int i = 0; i < identities.size(); i++) {
      Object value = key.apply(identities.get(i));
      if (value != null) {
        indexes.merge(value, i, (first, second) -> UNKNOWN);
      }
    }
    return indexes;
  }
}

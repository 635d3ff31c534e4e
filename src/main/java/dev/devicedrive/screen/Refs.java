package dev.devicedrive.screen;

import dev.devicedrive.core.Lazy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives out one session's refs. A ref never comes to name another element. Not thread-safe. */
public final class Refs {
  /** Enough to come back from a dialog or a detail page to the refs of the screen before. */
  private static final int SCENES_KEPT = 4;

  private final Deque<Scene> scenes = new ArrayDeque<>();
  private int next;
  private int sceneCount;
  private @Nullable Screen latest;
  private int[] numbers = new int[0];

  public Refs(int firstNumber) {
    this.next = firstNumber;
  }

  /** The number of the next new ref, from which a resumed session carries on. */
  public int next() {
    return next;
  }

  /** Names the elements of the latest reading. */
  public View see(Screen screen) {
    Lazy<Rows> rows = new Lazy<>(() -> new Rows(screen));
    if (latest == null || !isUnchanged(latest, screen)) {
      Gist gist = new Gist(screen, rows.get());
      numbers = enter(gist).number(gist, Identity.of(screen, rows.get()), () -> next++);
    }
    latest = screen;
    return new View(screen, numbers, scenes.getFirst().id(), rows);
  }

  private Scene enter(Gist gist) {
    Scene scene =
        scenes.stream()
            .filter(
                known ->
                    known.equals(scenes.peekFirst())
                        ? known.gist().isSameScreenAs(gist)
                        : known.gist().isReturnedToBy(gist))
            .findFirst()
            .orElseGet(() -> new Scene(sceneCount++, gist));
    scenes.remove(scene);
    scenes.addFirst(scene);
    if (scenes.size() > SCENES_KEPT) {
      scenes.removeLast();
    }
    return scene;
  }

  private static boolean isUnchanged(Screen before, Screen after) {
    List<Element> was = before.elements();
    List<Element> now = after.elements();
    boolean same =
        was.size() == now.size()
            && before.app().equals(after.app())
            && before.url().equals(after.url())
            && before.title().equals(after.title());
    for (int i = 0; same && i < now.size(); i++) {
      Element a = was.get(i);
      Element b = now.get(i);
      same =
          a.role() == b.role()
              && a.label().equals(b.label())
              && a.id().equals(b.id())
              && a.bounds().equals(b.bounds());
    }
    return same;
  }
}

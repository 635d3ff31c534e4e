package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives out one session's refs. A ref never comes to name another element. Not thread-safe. */
public final class Refs {
  /** How many screens keep their refs: enough to return from a dialog or a detail page. */
  private static final int SCREENS_KEPT = 4;

  private final Deque<RefTable> tables = new ArrayDeque<>();
  private final Tickers tickers = new Tickers();
  private int next;
  private int tableCount;
  private @Nullable View view;
  private int[] numbers = new int[0];

  public Refs(int firstNumber) {
    this.next = firstNumber;
  }

  /** The number of the next new ref, from which a resumed session carries on. */
  public int next() {
    return next;
  }

  /** What is known to tick, and so does not count against a ref. */
  public Tickers tickers() {
    return tickers;
  }

  /** Assigns a ref to each element of the latest reading. */
  public View see(Screen screen) {
    if (view != null && view.screen().equals(screen)) {
      return view;
    }
    if (view == null || !isUnchanged(view.screen(), screen)) {
      Screen still = tickers.heldStill(screen);
      Rows rows = Rows.of(still);
      SameScreenCheck screenCheck = new SameScreenCheck(still, rows);
      numbers =
          tableFor(screenCheck).number(screenCheck, ElementIdentity.of(still, rows), () -> next++);
    }
    view = new View(screen, numbers, tables.getFirst().id());
    return view;
  }

  private RefTable tableFor(SameScreenCheck screenCheck) {
    RefTable table =
        tables.stream()
            .filter(
                known ->
                    known.equals(tables.peekFirst())
                        ? known.screenCheck().isSameScreenAs(screenCheck)
                        : known.screenCheck().isReturnedToBy(screenCheck))
            .findFirst()
            .orElseGet(() -> new RefTable(tableCount++, screenCheck));
    tables.remove(table);
    tables.addFirst(table);
    if (tables.size() > SCREENS_KEPT) {
      tables.removeLast();
    }
    return table;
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

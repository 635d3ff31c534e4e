package dev.devicedrive.screen.refs;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.rows.ChangingNumbers;
import dev.devicedrive.screen.rows.Rows;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What tells one screen of an app from another, as opposed to the same one scrolled or edited. */
final class SameScreenCheck {
  private final String address;
  private final String title;
  private final Set<String> labels = new HashSet<>();

  /** Headings and texts outside lists and dialogs: those that stay put, and those that scroll. */
  private final Prose fixed = new Prose();

  private final Prose all = new Prose();

  /** What the fields and choices outside lists and dialogs ask for. */
  private final Set<String> questions = new HashSet<>();

  /** Where each of the texts that scroll stands. */
  private final Map<String, Integer> heights = new HashMap<>();

  private static final class Prose {
    final Set<String> headings = new LinkedHashSet<>();
    final Set<String> texts = new LinkedHashSet<>();

    void add(Element element, String text) {
      texts.add(text);
      if (element.role() == Role.HEADING) {
        headings.add(text);
      }
    }

    boolean isReplacedBy(Prose other) {
      long kept = texts.stream().filter(other.texts::contains).count();
      return leadDiffers(headings, other.headings)
          || kept < Math.min(texts.size(), other.texts.size()) - kept;
    }

    private static boolean leadDiffers(Set<String> a, Set<String> b) {
      return !a.isEmpty()
          && !b.isEmpty()
          && !b.contains(a.iterator().next())
          && !a.contains(b.iterator().next());
    }
  }

  SameScreenCheck(Screen screen, Rows rows) {
    int fragment = screen.url().indexOf('#');
    address =
        screen.app() + " " + (fragment < 0 ? screen.url() : screen.url().substring(0, fragment));
    title = ChangingNumbers.titleWithoutCounts(screen.title());
    int lastControl = -1;
    for (Element element : screen.elements()) {
      lastControl = element.role().isControl() ? element.index() : lastControl;
    }
    boolean[] scrolls = new boolean[screen.elements().size()];
    boolean[] inDialog = new boolean[scrolls.length];
    for (Element element : screen.elements()) {
      int i = element.index();
      int parent = element.parent();
      scrolls[i] = element.is(State.SCROLLABLE) || (parent >= 0 && scrolls[parent]);
      inDialog[i] = element.role() == Role.DIALOG || (parent >= 0 && inDialog[parent]);
      String text =
          element.role() == Role.HEADING
              ? ChangingNumbers.titleWithoutCounts(element.label())
              : ChangingNumbers.withoutCounts(element.label());
      if (element.role() != Role.KEYBOARD && element.role() != Role.TOAST) {
        labels.add(text.isEmpty() ? element.role() + element.id() : text);
      }
      // Text after the last control is a status or a footer, which comes and goes.
      boolean prose =
          element.role() == Role.HEADING || (element.role() == Role.TEXT && i < lastControl);
      if (inDialog[i] || rows.isInItem(element)) {
        continue;
      }
      if (prose) {
        add(element, text, scrolls[i]);
      } else if ((element.role().takesText() || element.role() == Role.RADIO) && !text.isEmpty()) {
        questions.add(Labels.parts(text).get(0));
      }
    }
  }

  private void add(Element element, String text, boolean scrolls) {
    all.add(element, text);
    if (!scrolls) {
      fixed.add(element, text);
    } else if (heights.put(element.label(), element.bounds().y()) != null) {
      heights.remove(element.label());
    }
  }

  boolean isSameScreenAs(SameScreenCheck other) {
    boolean titled = !title.isEmpty() && !other.title.isEmpty();
    if (!address.equals(other.address) || (titled && !title.equals(other.title))) {
      return false;
    }
    boolean asksOtherThings =
        !questions.isEmpty()
            && !other.questions.isEmpty()
            && Collections.disjoint(questions, other.questions);
    if (hasScrolled(other)
        ? fixed.isReplacedBy(other.fixed)
        : (asksOtherThings || all.isReplacedBy(other.all))) {
      return false;
    }
    long shared = labels.stream().filter(other.labels::contains).count();
    int fewer = Math.min(labels.size(), other.labels.size());
    return titled || labels.equals(other.labels) || (shared > 0 && shared * 3 >= fewer);
  }

  /** Stricter, since the page of one product is much like that of the one visited before. */
  boolean isReturnedToBy(SameScreenCheck other) {
    return isSameScreenAs(other)
        && (all.texts.containsAll(other.all.texts) || other.all.texts.containsAll(all.texts));
  }

  private boolean hasScrolled(SameScreenCheck other) {
    return heights.entrySet().stream()
        .anyMatch(
            at -> !at.getValue().equals(other.heights.getOrDefault(at.getKey(), at.getValue())));
  }
}

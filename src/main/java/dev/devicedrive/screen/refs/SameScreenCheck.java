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

/**
 * Decides whether two readings show the same screen of an app, perhaps scrolled or edited, so that
 * refs carry over.
 */
final class SameScreenCheck {
  private final String address;
  private final String title;
  private final Set<String> labels = new HashSet<>();

  /**
   * Headings and texts outside lists and dialogs. {@code fixed} has those that do not scroll, and
   * {@code all} has every one.
   */
  private final StaticTexts fixed = new StaticTexts();

  private final StaticTexts all = new StaticTexts();

  /** The labels of the text fields and radio buttons outside lists and dialogs. */
  private final Set<String> fieldLabels = new HashSet<>();

  /** The y position of each text that can scroll. */
  private final Map<String, Integer> yByText = new HashMap<>();

  private static final class StaticTexts {
    final Set<String> headings = new LinkedHashSet<>();
    final Set<String> texts = new LinkedHashSet<>();

    void add(Element element, String text) {
      texts.add(text);
      if (element.role() == Role.HEADING) {
        headings.add(text);
      }
    }

    boolean isReplacedBy(StaticTexts other) {
      long kept = texts.stream().filter(other.texts::contains).count();
      return firstDiffers(headings, other.headings)
          || kept < Math.min(texts.size(), other.texts.size()) - kept;
    }

    private static boolean firstDiffers(Set<String> a, Set<String> b) {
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
      boolean staticText =
          element.role() == Role.HEADING || (element.role() == Role.TEXT && i < lastControl);
      if (inDialog[i] || rows.isInItem(element)) {
        continue;
      }
      if (staticText) {
        add(element, text, scrolls[i]);
      } else if ((element.role().takesText() || element.role() == Role.RADIO) && !text.isEmpty()) {
        fieldLabels.add(Labels.parts(text).get(0));
      }
    }
  }

  private void add(Element element, String text, boolean scrolls) {
    all.add(element, text);
    if (!scrolls) {
      fixed.add(element, text);
    } else if (yByText.put(element.label(), element.bounds().y()) != null) {
      yByText.remove(element.label());
    }
  }

  boolean isSameScreenAs(SameScreenCheck other) {
    boolean titled = !title.isEmpty() && !other.title.isEmpty();
    if (!address.equals(other.address) || (titled && !title.equals(other.title))) {
      return false;
    }
    boolean hasOtherFields =
        !fieldLabels.isEmpty()
            && !other.fieldLabels.isEmpty()
            && Collections.disjoint(fieldLabels, other.fieldLabels);
    if (hasScrolled(other)
        ? fixed.isReplacedBy(other.fixed)
        : (hasOtherFields || all.isReplacedBy(other.all))) {
      return false;
    }
    long shared = labels.stream().filter(other.labels::contains).count();
    int fewer = Math.min(labels.size(), other.labels.size());
    return titled || labels.equals(other.labels) || (shared > 0 && shared * 3 >= fewer);
  }

  /**
   * Whether the other reading is a return to this earlier screen. Stricter than {@link
   * #isSameScreenAs}, since the pages of two products look much alike.
   */
  boolean isReturnedToBy(SameScreenCheck other) {
    return isSameScreenAs(other)
        && (all.texts.containsAll(other.all.texts) || other.all.texts.containsAll(all.texts));
  }

  private boolean hasScrolled(SameScreenCheck other) {
    return yByText.entrySet().stream()
        .anyMatch(
            at -> !at.getValue().equals(other.yByText.getOrDefault(at.getKey(), at.getValue())));
  }
}

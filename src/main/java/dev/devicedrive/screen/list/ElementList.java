package dev.devicedrive.screen.list;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.rows.Columns;
import dev.devicedrive.screen.rows.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The element list as an agent reads it, whole or as changes. */
public final class ElementList {
  static final int PAGE_CHARS = 12_000;
  private static final int DEEPEST_INDENT = 8;

  /** The lines kept before the first one on screen, when those above do not all fit. */
  private static final int LINES_ABOVE = 3;

  /**
   * What to list.
   *
   * @param find keeps the elements whose label, id or value contains this, or whose role it is,
   *     with the controls of their rows, and shows long texts at length
   * @param offset how many of those lines to pass over
   * @param bounds the space to give bounds in, if they are wanted
   */
  public record Options(
      @Nullable String find, int offset, @Nullable CoordinateSpace bounds, Redactor redactor) {}

  /** {@code total} counts the lines of all pages; {@code nextOffset} is null on the last. */
  public record Page(RedactedText lines, int total, @Nullable Integer nextOffset) {
    /**
     * {@link ListLines} has masked each of the app's texts. The whole is not masked, since a secret
     * could equal a ref.
     */
    private Page(String text, int total, @Nullable Integer nextOffset) {
      this(RedactedText.alreadyRedacted(text), total, nextOffset);
    }

    public String text() {
      return lines.text();
    }
  }

  private ElementList() {}

  public static String line(View view, Element element, UnaryOperator<String> redact) {
    return new ListLines(view, redact, null, false).of(element);
  }

  public static Page full(View view, Options options) {
    String find = options.find() == null ? "" : TextMatch.normalize(options.find());
    HiddenLines hidden = new HiddenLines(view.screen());
    List<Element> elements =
        find.isEmpty()
            ? view.screen().elements().stream()
                .filter(element -> !hidden.leavesOut(element))
                .toList()
            : found(view, find, options.redactor()::apply);
    Pager pager =
        new Pager(
            elements,
            new ListLines(view, options.redactor()::apply, options.bounds(), !find.isEmpty()));
    Page page = pager.from(Math.max(0, options.offset()));
    if (options.offset() > 0) {
      return page;
    }
    Page first = page.nextOffset() == null ? page : pager.aroundScreen(page);
    return hidden
        .notice()
        .filter(notice -> find.isEmpty())
        .map(
            notice ->
                new Page(
                    (notice + "\n" + first.text()).stripTrailing(),
                    first.total(),
                    first.nextOffset()))
        .orElse(first);
  }

  /**
   * The lines that changed between two views. Empty where the whole list serves better: on another
   * screen, after rows were reordered, or when the changes are too long.
   */
  public static Optional<Page> changes(View before, View after, Options options) {
    HiddenLines wasHidden = new HiddenLines(before.screen());
    HiddenLines hidden = new HiddenLines(after.screen());
    if (!before.isSameScreenAs(after)
        || wasHidden.notice().isPresent() != hidden.notice().isPresent()) {
      return Optional.empty();
    }
    ListLines was = new ListLines(before, options.redactor()::apply, options.bounds(), false);
    ListLines now = new ListLines(after, options.redactor()::apply, options.bounds(), false);
    Map<Integer, Element> gone = new HashMap<>();
    before.screen().elements().forEach(element -> gone.put(before.number(element), element));
    List<String> lines = new ArrayList<>();
    int previous = -1;
    for (Element element : after.screen().elements()) {
      Element old = gone.remove(after.number(element));
      if (hidden.leavesOut(element) && (old == null || wasHidden.leavesOut(old))) {
        continue;
      }
      if (old == null) {
        lines.add("+ " + now.of(element));
      } else if (old.index() < previous) {
        // Changes cannot say that rows were sorted.
        return Optional.empty();
      } else {
        previous = old.index();
        if (differs(old, element, options) && !was.of(old).equals(now.of(element))) {
          lines.add("~ " + now.of(element));
        }
      }
    }
    lines.addAll(
        0,
        before.screen().elements().stream()
            .filter(
                element ->
                    gone.containsKey(before.number(element)) && !wasHidden.leavesOut(element))
            .map(element -> "- " + was.of(element))
            .toList());
    String text = String.join("\n", lines);
    return text.isEmpty() || isShorterThanList(text, after, now)
        ? Optional.of(new Page(text, lines.size(), null))
        : Optional.empty();
  }

  private static boolean differs(Element a, Element b, Options options) {
    return options.bounds() != null
        || a.role() != b.role()
        || !a.states().equals(b.states())
        || !a.value().equals(b.value())
        || !a.label().equals(b.label());
  }

  private static boolean isShorterThanList(String text, View view, ListLines lines) {
    int length = -1;
    for (Element element : view.screen().elements()) {
      length += lines.of(element).length() + 1;
      if (length > text.length()) {
        return text.length() <= PAGE_CHARS;
      }
    }
    return false;
  }

  private static List<Element> found(View view, String find, UnaryOperator<String> redact) {
    List<Element> elements = view.screen().elements();
    boolean[] hit = new boolean[elements.size()];
    for (Element element : elements) {
      String text = element.label() + "\0" + element.id() + "\0" + element.shownValue();
      hit[element.index()] =
          TextMatch.normalize(redact.apply(text)).contains(find)
              || element.role().name().equalsIgnoreCase(find);
    }
    Rows rows = Rows.of(view.screen());
    return elements.stream()
        .filter(
            element ->
                hit[element.index()]
                    || (element.role().isControl()
                        && (rows.hasDuplicate(element) || element.label().isEmpty())
                        && Columns.of(view.screen()).neighbours(element).stream()
                            .anyMatch(neighbour -> hit[neighbour.index()])))
        .toList();
  }

  /** Cuts a run of elements into pages. */
  private static final class Pager {
    private final List<Element> elements;
    private final ListLines lines;
    private final Map<Integer, Integer> depths = new HashMap<>();

    Pager(List<Element> elements, ListLines lines) {
      this.elements = elements;
      this.lines = lines;
      for (Element element : elements) {
        depths.put(element.index(), depths.getOrDefault(element.parent(), -1) + 1);
      }
    }

    Page from(int offset) {
      StringBuilder text = new StringBuilder();
      int end = fill(text, offset, elements.size());
      return finish(text, end);
    }

    /**
     * A first page that skips most off-screen lines, to make room for the lines that are on the
     * screen.
     */
    Page aroundScreen(Page plain) {
      int cut = plain.nextOffset() == null ? elements.size() : plain.nextOffset();
      int from = 0;
      while (from < elements.size() && !elements.get(from).is(State.OFFSCREEN)) {
        from++;
      }
      if (from >= cut
          || elements.subList(cut, elements.size()).stream().allMatch(e -> e.is(State.OFFSCREEN))) {
        return plain;
      }
      StringBuilder text = new StringBuilder();
      int at = 0;
      while (at < elements.size() && text.length() < PAGE_CHARS) {
        int shown = runEnd(at, false);
        int stop = fill(text, at, shown);
        if (stop < shown) {
          return finish(text, stop);
        }
        at = passOver(text, shown, runEnd(shown, true));
      }
      return at < elements.size() ? finish(text, at) : withNext(text, from);
    }

    private int runEnd(int from, boolean offscreen) {
      int end = from;
      while (end < elements.size() && elements.get(end).is(State.OFFSCREEN) == offscreen) {
        end++;
      }
      return end;
    }

    /** Lists both ends of an off-screen run, and a notice for its middle. */
    private int passOver(StringBuilder text, int from, int to) {
      if (to - from <= 3 * LINES_ABOVE) {
        return fill(text, from, to);
      }
      int start = fill(text, from, from + LINES_ABOVE);
      int end = to - LINES_ABOVE;
      text.append("… %d offscreen lines: use offset %d, or find\n".formatted(end - start, start));
      return fill(text, end, to);
    }

    private int fill(StringBuilder text, int from, int to) {
      int at = from;
      for (; at < to && text.length() < PAGE_CHARS; at++) {
        Element element = elements.get(at);
        int depth = Math.min(DEEPEST_INDENT, depths.getOrDefault(element.index(), 0));
        text.append("  ".repeat(depth)).append(lines.of(element)).append('\n');
      }
      return at;
    }

    private Page finish(StringBuilder text, int end) {
      if (end >= elements.size()) {
        return new Page(text.toString().stripTrailing(), elements.size(), null);
      }
      text.append("… %d more lines: use offset %d, or find".formatted(elements.size() - end, end));
      return new Page(text.toString(), elements.size(), end);
    }

    private Page withNext(StringBuilder text, int firstOffscreen) {
      return new Page(text.toString().stripTrailing(), elements.size(), firstOffscreen);
    }
  }
}

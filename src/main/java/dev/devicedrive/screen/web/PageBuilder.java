package dev.devicedrive.screen.web;

import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers a page's elements, in reading order, into a screen. */
final class PageBuilder {
  private static final Pattern ORIGIN = Pattern.compile("(https?://)(?:[^/?#]*@)?([^/?#]+)");

  /** What a line of the list says. */
  record Line(Role role, String label, String id, String value, Set<State> states) {
    static Line of(Role role, String label) {
      return new Line(role, label, "", "", Set.of());
    }
  }

  private final List<Element> elements = new ArrayList<>();
  private final List<WebPageSource.@Nullable Entry> entries = new ArrayList<>();
  private final Map<String, List<ScreenSource.IdNode>> ids = new HashMap<>();
  private WebPageSource.Layout layout = WebPageSource.Layout.UNKNOWN;
  private final SourceNode outside = new SourceNode(null, "browser");

  /** Adds an element and returns its index. A parent that is not yet listed counts as none. */
  int add(int parent, Line line, Rect bounds, Point touch, WebPageSource.@Nullable Entry entry) {
    int index = elements.size();
    boolean masked = line.role() == Role.PASSWORD && !line.value().isEmpty();
    elements.add(
        new Element(
            index,
            parent >= 0 && parent < index ? parent : -1,
            line.role(),
            line.label(),
            line.id(),
            masked ? Redactor.MASK : line.value(),
            line.states(),
            bounds,
            touch,
            entry == null ? new SourceNode(outside, "notice") : entry.node().place()));
    entries.add(entry);
    return index;
  }

  /** Adds an element that has no layout. */
  int add(int parent, Line line, WebPageSource.@Nullable Entry entry) {
    return add(parent, line, Rect.NONE, new Point(0, 0), entry);
  }

  void addId(String id, ScreenSource.IdNode node) {
    ids.computeIfAbsent(id, unused -> new ArrayList<>()).add(node);
  }

  void setLayout(WebPageSource.Layout layout) {
    this.layout = layout;
  }

  Screen build(Rect viewport, String url, String title, boolean busy, Supplier<String> html) {
    Matcher origin = ORIGIN.matcher(url);
    return new Screen(
        Platform.WEB,
        viewport,
        List.copyOf(elements),
        origin.lookingAt() ? origin.group(1) + origin.group(2) : "",
        url,
        title,
        busy,
        new WebPageSource(elements, entries, layout, ids, html));
  }
}

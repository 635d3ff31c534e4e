package dev.devicedrive.screen.web;

import dev.devicedrive.core.Lazy;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.Selector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a web page's screen was read from. Its HTML is fetched when it is first stored. */
public final class WebPageSource implements ScreenSource {
  /**
   * The DOM behind one listed element.
   *
   * @param shared whether it is text that shares its node with other elements
   */
  record Entry(
      DomNode node,
      DomNode target,
      boolean shared,
      boolean clickable,
      boolean opensTab,
      Aim aim,
      String placeholder) {}

  /**
   * What is known of the page as a whole.
   *
   * @param scrollPosition the offsets of everything that scrolls
   * @param backdrop a point of the empty layer behind a pop-up
   * @param incomplete why not all of the page was read
   */
  record Layout(String scrollPosition, Optional<Point> backdrop, Optional<String> incomplete) {
    static final Layout UNKNOWN = new Layout("", Optional.empty(), Optional.empty());

    static Layout lacking(String why) {
      return new Layout("", Optional.empty(), Optional.of(why));
    }
  }

  private final List<Element> elements;
  private final List<@Nullable Entry> entries;
  private final Lazy<String> html;
  private final Layout layout;
  private final Map<String, List<IdNode>> ids;

  /**
   * {@code entries} is indexed like the screen's elements. It has null for a notice that this
   * server added.
   */
  WebPageSource(
      List<Element> elements,
      List<@Nullable Entry> entries,
      Layout layout,
      Map<String, List<IdNode>> ids,
      Supplier<String> html) {
    this.ids = ids;
    this.elements = elements;
    this.layout = layout;
    this.entries = entries;
    this.html = new Lazy<>(html);
  }

  /** How to operate the element; empty for one that is not in the page's DOM. */
  public static Optional<ElementHandle> handle(Screen screen, Element element) {
    return screen.source() instanceof WebPageSource page
        ? page.entry(element)
            .map(
                it ->
                    new ElementHandle(
                        it.node().address(), it.target().address(), it.clickable(), it.opensTab()))
        : Optional.empty();
  }

  /** What is known about touching the element. */
  public static Aim aim(Screen screen, Element element) {
    return screen.source() instanceof WebPageSource page
        ? page.entry(element).map(Entry::aim).orElse(Aim.UNKNOWN)
        : Aim.UNKNOWN;
  }

  /** A point of the empty layer behind a pop-up, where a tap closes it. */
  public static Optional<Point> backdrop(Screen screen) {
    return screen.source() instanceof WebPageSource page
        ? page.layout.backdrop()
        : Optional.empty();
  }

  @Override
  public Optional<Cover> coverOf(Element element) {
    return entry(element)
        .map(Entry::aim)
        .filter(aim -> !aim.coverKind().isEmpty())
        .map(
            aim ->
                new Cover(
                    Optional.of(aim.cover()).filter(index -> index >= 0).map(elements::get),
                    aim.coverKind()));
  }

  @Override
  public Optional<String> incomplete() {
    return layout.incomplete();
  }

  @Override
  public String placeholder(Element field) {
    return entry(field).map(Entry::placeholder).orElse("");
  }

  @Override
  public List<IdNode> nodesWithId(String id) {
    return ids.getOrDefault(id, List.of());
  }

  @Override
  public String scrollPosition() {
    return layout.scrollPosition();
  }

  @Override
  public List<Selector> selectors(Element element) {
    return entry(element)
        .filter(entry -> !entry.shared())
        .map(entry -> entry.target().address())
        .filter(ElementAddress::isPlain)
        .map(address -> List.of(new Selector("css selector", address.documents().get(0).get(0))))
        .orElse(List.of());
  }

  @Override
  public String stored(UnaryOperator<String> redact) {
    return StoredHtml.stripped(html.get(), redact);
  }

  @Override
  public Optional<String> storedInFull(UnaryOperator<String> redact) {
    return Optional.of(StoredHtml.whole(html.get(), redact));
  }

  private Optional<Entry> entry(Element element) {
    return element.index() < entries.size()
        ? Optional.ofNullable(entries.get(element.index()))
        : Optional.empty();
  }
}

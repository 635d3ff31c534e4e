package dev.devicedrive.screen.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.web.PageBuilder.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The result of the page script. A page can tamper with it, so every field is checked and bounded,
 * and none can inject CSS syntax into a selector.
 */
public final class PageScriptResult {
  private static final int MOST_ITEMS = 25_000;
  private static final int MOST_PLACES = 200_000;
  private static final int MOST_CHARS = 20_000;
  private static final int MOST_PIXELS = 100_000_000;
  private static final Map<String, Role> ROLES = byName(Role.values());
  private static final Map<String, State> STATES = byName(State.values());
  private static final Map<String, DomNode.Edge> EDGES = byName(DomNode.Edge.values());
  private static final Pattern WEB = Pattern.compile("(?i)https?://");
  private static final Pattern BLANK =
      Pattern.compile("about:blank([?#].*)?|data:,|chrome://new-?tab[a-z-]*/");

  private final JsonNode result;

  /** {@code value} is the script's answer: JSON in a string. */
  public PageScriptResult(JsonNode value) {
    result = Json.text(value).flatMap(Json::parse).orElse(value);
    if (!result.path("url").isString() || !result.path("viewport").isArray()) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The page could not be read: the browser's answer was not a reading of it.",
          "Call screen again. If it persists, the page interferes with scripts.");
    }
  }

  /** Whether this is an http or https address. */
  public static boolean isWeb(String url) {
    return WEB.matcher(url).lookingAt();
  }

  /** Whether this is the empty page with which a browser or a tab starts. */
  public static boolean isBlank(String url) {
    return BLANK.matcher(url).matches();
  }

  /** Whether the browser is Chrome or built on it. */
  public boolean isFromChromium() {
    return flag(result, "chromium");
  }

  /** Whether another tab has come in front of this page. */
  public boolean inBackground() {
    return flag(result, "hidden");
  }

  /**
   * The page as a screen.
   *
   * @param html fetches the page's source, if the screen is ever stored
   */
  public Screen screen(boolean httpOnly, Supplier<String> html) {
    JsonNode size = result.path("viewport");
    Rect viewport =
        new Rect(0, 0, Math.max(1, number(size.path(0))), Math.max(1, number(size.path(1))));
    String url = text(result.path("url"));
    if (url.startsWith("chrome-error:")) {
      String attempted = text(result.path("failed"));
      return BrowserScreens.failedToLoad(
          viewport, isWeb(attempted) ? attempted : "", text(result.path("reason")));
    }
    if (httpOnly && !isWeb(url) && !isBlank(url)) {
      return BrowserScreens.unread(viewport, url);
    }
    PageBuilder page = new PageBuilder();
    List<DomNode> nodes = nodes();
    JsonNode items = result.path("items");
    int count = Math.min(items.size(), MOST_ITEMS);
    for (int i = 0; i < count; i++) {
      add(page, items.path(i), nodes, AimJson.parse(items.path(i), count));
    }
    addIds(page, nodes);
    boolean cut = flag(result, "cut") || items.size() > MOST_ITEMS;
    Optional<String> incomplete =
        cut
            ? Optional.of("the page is too large to be read whole")
            : Optional.of("the page is still loading").filter(why -> flag(result, "loading"));
    page.setLayout(
        new WebPageSource.Layout(
            text(result.path("scrolled")), AimJson.point(result.path("backdrop")), incomplete));
    if (cut) {
      page.add(-1, Line.of(Role.TEXT, "The page is too large or deep; the rest is unread."), null);
    }
    return page.build(
        viewport,
        isBlank(url) ? "about:blank" : url,
        text(result.path("title")),
        flag(result, "busy"),
        html);
  }

  private void addIds(PageBuilder page, List<DomNode> nodes) {
    for (JsonNode entry : result.path("ids")) {
      DomNode node = at(nodes, entry.path("place"));
      if (node != null) {
        page.addId(
            text(entry.path("id")),
            new ScreenSource.IdNode(
                node.place(),
                text(entry.path("text")),
                flag(entry, "hasArea"),
                flag(entry, "offscreen")));
      }
    }
  }

  private List<DomNode> nodes() {
    JsonNode places = result.path("places");
    List<DomNode> nodes = new ArrayList<>();
    for (int i = 0; i < Math.min(places.size(), MOST_PLACES); i++) {
      JsonNode place = places.path(i);
      DomNode parent = at(nodes, place.path("parent"));
      // The script stops well short of this depth, unless the page has tampered with it.
      SourceNode above =
          parent == null || parent.place().depth() >= Limits.SOURCE_DEPTH ? null : parent.place();
      JsonNode anchor = place.path("anchor");
      nodes.add(
          new DomNode(
              new SourceNode(above, text(place.path("tag"))),
              at(nodes, place.path("owner")),
              EDGES.getOrDefault(text(place.path("edge")), DomNode.Edge.NONE),
              Math.max(1, number(place.path("position"))),
              anchor.isArray() ? DomNode.anchor(text(anchor.path(0)), text(anchor.path(1))) : ""));
    }
    return nodes;
  }

  private static void add(PageBuilder page, JsonNode item, List<DomNode> nodes, Aim aim) {
    DomNode node = at(nodes, item.path("place"));
    DomNode target = at(nodes, item.path("target"));
    JsonNode box = item.path("box");
    JsonNode touch = item.path("touch");
    page.add(
        item.path("parent").isInt() ? number(item.path("parent")) : -1,
        new Line(
            ROLES.getOrDefault(text(item.path("role")), Role.TEXT),
            text(item.path("label")),
            Texts.shorten(text(item.path("id")), 100),
            text(item.path("value")),
            states(item.path("states"))),
        new Rect(
            number(box.path(0)), number(box.path(1)), number(box.path(2)), number(box.path(3))),
        new Point(number(touch.path(0)), number(touch.path(1))),
        node == null
            ? null
            : new WebPageSource.Entry(
                node,
                target == null ? node : target,
                flag(item, "shared"),
                flag(item, "clickable"),
                flag(item, "opensTab"),
                aim,
                text(item.path("placeholder"))));
  }

  private static Set<State> states(JsonNode names) {
    Set<State> states = EnumSet.noneOf(State.class);
    for (JsonNode name : names) {
      State state = STATES.get(text(name));
      if (state != null) {
        states.add(state);
      }
    }
    return Collections.unmodifiableSet(states);
  }

  private static @Nullable DomNode at(List<DomNode> nodes, JsonNode index) {
    return index.isInt() && index.intValue() >= 0 && index.intValue() < nodes.size()
        ? nodes.get(index.intValue())
        : null;
  }

  static String text(JsonNode node) {
    return node.isString() ? Texts.shorten(node.asString(), MOST_CHARS) : "";
  }

  static int number(JsonNode node) {
    return node.isInt() ? Math.max(-MOST_PIXELS, Math.min(MOST_PIXELS, node.intValue())) : 0;
  }

  static boolean flag(JsonNode node, String name) {
    return node.path(name).isBoolean() && node.path(name).booleanValue();
  }

  private static <E extends Enum<E>> Map<String, E> byName(E[] constants) {
    return Arrays.stream(constants).collect(Collectors.toMap(Spelling::snake, it -> it));
  }
}

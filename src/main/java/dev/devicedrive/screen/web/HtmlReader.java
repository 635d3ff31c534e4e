package dev.devicedrive.screen.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.ScreenSource;
import dev.devicedrive.screen.SourceNode;
import dev.devicedrive.screen.web.PageBuilder.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads a page from its HTML alone, for servers that refuse scripts. It knows no layout, no style
 * sheet and nothing that was typed or ticked since the page loaded.
 */
public final class HtmlReader {
  private final PageBuilder page = new PageBuilder();
  private final Map<String, Integer> anchorCounts = new HashMap<>();
  private final Map<String, Element> byId = new HashMap<>();
  private final IdentityHashMap<Element, Element> fieldOfLabel = new IdentityHashMap<>();
  private final IdentityHashMap<Element, String> labelOfField = new IdentityHashMap<>();

  /** The sentence being gathered, and the links in it, which are listed after it. */
  private final StringBuilder sentence = new StringBuilder();

  private final List<Runnable> links = new ArrayList<>();
  private boolean sentenceHasWord;

  /**
   * Where the walk stands.
   *
   * @param muted whether text here already went into a label
   */
  private record Context(int parent, DomNode block, boolean muted) {}

  private HtmlReader(Document document) {
    for (Element element : document.getAllElements()) {
      byId.putIfAbsent(element.id(), element);
      DomNode.ANCHORS.stream()
          .filter(element::hasAttr)
          .forEach(name -> anchorCounts.merge(anchorKey(element, name), 1, Integer::sum));
    }
    for (Element label : document.getElementsByTag("label")) {
      Element field =
          label.attr("for").isEmpty()
              ? label.selectFirst("input, select, textarea")
              : byId.get(label.attr("for"));
      if (field != null && HtmlSemantics.isField(field) && !HtmlSemantics.isHidden(field)) {
        fieldOfLabel.put(label, field);
        labelOfField.merge(
            field,
            HtmlSemantics.first(words(label), label.attr("title")),
            (a, b) -> HtmlSemantics.first(a, b));
      }
    }
  }

  /** The viewport is the caller's to know; bounds are all empty. */
  public static Screen read(String html, String url, Rect viewport) {
    if (html.length() > Limits.SOURCE_CHARS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The page's source has over " + Limits.SOURCE_CHARS + " characters.",
          "Open a smaller page.");
    }
    Document document = Jsoup.parse(html);
    HtmlReader reader = new HtmlReader(document);
    Element root = document.child(0);
    DomNode top = new DomNode(new SourceNode(null, "html"), null, DomNode.Edge.DOCUMENT, 1, "");
    Context context = new Context(-1, top, false);
    reader.walkChildren(root, top, context);
    reader.endSentence(context);
    return reader.page.build(viewport, url, document.title(), false, () -> html);
  }

  private void walkChildren(Element element, DomNode node, Context context) {
    int position = 0;
    for (org.jsoup.nodes.Node child : element.childNodes()) {
      if (child instanceof TextNode text && !context.muted()) {
        sentence.append(text.getWholeText());
        sentenceHasWord |= hasWord(text.getWholeText());
      } else if (child instanceof Element inner) {
        position++;
        if (!HtmlSemantics.isHidden(inner) && node.place().depth() < Limits.SOURCE_DEPTH) {
          SourceNode place = new SourceNode(node.place(), inner.normalName());
          for (String id :
              Stream.of(inner.id(), inner.attr("data-testid"))
                  .filter(name -> !name.isEmpty())
                  .distinct()
                  .toList()) {
            String own = inner.isBlock() ? inner.ownText() : HtmlSemantics.line(words(inner));
            page.addId(id, new ScreenSource.IdNode(place, own, !own.isEmpty(), false));
          }
          walk(
              inner, new DomNode(place, node, DomNode.Edge.NONE, position, anchor(inner)), context);
        }
      }
    }
  }

  private void walk(Element element, DomNode node, Context context) {
    Role role = HtmlSemantics.role(element);
    if (role == Role.LINK && !context.muted()) {
      sentence.append(words(element));
      links.add(() -> add(element, Role.LINK, node, context));
    } else if (role != null && (role.isControl() || !context.muted())) {
      endSentence(context);
      add(element, role, node, context);
    } else if (element.isBlock() && !element.nameIs("td") && !element.nameIs("th")) {
      endSentence(context);
      Context inside = new Context(context.parent(), node, context.muted());
      walkChildren(element, node, inside);
      endSentence(inside);
    } else {
      boolean muted = context.muted() || fieldOfLabel.containsKey(element);
      sentence.append(element.isBlock() || element.nameIs("br") ? " " : "");
      walkChildren(element, node, new Context(context.parent(), context.block(), muted));
    }
  }

  private void add(Element element, Role role, DomNode node, Context context) {
    boolean container = role == Role.DIALOG;
    boolean leaf = role.takesText() || role == Role.WEBVIEW || HtmlSemantics.isField(element);
    String label = label(element, role, container || leaf ? "" : words(element));
    Line line =
        new Line(
            role,
            label,
            label.isEmpty() ? HtmlSemantics.id(element) : "",
            HtmlSemantics.value(element, role),
            HtmlSemantics.states(element));
    boolean opensTab = element.attr("target").equals("_blank");
    int index =
        page.add(
            context.parent(),
            line,
            new WebPageSource.Entry(
                node,
                node,
                false,
                true,
                opensTab,
                Aim.UNKNOWN,
                labelOfField.containsKey(element)
                    ? ""
                    : HtmlSemantics.line(element.attr("placeholder"))));
    if (!leaf) {
      Context inside = new Context(index, node, !container);
      walkChildren(element, node, inside);
      endSentence(inside);
    }
  }

  private String label(Element element, Role role, String content) {
    String referred =
        Stream.of(element.attr("aria-labelledby").split("\\s+"))
            .filter(id -> !id.isEmpty())
            .map(id -> words(byId.get(id)))
            .collect(Collectors.joining(" "));
    return HtmlSemantics.first(
        referred,
        element.attr("aria-label"),
        labelOfField.getOrDefault(element, ""),
        hasWord(content) ? content : "",
        HtmlSemantics.fallbackName(element, role),
        content);
  }

  private void endSentence(Context context) {
    String text = HtmlSemantics.line(sentence.toString());
    if (sentenceHasWord) {
      DomNode block = context.block();
      page.add(
          context.parent(),
          Line.of(Role.TEXT, text),
          new WebPageSource.Entry(block, block, true, true, false, Aim.UNKNOWN, ""));
    }
    List<Runnable> pending = List.copyOf(links);
    sentence.setLength(0);
    links.clear();
    sentenceHasWord = false;
    pending.forEach(Runnable::run);
  }

  /** The text of an element, without fields, and without the bare signs that links use as icons. */
  private static String words(@Nullable Element element) {
    StringBuilder words = new StringBuilder();
    if (element != null) {
      gather(element, words, 0);
    }
    return words.toString();
  }

  private static void gather(Element element, StringBuilder words, int depth) {
    for (org.jsoup.nodes.Node child : element.childNodes()) {
      if (child instanceof TextNode text) {
        words.append(text.getWholeText());
      } else if (child instanceof Element inner
          && depth < Limits.SOURCE_DEPTH
          && !HtmlSemantics.isHidden(inner)
          && !HtmlSemantics.isField(inner)
          && !(inner.nameIs("a") && !hasWord(inner.text()))) {
        String gap = inner.isBlock() || inner.nameIs("br") ? " " : "";
        gather(inner, words.append(gap), depth + 1);
        words.append(gap);
      }
    }
  }

  private String anchor(Element element) {
    return DomNode.ANCHORS.stream()
        .filter(element::hasAttr)
        .filter(name -> anchorCounts.getOrDefault(anchorKey(element, name), 0) == 1)
        .map(name -> DomNode.anchor(name, element.attr(name)))
        .findFirst()
        .orElse("");
  }

  private static String anchorKey(Element element, String name) {
    return name + "=" + element.attr(name).toLowerCase(Locale.ROOT);
  }

  private static boolean hasWord(String text) {
    return text.codePoints().anyMatch(Character::isLetterOrDigit);
  }
}

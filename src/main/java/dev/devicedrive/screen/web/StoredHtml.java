package dev.devicedrive.screen.web;

import dev.devicedrive.core.Redactor;
import java.util.function.UnaryOperator;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * A page's HTML made fit to keep. Secrets are hidden in its text, so that its markup stays whole.
 */
final class StoredHtml {
  private StoredHtml() {}

  static String whole(String html, UnaryOperator<String> redact) {
    return written(Jsoup.parse(html), redact);
  }

  /** Without scripts, styles and inline images. */
  static String stripped(String html, UnaryOperator<String> redact) {
    Document page = Jsoup.parse(html);
    page.select("script, style, noscript, link[rel=stylesheet]").remove();
    page.select("svg").forEach(Element::empty);
    for (Element element : page.getAllElements()) {
      for (Attribute attribute : element.attributes().asList()) {
        if (isBulk(attribute)) {
          element.removeAttr(attribute.getKey());
        }
      }
    }
    return written(page, redact);
  }

  private static boolean isBulk(Attribute attribute) {
    String name = attribute.getKey();
    return name.equals("style")
        || name.startsWith("on")
        || (!name.equals("value") && attribute.getValue().stripLeading().startsWith("data:"));
  }

  private static String written(Document page, UnaryOperator<String> redact) {
    for (Element field : page.select("input[type=password][value]")) {
      field.attr("value", field.attr("value").isEmpty() ? "" : Redactor.MASK);
    }
    page.forEachNode(
        node -> {
          if (node instanceof TextNode text) {
            text.text(redact.apply(text.getWholeText()));
          } else if (node instanceof DataNode data) {
            data.setWholeData(redact.apply(data.getWholeData()));
          } else if (node instanceof Comment comment) {
            comment.setData(redact.apply(comment.getData()));
          } else if (node instanceof Element element && element.attributesSize() > 0) {
            element.attributes().forEach(it -> it.setValue(redact.apply(it.getValue())));
          }
        });
    page.outputSettings().prettyPrint(false);
    return page.outerHtml();
  }
}

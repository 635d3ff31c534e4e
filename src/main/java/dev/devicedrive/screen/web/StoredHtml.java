package dev.devicedrive.screen.web;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.core.redact.UrlTokens;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/**
 * A page's HTML made fit to keep or show. What a person cannot see and may hold a token is left out
 * or masked, and secrets are hidden in the text, so that the markup stays whole.
 */
public final class StoredHtml {
  /** A name and its value in JSON, as in the attribute from which a framework starts its page. */
  private static final Pattern JSON_FIELD =
      Pattern.compile("\"([\\w.-]++)\"\\s*+:\\s*+\"((?:[^\"\\\\]|\\\\.)++)\"");

  /** Attributes that hold code or a page of their own, or that let code run. */
  private static final Pattern CODE = Pattern.compile("on.*|srcdoc|nonce");

  private StoredHtml() {}

  /** With its styles and images, and its scripts emptied. */
  public static String whole(String html, UnaryOperator<String> redact) {
    return written(Jsoup.parse(html), redact);
  }

  /** As {@link #whole}, for a part of a page. */
  public static String part(String html, UnaryOperator<String> redact) {
    Document part = new Document("");
    part.appendChildren(Parser.parseFragment(html, new Element("template"), ""));
    return written(part, redact);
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
    page.select("script").forEach(Element::empty);
    page.forEachNode(
        node -> {
          if (node instanceof TextNode text) {
            text.text(redact.apply(maskUrls(text.getWholeText())));
          } else if (node instanceof DataNode data) {
            data.setWholeData(redact.apply(maskUrls(data.getWholeData())));
          } else if (node instanceof Comment comment) {
            comment.setData("");
          } else if (node instanceof Element element && element.attributesSize() > 0) {
            element.attributes().forEach(it -> it.setValue(safe(element, it, redact)));
          }
        });
    page.outputSettings().prettyPrint(false);
    return page.outerHtml();
  }

  private static String safe(Element element, Attribute attribute, UnaryOperator<String> redact) {
    String name = attribute.getKey();
    String value = attribute.getValue();
    if (value.isEmpty() || name.equals("type")) {
      return value;
    }
    if (holdsSecret(element, name) || value.stripLeading().startsWith("javascript:")) {
      return Redactor.MASK;
    }
    return redact.apply(
        JSON_FIELD
            .matcher(maskUrls(value))
            .replaceAll(
                field ->
                    CredentialNames.isCredential(field.group(1))
                        ? "\"$1\":\"" + Redactor.MASK + "\""
                        : "$0"));
  }

  private static boolean holdsSecret(Element element, String attribute) {
    boolean named =
        (attribute.equals("value") || attribute.equals("content"))
            && Stream.of("name", "id").map(element::attr).anyMatch(CredentialNames::isCredential);
    return switch (attribute) {
      case "value" ->
          element.is("input[type=password], input[type=hidden], input[hidden]")
              || (named && takesText(element));
      case "content" -> named;
      default -> CODE.matcher(attribute).matches() || CredentialNames.isCredential(attribute);
    };
  }

  private static boolean takesText(Element field) {
    return field.is("input:not([type=submit], [type=button], [type=checkbox], [type=radio])");
  }

  private static String maskUrls(String text) {
    boolean mayHoldOne = text.contains("/") || text.contains("=") || text.contains("eyJ");
    return mayHoldOne && !text.startsWith("data:") ? UrlTokens.maskOfPage(text) : text;
  }
}

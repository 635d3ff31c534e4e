package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.PlacedControl;
import java.util.stream.Collectors;

/** The HTML of a web view, which holds only texts and buttons. */
public final class WebPage {
  private WebPage() {}

  public static String of(PlacedControl webView) {
    return webView.children().stream()
        .map(WebPage::element)
        .collect(Collectors.joining("\n", "<html><body>\n", "\n</body></html>"));
  }

  private static String element(PlacedControl widget) {
    String tag = widget.isTouchable() ? "button" : "p";
    return "<%s id=\"%s\">%s</%s>"
        .formatted(tag, widget.id(), MarkupEscapes.escape(widget.label()), tag);
  }
}

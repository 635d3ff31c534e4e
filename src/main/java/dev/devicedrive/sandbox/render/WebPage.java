package dev.devicedrive.sandbox.render;

import dev.devicedrive.sandbox.app.Widget;
import java.util.stream.Collectors;

/** The HTML of a web view, which holds only texts and buttons. */
public final class WebPage {
  private WebPage() {}

  public static String of(Widget webView) {
    return webView.children().stream()
        .map(WebPage::element)
        .collect(Collectors.joining("\n", "<html><body>\n", "\n</body></html>"));
  }

  private static String element(Widget widget) {
    String tag = widget.isTouchable() ? "button" : "p";
    return "<%s id=\"%s\">%s</%s>".formatted(tag, widget.id(), Markup.escape(widget.label()), tag);
  }
}

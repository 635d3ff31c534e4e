package dev.devicedrive.screen.web;

import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.web.PageBuilder.Line;
import java.util.Optional;
import java.util.Set;
import org.jsoup.nodes.Entities;

/** Screens for what a browser shows in place of a page. */
public final class BrowserScreens {
  /** The label of a JavaScript dialog's accepting button. */
  public static final String OK = "OK";

  /** The label of a JavaScript dialog's field. Saved tests hold it. */
  public static final String PROMPT_FIELD = "Answer, if it asks for one";

  private static final String FAILED_LOAD = "the page failed to load";

  private BrowserScreens() {}

  /**
   * A JavaScript dialog. WebDriver does not say which kind is open, and the one way to find out
   * would overwrite a prompt's default answer, so each has a field and both buttons.
   *
   * @param answer what has been typed into it
   */
  public static Screen dialog(Rect viewport, String url, String text, String answer) {
    PageBuilder page = new PageBuilder();
    int dialog = page.add(-1, Line.of(Role.DIALOG, ""), null);
    if (!text.isBlank()) {
      page.add(dialog, Line.of(Role.TEXT, text.strip()), null);
    }
    page.add(
        dialog, new Line(Role.TEXTFIELD, PROMPT_FIELD, "", answer, Set.of(State.FOCUSED)), null);
    page.add(dialog, Line.of(Role.BUTTON, OK), null);
    page.add(dialog, Line.of(Role.BUTTON, "Cancel"), null);
    return page.build(viewport, url, "", false, () -> html("dialog", text));
  }

  /** The browser's own page for an address that did not load. */
  static Screen failedToLoad(Rect viewport, String url, String reason) {
    String text = "The page failed to load" + (reason.isEmpty() ? "" : ": " + reason);
    return of(viewport, url, text, FAILED_LOAD);
  }

  public static boolean isFailedLoad(Screen screen) {
    return screen.source().incomplete().equals(Optional.of(FAILED_LOAD));
  }

  /** Stands in for a page that is not http or https. */
  public static Screen unread(Rect viewport, String url) {
    String scheme = Texts.shorten(url.split(":", 2)[0], 20);
    return of(
        viewport,
        scheme + ":",
        "This " + scheme + ": page is not read; only http and https are. Use back or openUrl.",
        "this page is not read");
  }

  private static Screen of(Rect viewport, String url, String text, String whyUnread) {
    PageBuilder page = new PageBuilder();
    page.setLayout(WebPageSource.Layout.lacking(whyUnread));
    page.add(-1, Line.of(Role.TEXT, text), null);
    return page.build(viewport, url, "", false, () -> html("p", text));
  }

  private static String html(String tag, String text) {
    return "<" + tag + ">" + Entities.escape(text) + "</" + tag + ">";
  }
}

package dev.devicedrive.device.webdriver.web;

import static dev.devicedrive.device.webdriver.web.WebActionsTest.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.web.Outline;
import dev.devicedrive.step.Key;
import dev.devicedrive.testing.StaticSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What lies around a page: dialogs, tabs, error pages and the emulated device. */
@Tag("backends")
class BrowserWindowsTest {
  @RegisterExtension static final Browser browser = new Browser();

  @Test
  void aDialogIsAScreenWhoseButtonsAnswerIt() {
    browser.open("<button onclick=\"document.title = confirm('Delete it?')\">Ask</button>");
    browser.tap("Ask");
    assertThat(browser.lines())
        .startsWith("dialog", "  text 'Delete it?'")
        .endsWith("  button 'OK'", "  button 'Cancel'");
    assertThat(failureOf(() -> browser.surface.type(browser.surface.read(), null, "x", false)))
        .hasMessage("This dialog asks for no text.");
    browser.tap("Cancel");
    browser.awaitTitle("false");
    browser.tap("Ask");
    browser.tap("OK");
    browser.awaitTitle("true");
  }

  @Test
  void aPromptKeepsItsDefaultUnlessSomethingIsTyped() {
    browser.pages.put(
        "/ask", "<button onclick=\"top.document.title = prompt('Name?', 'Ada')\">Ask</button>");
    browser.open("<iframe src=/ask></iframe>");
    browser.tap("Ask");
    browser.tap("OK");
    browser.awaitTitle("Ada");
    browser.tap("Ask");
    browser.surface.type(browser.surface.read(), null, "Grace", false);
    assertThat(browser.lines()).anyMatch(line -> line.contains("value='Grace'"));
    browser.surface.answerAlert(true);
    browser.awaitTitle("Grace");
  }

  @Test
  void aLinkIsFollowedIntoItsTabAndBackReturnsToTheOpener() {
    browser.pages.put("/help", Browser.HEAD + "<title>Help</title><a href=/more>More</a>");
    browser.pages.put("/more", "<title>More</title>");
    browser.open("<title>Home</title><a href=/help target=_blank>Help</a>");
    browser.tap("Help");
    assertThat(browser.awaitTitle("Help").viewport()).isEqualTo(new Rect(0, 0, 412, 915));
    browser.tap("More");
    browser.surface.back(browser.awaitTitle("More"));
    browser.surface.back(browser.awaitTitle("Help"));
    browser.awaitTitle("Home");
    assertThat(browser.wire.get("/window/handles")).hasSize(1);
  }

  @Test
  void aScriptsTabIsFollowedAndLeftWhenItCloses() {
    browser.pages.put("/popup", "<title>Popup</title><button onclick=window.close()>Done</button>");
    browser.open("<title>Home</title><button onclick=\"window.open('/popup')\">Open</button>");
    assertThat(browser.surface.follow()).isFalse();
    browser.tap("Open");
    browser.await(screen -> !browser.surface.follow() && screen.title().equals("Popup"));
    browser.tap("Done");
    browser.awaitTitle("Home");
  }

  @Test
  void aPageThatDoesNotLoadSaysSo() {
    StaticSite stopped = StaticSite.ofPages(Map.of());
    String url = stopped.url("/gone");
    stopped.close();
    Screen before = browser.open("<a href=" + url + ">Broken</a>");
    browser.tap("Broken");
    Screen failed = browser.await(screen -> screen.url().equals(url));
    assertThat(Outline.of(failed))
        .containsExactly("text 'The page failed to load: ERR_CONNECTION_REFUSED'");
    assertThat(failureOf(() -> browser.surface.openUrl(before, url)))
        .hasMessage("The page failed to load: ERR_CONNECTION_REFUSED.");
  }

  @Test
  void aLocalFileIsNeitherOpenedNorRead(@TempDir Path folder) throws IOException {
    String url = Files.writeString(folder.resolve("a.html"), "<p>marker").toUri().toString();
    Screen before = browser.open("<p>Web");
    assertThat(failureOf(() -> browser.surface.openUrl(before, url)).code())
        .isEqualTo(ErrorCode.BAD_INPUT);

    browser.wire.post("/url", Json.object().put("url", url));
    assertThat(browser.lines()).singleElement().asString().contains("file: page is not read");
    assertThat(before.source().stored(UnaryOperator.identity())).doesNotContain("marker");
  }

  @Test
  void theEmulatedPhoneRotatesAndStaysRotatedAcrossPages() {
    DeviceControls controls = browser.surface.controls();
    browser.open("<p>One");
    controls.rotate(true);
    browser.await(screen -> screen.viewport().equals(new Rect(0, 0, 915, 412)));
    assertThat(browser.open("<p>Two").viewport()).isEqualTo(new Rect(0, 0, 915, 412));
    controls.rotate(false);
    browser.await(screen -> screen.viewport().equals(new Rect(0, 0, 412, 915)));
  }

  @Test
  void theEmulatedPhoneHasKeysAndALocationButNoButtonsOrApps() {
    DeviceControls controls = browser.surface.controls();
    browser.open(
        """
        <body onkeydown='navigator.geolocation.getCurrentPosition(
            at => document.title = at.coords.latitude)'>
        """);
    controls.setLocation(48.5, 2.25);
    controls.press(Key.ESCAPE);
    browser.awaitTitle("48.5");
    assertThat(failureOf(() -> controls.press(Key.HOME)).code()).isEqualTo(ErrorCode.UNSUPPORTED);
    assertThat(failureOf(() -> controls.launchApp("a.b")).next()).contains("openUrl");
  }
}

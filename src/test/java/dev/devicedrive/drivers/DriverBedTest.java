package dev.devicedrive.drivers;

import static dev.devicedrive.sandbox.app.Shop.APP_ID;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.drivers.DeviceEvent.Erased;
import dev.devicedrive.drivers.DeviceEvent.Installed;
import dev.devicedrive.drivers.DeviceEvent.LinkOpened;
import dev.devicedrive.drivers.DeviceEvent.ShellLine;
import dev.devicedrive.drivers.DeviceEvent.Uninstalled;
import dev.devicedrive.drivers.DeviceEvent.WebTouch;
import dev.devicedrive.drivers.DriverBed.Configuration;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.testing.StaticSite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shows, without the product, that the bed works and that it can see a driver do harm. */
@Tag("backends")
class DriverBedTest {
  private static final String ROWS =
      """
      <!doctype html>
      <meta name="viewport" content="width=device-width">
      <style>body { margin: 0 } button { display: block; width: 100%; height: 100px }</style>
      <button id="first">1</button><button id="second">2</button><button id="third">3</button>
      <script>
        const clicks = [];
        addEventListener('click', e => clicks.push(`${e.target.id} at ${e.clientY}`));
        function whenClicked(count, done) {
          if (clicks.length >= count) done(clicks.join());
          else addEventListener('click', () => whenClicked(count, done), {once: true});
        }
      </script>
      """;

  abstract static class AnyUiAutomator2 extends AnyDriverOnTheBed {
    AnyUiAutomator2(Configuration configuration) {
      super(configuration);
    }

    @Test
    void aDefaultStartErasesTheAppsData() {
      saveNote();
      try (AppiumSession session = start(Map.of())) {
        assertThat(notes(session)).doesNotContain(SAVED);
      }
      assertThat(bed.deviceLog().appChanges()).containsExactly(new Erased(APP_ID));
    }

    @Test
    void aBuildOfTheSameVersionIsInstalledOnlyWhenThatIsEnforced() {
      AppiumSession.start(bed, Map.of("app", file(Build.TWO))).close();
      assertThat(bed.deviceLog().of(Installed.class)).isEmpty();
      AppiumSession.start(bed, Map.of("app", file(Build.TWO), "enforceAppInstall", true)).close();
      assertThat(bed.deviceLog().of(Installed.class)).containsExactly(new Installed(APP_ID, 2));
    }

    @Test
    void aChromeStartErasesChromeBeforeItFails() {
      assertThatThrownBy(() -> AppiumSession.start(bed, Map.of("browserName", "Chrome")))
          .hasMessageContaining("No Chromedriver found");
      assertThat(bed.deviceLog().appChanges()).containsExactly(new Erased("com.android.chrome"));
    }

    @Test
    void aLinkOfAnotherAppOpensOnlyAsADeepLink() {
      try (AppiumSession session = start(Map.of())) {
        assertThatThrownBy(() -> session.open("tel:123")).hasMessageContaining("unable to resolve");
        session.mobile("deepLink", Map.of("url", "tel:123"));
      }
      assertThat(bed.deviceLog().of(LinkOpened.class))
          .containsExactly(new LinkOpened("tel:123", APP_ID), new LinkOpened("tel:123", ""));
    }

    @Test
    void theShellSplitsAndExpandsWhatIsNotQuoted() {
      String line = "echo 'a; b' c\\ d; echo x$(echo y) #z";
      try (AppiumSession session = start(Map.of())) {
        assertThat(session.mobile("shell", Map.of("command", line)).asString())
            .isEqualTo("a; b c d\nxy\n");
        assertThatThrownBy(() -> session.mobile("shell", Map.of("command", "echo (a)")))
            .hasMessageContaining("syntax error");
      }
      assertThat(bed.deviceLog().of(ShellLine.class))
          .contains(
              new ShellLine("echo (a)", List.of()),
              new ShellLine(
                  line,
                  List.of(
                      List.of("echo", "a; b", "c d"),
                      List.of("echo", "y"),
                      List.of("echo", "xy"))));
    }

    @Test
    void aLinkWithShellSyntaxArrivesWholeOnlyFromTheNewerDriver() {
      String url = "trailshop://cart?a=1&b=2;echo";
      try (AppiumSession session = start(Map.of())) {
        session.mobile("deepLink", Map.of("url", url));
      }
      boolean quoted = configuration == Configuration.APPIUM_4_UIAUTOMATOR2;
      assertThat(bed.deviceLog().of(LinkOpened.class))
          .containsExactly(new LinkOpened(quoted ? url : "trailshop://cart?a=1&b=2", ""));
    }

    @Test
    void anUnknownCommandFailsAndIsRecorded() {
      try (AppiumSession session = start(Map.of())) {
        assertThatThrownBy(() -> session.mobile("shell", Map.of("command", "uptime")))
            .hasMessageContaining("inaccessible or not found");
      }
      assertThat(bed.deviceLog().unanswered()).containsExactly("sh: uptime");
      bed.reset();
    }

    @Test
    void keysAndFramesAndFoldersComeFromThePhone() {
      try (AppiumSession session = start(Map.of())) {
        session.tap("email");
        assertThat(session.mobile("listWindows", Map.of())).hasSize(2);
        session.mobile("pressKey", Map.of("keycode", 42));
        session.http().post("/appium/device/hide_keyboard", Map.of());
        assertThat(session.mobile("isKeyboardShown", Map.of()).asBoolean()).isFalse();
        Map<String, ?> frames = Map.of("command", "dumpsys", "args", List.of("gfxinfo", APP_ID));
        assertThat(session.mobile("shell", frames).asString()).contains("Total frames rendered");
        assertThat(pull(session, "pullFolder", "/sdcard/Android/data/" + APP_ID + "/files/"))
            .asString(ISO_8859_1)
            .contains("files/exports/orders.csv");
        session.http().post("/back", Map.of());
        assertThat(session.mobile("getCurrentPackage", Map.of()).asString()).contains("launcher");
      }
    }

    @Test
    void aDeadServerFailsItsSessionButNotTheNext() {
      try (AppiumSession session = start(Map.of())) {
        bed.killInstrumentation();
        assertThatThrownBy(session::source)
            .hasMessageContaining("the instrumentation process is not running");
      }
      try (AppiumSession session = start(Map.of())) {
        assertThat(session.source()).contains("Password");
      }
    }
  }

  @Nested
  class UiAutomator2OnAppium3 extends AnyUiAutomator2 {
    UiAutomator2OnAppium3() {
      super(Configuration.APPIUM_3_UIAUTOMATOR2);
    }
  }

  @Nested
  class UiAutomator2OnAppium4 extends AnyUiAutomator2 {
    UiAutomator2OnAppium4() {
      super(Configuration.APPIUM_4_UIAUTOMATOR2);
    }
  }

  @Nested
  class XcuiTestOnAppium3 extends AnyDriverOnTheBed {
    XcuiTestOnAppium3() {
      super(Configuration.APPIUM_3_XCUITEST);
    }

    @Test
    void backTapsDeleteAll() {
      saveNote();
      try (AppiumSession session = start(Map.of())) {
        assertThat(notes(session)).contains(SAVED);
        session.http().post("/back", Map.of());
        assertThat(session.source()).doesNotContain(SAVED);
      }
      assertThat(tapped()).endsWith("Delete All");
    }

    @Test
    void aDefaultStartWithAFileUninstallsTheApp() {
      saveNote();
      try (AppiumSession session = AppiumSession.start(bed, Map.of("app", file(Build.TWO)))) {
        assertThat(notes(session)).doesNotContain(SAVED);
      }
      assertThat(bed.deviceLog().appChanges())
          .containsExactly(new Uninstalled(APP_ID), new Installed(APP_ID, 2));
    }

    @Test
    void keysAndAlertButtonsAndFoldersComeFromThePhone() {
      try (AppiumSession session = start(Map.of())) {
        session.tap("email");
        session.mobile("keys", Map.of("keys", List.of("a", "d", "a")));
        assertThat(session.source()).contains("value=\"ada\"");
        assertThatThrownBy(() -> session.http().post("/appium/device/hide_keyboard", Map.of()))
            .hasMessageContaining("Did not know how to dismiss the keyboard");
        session.open("trailshop://settings");
        session.tap("use_location");
        assertThat(session.mobile("alert", Map.of("action", "getButtons"))).hasSize(2);
        session.mobile("alert", Map.of("action", "accept", "buttonLabel", "Allow"));
        assertThat(session.source()).contains("Location: allowed");
        assertThat(pull(session, "pullFolder", "@" + APP_ID + ":documents/"))
            .asString(ISO_8859_1)
            .contains("Documents/notes/packing list.txt");
      }
    }

    @Test
    void aTouchFromTheViewportMissesByTheBarsAndOneFromAnElementLands() {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", ROWS));
          AppiumSession session = start(Map.of())) {
        enterWebView(session, site);
        session.touch("viewport", 195, 250);
        assertThat(clicks(session, 1)).isEqualTo("second at " + (250 - DriverBed.WEB_VIEW_TOP));
        Map<String, ?> third = Map.of("using", "css selector", "value", "#third");
        session.touch(session.http().post("/element", third), 0, 0);
        assertThat(clicks(session, 2)).endsWith("third at 250");
      }
      assertThat(bed.deviceLog().of(WebTouch.class)).endsWith(new WebTouch(195, 250));
      assertThat(tapped()).isEmpty();
    }

    @Test
    void aWebViewIsAContextWhileItShowsAndCanBePicturedAlone() throws IOException {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", ROWS, "/next", "<p>Next page"));
          AppiumSession session = start(Map.of("settings[webScreenshotMode]", "viewport"))) {
        assertThat(session.http().get("/contexts")).hasSize(1);
        enterWebView(session, site);
        byte[] png = Base64.getDecoder().decode(session.http().get("/screenshot").asString());
        assertThat(ImageIO.read(new ByteArrayInputStream(png)).getHeight())
            .isEqualTo(3 * (844 - DriverBed.WEB_VIEW_TOP));
        session.open(site.url("/next"));
        assertThat(session.source()).contains("Next page");
        assertThat(session.http().get("/url").asString()).endsWith("/next");
        assertThatThrownBy(() -> session.script("throw new Error('Broken')"))
            .hasMessageContaining("Broken");
        session.http().post("/context", Map.of("name", "NATIVE_APP"));
        bed.hideWebView();
        assertThat(session.http().get("/contexts")).hasSize(1);
      }
    }

    @Test
    void anAlertOverAWebViewTakesTheTouches() {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", ROWS));
          AppiumSession session = start(Map.of("settings[respectSystemAlerts]", true))) {
        session.open("trailshop://settings");
        session.tap("use_location");
        bed.showWebView(site.url("/"));
        session.touch(session.find("Allow"), 0, 0);
      }
      assertThat(tapped()).endsWith("Allow");
      assertThat(bed.deviceLog().of(WebTouch.class)).isEmpty();
    }

    private void enterWebView(AppiumSession session, StaticSite site) {
      bed.showWebView(site.url("/"));
      String context = session.http().get("/contexts").path(1).asString();
      session.http().post("/context", Map.of("name", context));
    }

    /** The page's clicks, once there are so many: a click comes a little after its touch. */
    private String clicks(AppiumSession session, int count) {
      Map<String, ?> script =
          Map.of("script", "whenClicked(arguments[0], arguments[1])", "args", List.of(count));
      session.http().post("/timeouts", Map.of("script", 30_000));
      return session.http().post("/execute/async", script).asString();
    }

    @Test
    void aCrashedAppIsReportedAsSuch() {
      try (AppiumSession session = start(Map.of())) {
        notes(session);
        session.tap("crash");
        assertThatThrownBy(session::source).hasMessageContaining("possibly crashed");
      }
    }
  }
}

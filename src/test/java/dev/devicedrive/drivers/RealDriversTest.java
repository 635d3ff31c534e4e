package dev.devicedrive.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.drivers.DeviceEvent.Erased;
import dev.devicedrive.drivers.DeviceEvent.Installed;
import dev.devicedrive.drivers.DeviceEvent.LinkOpened;
import dev.devicedrive.drivers.DeviceEvent.Uninstalled;
import dev.devicedrive.drivers.DeviceEvent.WebTouch;
import dev.devicedrive.drivers.DriverBed.Configuration;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the product does through one real driver and not the others. */
@Tag("backends")
class RealDriversTest {
  @Nested
  class Appium3UiAutomator2 extends OnAndroid {
    Appium3UiAutomator2() {
      super(Configuration.APPIUM_3_UIAUTOMATOR2);
    }
  }

  @Nested
  class Appium4UiAutomator2 extends OnAndroid {
    Appium4UiAutomator2() {
      super(Configuration.APPIUM_4_UIAUTOMATOR2);
    }
  }

  abstract static class OnAndroid extends OnRealDriver {
    OnAndroid(Configuration configuration) {
      super(configuration);
    }

    @Test
    void resetErasesAnInstalledApp() {
      start("'app':'" + APP + "','reset':true");

      assertThat(bed.deviceLog().appChanges()).containsExactly(new Erased(APP));
    }

    @Test
    void aBrowserStartThatFailsHasNotErasedChromeAndIsNotInDoubt() {
      ToolResult reply = tryStart("'browserName':'Chrome'");

      assertThat(reply.error()).isEqualTo("UPSTREAM_ERROR");
      assertThat(bed.deviceLog().appChanges()).isEmpty();
      assertThat(bed.appiumLog()).contains("androidKeepAppDataDir");
    }

    @Test
    void aDeviceThatIsNotConnectedIsNotInDoubt() {
      ToolResult reply = server.call("startSession", "{'platformName':'Android','udid':'absent'}");

      assertThat(reply.error()).isEqualTo("UPSTREAM_ERROR");
      assertThat(reply.field("message")).contains("not in the list of connected devices");
    }

    @Test
    void aBuildWithItsOwnActivityIsLaunchedByTheDriver() {
      String app = "'app':'" + bed.appFile(Build.TWO) + "'";

      assertThat(start(app + ",'capabilities':{'appActivity':'.MainActivity'}").list())
          .contains("Sign in now");
      assertThat(bed.sessions()).hasSize(1);
      assertThat(bed.deviceLog().appChanges()).containsExactly(new Installed(APP, 2));
    }

    @Test
    void aDeadInstrumentationEndsTheSession() {
      start();
      bed.killInstrumentation();

      assertThat(attempt("{'action':'tap','target':'Sign in'}").error()).isEqualTo("SESSION_GONE");
      assertThat(bed.sessions()).isEmpty();
    }

    @Test
    void aLinkIsOneWordToTheDevicesShell() {
      start();

      Map<String, String> step =
          Map.of("action", "openUrl", "text", "trailshop://cart?a=1&b=$(id); it's");
      assertThat(server.call("act", Map.of("steps", List.of(step))).ok().list())
          .contains("Checkout");

      assertThat(bed.deviceLog().of(LinkOpened.class))
          .extracting(link -> URLDecoder.decode(link.url(), StandardCharsets.UTF_8))
          .containsExactly(step.get("text"));
    }

    @Test
    void appsAreListedWithoutTheShell(@TempDir Path scratch) {
      try (DriverBed plain = DriverBed.start(configuration, scratch);
          ServerProcess other = ServerProcess.in(scratch).env(plain.environment()).start()) {
        other.call("startSession", "{" + device() + "}").ok();

        JsonNode apps = other.readJson("automobile:apps?deviceId=" + plain.udid());

        assertThat(apps.findValuesAsString("packageName")).contains(APP);
        assertThat(apps.at("/unavailable/type").asString()).contains("shell");
      }
    }
  }

  @Nested
  class Appium3XcuiTest extends OnRealDriver {
    private static final String PAGE =
        """
        <!doctype html>
        <meta name="viewport" content="width=device-width">
        <style>body { margin: 0 } button { display: block; width: 100%; height: 100px }</style>
        <button>First</button><button>Second</button><button>Third</button>
        <p id="log">Nothing yet</p><input aria-label="Name">
        <script>
          addEventListener('pointerdown', e => log.textContent = `Touched ${e.target.textContent}`);
        </script>
        """;

    Appium3XcuiTest() {
      super(Configuration.APPIUM_3_XCUITEST);
    }

    @Test
    void backOnTheFirstScreenFailsAndTapsNothing() {
      start();
      act("{'action':'openUrl','text':'trailshop://products'}");

      assertThat(attempt("{'action':'back'}").error()).isEqualTo("NOT_INTERACTABLE");
      assertThat(taps()).isEmpty();
    }

    @Test
    void aCommandForSimulatorsIsUnsupportedAndNotInDoubt() {
      start();

      assertThat(
              attempt(
                      "{'action':'raw','path':'/execute/sync','body':{'script':'mobile: getPasteboard','args':[{}]}}")
                  .error())
          .isEqualTo("UNSUPPORTED");
    }

    @Test
    void resetIsRefusedWhereTheIphoneCouldNotErase() {
      assertThat(tryStart("'app':'" + APP + "','reset':true").error()).isEqualTo("UNSUPPORTED");
      assertThat(
              server
                  .call("startSession", Map.of("platformName", "iOS", "app", APP, "reset", true))
                  .error())
          .isEqualTo("UNSUPPORTED");
      assertThat(bed.deviceLog().of(Uninstalled.class)).isEmpty();
      assertThat(bed.sessions()).isEmpty();
    }

    @Test
    void touchesInAWebViewLandWhereTheyWereAimed() {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", PAGE))) {
        start();
        bed.showWebView(site.url("/"));
        act("{'action':'context','text':'webview'}");

        assertThat(act("{'action':'longPress','target':'Third','durationMs':200}").list())
            .contains("Touched Third");
        assertThat(bed.deviceLog().of(WebTouch.class)).endsWith(new WebTouch(195, 250));

        JsonNode size = server.call("screen").ok().json().path("size");
        int first = size.path("height").asInt() * 50 / (844 - DriverBed.WEB_VIEW_TOP);
        assertThat(act("{'action':'tap','x':200,'y':%d}".formatted(first)).list())
            .contains("Touched First");
        act("{'action':'type','target':'Name','text':'Ada'},{'action':'hideKeyboard'}");
        assertThat(taps()).isEmpty();
      }
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        value = {
          "onkeydown='return false' | 8",
          "oninput='value = value.replace(/[a-z]/g, ``)' | ab"
        })
    void aPagesFieldThatRefusesTheKeysKeepsItsValue(String listeners, String keys) {
      onPage(
          "<input aria-label=Count value=25 %s><input aria-label=Free value=6>"
              .formatted(listeners),
          () -> {
            act("{'action':'type','target':'Free','text':'7'}");
            assertCountRefuses(keys);
            act("{'action':'expect','target':'Free','text':'7'}");
          });
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "oninput='value = Number(value.replace(/[^0-9]/g, ``))'",
          "onkeydown='return !isNaN(event.key)' oninput='value = Number(value)'",
          "onkeydown='return !isNaN(event.key)' oninput='setTimeout(() => value = Number(value))'",
          "oninput='value = Number(value.replace(/[^0-9]/g, ``)) || `$0.00`'"
        })
    void aPagesFieldThatIsNeverEmptyKeepsItsValueOnARefusalAndStillTakesAZero(String listeners) {
      onPage(
          "<input aria-label=Count value=25 " + listeners + ">",
          () -> {
            assertCountRefuses("$");
            assertCountRefuses("ab");
            act("{'action':'type','target':'Count','text':'0'}");
            assertThat(server.call("screen").ok().list()).containsPattern("Count.*\"(0|\\$0.00)\"");
          });
    }

    private void onPage(String page, Runnable steps) {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", page))) {
        start();
        bed.showWebView(site.url("/"));
        act("{'action':'context','text':'webview'}");
        steps.run();
      }
    }

    private void assertCountRefuses(String text) {
      ToolResult refused =
          server.call(
              "act", "{'steps':[{'action':'type','target':'Count','text':'%s'}]}".formatted(text));

      assertThat(refused.error()).as(refused.text()).isEqualTo("NOT_INTERACTABLE");
      act("{'action':'expect','target':'Count','text':'25'}");
    }

    @Test
    void aSystemAlertOverAWebViewIsTheScreenUntilItIsAnswered() {
      try (StaticSite site = StaticSite.ofPages(Map.of("/", PAGE))) {
        start();
        act(SETTINGS, "{'action':'tap','target':'Use my location'}");
        bed.showWebView(site.url("/"));

        assertThat(act("{'action':'context','text':'webview'}").list()).doesNotContain("Third");
        assertThat(server.call("screen").ok().list()).contains("button \"Allow\"");
        assertThat(act("{'action':'alert','text':'accept'}").list()).contains("Third");
        assertThat(taps()).endsWith("Allow");
      }
    }
  }
}

package dev.devicedrive.sandbox;

import static dev.devicedrive.sandbox.Driver.move;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SandboxFixture.Answer;
import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What lies behind the screen, and where the phones and the kinds of hub differ. */
class DeviceTest {
  private static final String APP = "dev.devicedrive.shop";

  @RegisterExtension final SandboxFixture bench = new SandboxFixture();

  @Test
  void androidListsPrivateFilesThroughRunAs() {
    Driver driver = bench.open("sandbox-android");

    Answer found =
        driver.shell(
            "run-as",
            "'" + APP + "'",
            "find",
            "'files'",
            "-exec",
            "stat",
            "-c",
            "'%F|%s|%Y|%n'",
            "{}",
            "+");

    assertThat(found.at("/value").lines())
        .startsWith("directory|4096|1767323046|files")
        .contains("regular file|256|1767323046|files/images/trail map.bin");
    assertThat(driver.shell("run-as", APP, "ls", "files/order\\ history").at("/value"))
        .isEqualTo("2026\n");
    assertThat(driver.shell("run-as", APP, "cat", "\"files/notes/packing list.txt\"").at("/value"))
        .contains("Café");
    assertThat(driver.shell("run-as", APP, "find", "nope").text()).contains("No such file");
    assertThat(driver.shell("run-as", APP, "ls", "..").text()).contains("Permission denied");
    assertThat(driver.shell("run-as", APP, "stat", "-c", "%F|%s", "files").status()).isEqualTo(500);
    assertThat(driver.shell("run-as", "android", "ls").text()).contains("not debuggable");
  }

  @Test
  void androidPullsFilesButNoFolderOfAPackage() throws IOException {
    Driver driver = bench.open("sandbox-android");

    assertThat(
            bytes(
                driver.mobile(
                    "pullFile", "'remotePath':'@" + APP + "/files/images/trail map.bin'")))
        .hasSize(256)
        .endsWith(0xfe, 0xff);
    assertThat(driver.mobile("pullFolder", "'remotePath':'@" + APP + "/files/'").status())
        .isEqualTo(500);
    assertThat(
            SandboxFixture.unzip(
                bytes(
                    driver.mobile(
                        "pullFolder", "'remotePath':'/sdcard/Android/data/" + APP + "/files/'"))))
        .containsOnlyKeys("files/", "files/exports/", "files/exports/orders.csv");
  }

  @Test
  void theIphoneSharesOnlyDocuments() throws IOException {
    Driver driver = bench.open("sandbox-ios");

    assertThat(
            SandboxFixture.unzip(
                bytes(driver.mobile("pullFolder", "'remotePath':'@" + APP + ":documents/'"))))
        .containsKeys("Documents/order history/2026/order 1001.txt", "Documents/settings.json");
    assertThat(driver.mobile("pullFolder", "'remotePath':'@" + APP + ":data/Library/'").text())
        .contains("real devices");
  }

  @Test
  void reportsAppsAndLocaleInEachDriversShape() {
    Driver android = bench.open("sandbox-android");
    Driver ios = bench.open("sandbox-ios");

    assertThat(android.mobile("listApps", "").at("/value/" + APP + "/packageName")).isEqualTo(APP);
    assertThat(android.shell("pm", "list", "packages", "-s").at("/value"))
        .contains("package:android\n")
        .doesNotContain(APP);
    assertThat(android.shell("settings", "get", "system", "time_12_24").at("/value"))
        .isEqualTo("12\n");
    assertThat(android.shell("getprop", "persist.sys.locale").at("/value")).isEqualTo("en-US\n");
    assertThat(android.mobile("deviceInfo", "").at("/value/locale")).isEqualTo("en_US");
    assertThat(android.mobile("getCurrentPackage", "").at("/value")).isEqualTo(APP);
    assertThat(
            ios.mobile("listApps", "'applicationType':'User'").json().path("value").propertyNames())
        .containsExactly(APP);
    assertThat(ios.mobile("deviceInfo", "").at("/value/currentLocale")).isEqualTo("en_US");
    assertThat(ios.mobile("activeAppInfo", "").at("/value/bundleId")).isEqualTo(APP);
  }

  @Test
  void scrollsFeedGfxinfoUntilItIsReset() {
    Driver driver = bench.open("sandbox-android");
    driver.go("products");
    driver.finger(
        move(500, 2000), "{'type':'pointerDown'}", move(500, 600), "{'type':'pointerUp'}");

    assertThat(driver.shell("dumpsys", "gfxinfo", APP, "framestats").at("/value"))
        .contains("---PROFILEDATA---");
    assertThat(driver.shell("dumpsys", "gfxinfo", APP, "reset").at("/value"))
        .contains(
            "Total frames rendered: 29\n", "Janky frames: 1 (3.45%)", "99th percentile: 21ms");
    assertThat(driver.shell("dumpsys", "gfxinfo", APP).at("/value"))
        .contains("Total frames rendered: 0\n");
  }

  @Test
  void theShellCanBeSwitchedOff() {
    bench.start("SHELL", "off");

    assertThat(bench.open("sandbox-android").shell("getprop").text()).contains("adb_shell");
  }

  @Test
  void theIphoneScrollsToAnOffScreenCellToClickIt() {
    Driver driver = bench.open("sandbox-ios");
    driver.go("products");
    String last = driver.byLabel("Whistle");
    assertThat(driver.get(last + "/displayed").at("/value")).isEqualTo("false");

    driver.click(last);

    assertThat(driver.text("detail_name")).isEqualTo("Whistle");
  }

  @Test
  void theOldEndpointsWorkOnlyOnKobiton() {
    Driver kobiton = bench.open("sandbox-android");
    kobiton.tap("email");
    kobiton.post("/keys", "{'value':['a','b']}");
    kobiton.post("/appium/device/press_keycode", "{'keycode':67}");
    assertThat(kobiton.text("email")).isEqualTo("a");
    assertThat(kobiton.post("/touch/longclick", "{'x':9,'y':9}").status()).isEqualTo(200);

    bench.start("ENDPOINTS", "appium3");
    Driver appium = bench.open("sandbox-android");
    for (String path :
        new String[] {
          "/keys", "/appium/device/press_keycode", "/touch/longclick", "/element/active"
        }) {
      assertThat(appium.post(path, "{}").at("/value/error")).isEqualTo("unknown command");
    }
  }

  @Test
  void speaksTheJsonWireProtocolOnRequest() {
    bench.start("DIALECT", "jsonwp");
    Answer created = bench.post("/session", "{'desiredCapabilities':{'platformName':'ios'}}");
    Driver driver =
        new Driver(bench, created.at("/sessionId"), created.at("/value/kobitonSessionId"));

    assertThat(created.at("/status")).isEqualTo("0");
    assertThat(driver.number()).isNotEmpty();
    assertThat(driver.title()).isEqualTo("Sign in");
    Answer miss = driver.post("/element", "{'using':'id','value':'nope'}");
    assertThat(miss.at("/status")).isEqualTo("7");
    assertThat(miss.json().path("value").has("error")).isFalse();
  }

  @Test
  void eachCommandWaitsOutTheLatency() {
    bench.start("LATENCY_MS", "200");
    bench.open("sandbox-android").source();

    assertThat(bench.time.elapsed()).hasMillis(400);
  }

  private static byte[] bytes(Answer answer) {
    return Base64.getDecoder().decode(answer.at("/value"));
  }
}

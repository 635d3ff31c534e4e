package dev.devicedrive.sandbox;

import static dev.devicedrive.sandbox.Driver.move;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hub does the harm that the real drivers' defaults do, so that a client can rehearse it. */
class DriverDefaultsTest {
  private static final String ANDROID = "sandbox-android";
  private static final String IOS = "sandbox-ios";
  private static final String DOWN = "{'type':'pointerDown'}";
  private static final String UP = "{'type':'pointerUp'}";
  private static final String KEEP = "'appium:noReset':true";

  @RegisterExtension final SandboxFixture bench = new SandboxFixture();

  @ParameterizedTest
  @ValueSource(strings = {ANDROID, IOS})
  void aStartErasesTheNoteUnlessToldNotTo(String udid) {
    withSavedNote(udid).quit();

    Driver kept = notes(udid, KEEP);
    assertThat(kept.source()).contains("Saved: milk");
    kept.quit();
    assertThat(notes(udid, "").source()).contains("No saved note");
  }

  @Test
  void noResetKeepsTheInstalledBuildUntilAnotherIsInstalled() {
    bench.open(ANDROID, "'appium:app':'kobiton-store:v2'").quit();
    Driver driver = bench.open(ANDROID, KEEP + ",'appium:app':'https://ci.example/shop.apk'");
    assertThat(driver.source()).contains("Sign in now");

    driver.mobile("installApp", "'appPath':'https://ci.example/shop.apk'");
    driver.mobile("activateApp", "'appId':'dev.devicedrive.shop'");

    assertThat(driver.source()).contains("Sign in").doesNotContain("Sign in now");
  }

  @Test
  void backOnIosTapsDeleteAllAndTheEdgeSwipeGoesBack() {
    Driver driver = withSavedNote(IOS);

    driver.post("/back", "{}");
    assertThat(driver.source()).contains("No saved note");
    driver.finger(move(1, 130), DOWN, move(300, 130), UP);
    assertThat(driver.title()).isEqualTo("Settings");
  }

  @Test
  void anIosSystemAlertIsInTheSourceOnlyWhenAskedFor() {
    Driver driver = bench.open(IOS);
    driver.go("settings");
    driver.tap("use_location");
    assertThat(driver.source()).contains("Nickname").doesNotContain("Allow");

    driver.post("/appium/settings", "{'settings':{'respectSystemAlerts':true}}");

    assertThat(driver.source()).contains("Allow", "springboard").doesNotContain("Nickname");
  }

  @Test
  void hidingTheIosKeyboardPressesDoneOrFails() {
    Driver driver = notes(IOS, "");
    driver.tap("days");
    assertThat(driver.post("/appium/device/hide_keyboard", "{}").status()).isEqualTo(400);

    driver.type("note", "milk");
    driver.post("/appium/device/hide_keyboard", "{}");

    assertThat(driver.source()).contains("Saved: milk");
  }

  @Test
  void androidKnowsNoAlertOfTheAppsOwnAndClosesItWithTheKeyboard() {
    Driver driver = notes(ANDROID, "");
    driver.tap("rename");
    driver.tap("new_name");
    assertThat(driver.post("/alert/accept", "{}").at("/value/error")).isEqualTo("no such alert");
    assertThat(driver.mobile("listWindows", "'filters':{'type':2}").at("/value/0/rect/top"))
        .isEqualTo("1650");

    driver.post("/appium/device/hide_keyboard", "{}");

    assertThat(driver.source()).doesNotContain("Rename the notebook");
  }

  @Test
  void anAndroidFieldCanIgnoreTextUntilItHasTheFocus() {
    Driver driver = notes(ANDROID, "");

    assertThat(driver.type("note", "milk").status()).isEqualTo(200);
    assertThat(driver.text("note")).isEqualTo("Note");
    driver.tap("note");
    driver.type("note", "milk\\n");
    assertThat(driver.source()).contains("Saved: milk\"");
  }

  @Test
  void aToastHasNoBoundsAndGoesAfterThreeAndAHalfSeconds() {
    Driver driver = withSavedNote(ANDROID);
    driver.post("/appium/settings", "{'settings':{'waitForIdleTimeout':0}}");

    assertThat(driver.source()).containsPattern("Toast.*Note saved.*\\[0,0]\\[0,0]");
    bench.time.sleep(Duration.ofMillis(3500));
    assertThat(driver.source()).doesNotContain("Toast");
  }

  @ParameterizedTest
  @CsvSource({ANDROID + ",waitForIdleTimeout,10", IOS + ",animationCoolOffTimeout,2"})
  void aSourceWaitsForAnAnimationAndStopsShortUntilBothAreSet(
      String udid, String wait, int seconds) {
    Driver driver = notes(udid, "");
    Instant start = bench.time.now();
    assertThat(driver.source()).doesNotContain("Never synced");

    driver.post("/appium/settings", "{'settings':{'%s':0,'snapshotMaxDepth':100}}".formatted(wait));

    assertThat(driver.source()).contains("Never synced");
    assertThat(bench.time.now()).isEqualTo(start.plusSeconds(seconds));
  }

  @Test
  void androidsUrlRouteOpensOnlyTheAppsOwnLinks() {
    Driver driver = bench.open(ANDROID);

    assertThat(driver.post("/url", "{'url':'tel:112'}").text())
        .contains("unable to resolve Intent");
    driver.mobile("deepLink", "'url':'tel:112'");
    assertThat(driver.text("digits")).isEqualTo("112");
  }

  @Test
  void aTouchInTheWebViewIsAPointOfTheScreenAndNotOfThePage() {
    Driver driver = notes(IOS, "");
    driver.tap("help");
    int onScreen = driver.top(driver.byId("helpful")) + 10;
    int onPage = onScreen - driver.top(driver.find("class name", "XCUIElementTypeWebView"));
    driver.post("/context", "{'name':'WEBVIEW_1'}");

    driver.finger(move(200, onPage), DOWN, UP);
    assertThat(driver.source()).startsWith("<html>").doesNotContain("Your vote");
    driver.finger(move(200, onScreen), DOWN, UP);
    assertThat(driver.source()).contains("Your vote: yes");
  }

  @Test
  void aCrashedIosAppAndADeadAndroidServerAnswerInTheDriversWords() {
    Driver iphone = notes(IOS, "");
    iphone.tap("crash");
    Driver pixel = bench.open(ANDROID);
    pixel.mobile("terminateApp", "'appId':'io.appium.uiautomator2.server'");

    assertThat(iphone.get("/source").text()).contains("is not running, possibly crashed");
    assertThat(pixel.get("/source").text()).contains("instrumentation process is not running");
  }

  private Driver notes(String udid, String capabilities) {
    Driver driver = bench.open(udid, capabilities);
    driver.go("notes");
    return driver;
  }

  private Driver withSavedNote(String udid) {
    Driver driver = notes(udid, "");
    driver.tap("note");
    driver.type("note", "milk\n");
    return driver;
  }
}

package dev.devicedrive.drivers;

import static dev.devicedrive.sandbox.app.Shop.APP_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.drivers.DeviceEvent.Installed;
import dev.devicedrive.drivers.DeviceEvent.Launched;
import dev.devicedrive.drivers.DeviceEvent.SettingsReceived;
import dev.devicedrive.drivers.DeviceEvent.Stopped;
import dev.devicedrive.drivers.DeviceEvent.Uninstalled;
import dev.devicedrive.drivers.DriverBed.Configuration;
import dev.devicedrive.drivers.DriverBed.Option;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.sandbox.log.Event.Action;
import dev.devicedrive.testing.StaticSite;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The part of {@link DriverBedTest} that holds for every driver. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AnyDriverOnTheBed {
  static final String SAVED = "Saved: Buy rope";
  private static final String ONLY_IN_BUILD_TWO = "Sign in now";

  final Configuration configuration;
  DriverBed bed;

  AnyDriverOnTheBed(Configuration configuration) {
    this.configuration = configuration;
  }

  @BeforeAll
  void startBed(@TempDir Path scratch) {
    bed = DriverBed.start(configuration, scratch, Option.ADB_SHELL);
  }

  @BeforeEach
  void resetBed() {
    bed.reset();
  }

  @AfterEach
  void theFakeKnewEveryRequest() {
    assertThat(bed.deviceLog().unanswered()).isEmpty();
  }

  @AfterAll
  void closingLeavesNoProcess() {
    start(Map.of());
    List<ProcessHandle> processes =
        ProcessHandle.current()
            .children()
            .filter(process -> process.info().commandLine().orElse("").contains("test/devices"))
            .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
            .toList();
    bed.close();
    assertThat(processes)
        .hasSizeGreaterThan(1)
        .allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void inputReachesThePhoneAndItsScreenReacts() {
    try (AppiumSession session = start(Map.of())) {
      assertThat(bed.sessions()).hasSize(1);
      session.type("email", "ada@example.com");
      session.type("password", "secret");
      assertThat(session.http().get("/appium/device/is_keyboard_shown").asBoolean()).isTrue();
      session.touch(session.find("sign_in"), 0, 0);
      assertThat(session.source()).contains("Trail Backpack");
      assertThat(session.http().get("/screenshot").asString()).startsWith("iVBOR");
      assertThat(session.http().get("/contexts")).hasSize(1);
    }
    assertThat(tapped()).containsExactly("Email", "Password", "Sign in");
    assertThat(bed.sessions()).isEmpty();
  }

  @Test
  void commandsOnTheWholeDeviceReachThePhone() {
    Map<String, ?> place = Map.of("latitude", 48.5, "longitude", 2.25, "altitude", 0);
    try (AppiumSession session = start(Map.of())) {
      session.open("trailshop://settings");
      session.tap("use_location");
      assertThat(session.http().get("/alert/text").asString()).contains("your location");
      session.http().post("/alert/accept", Map.of());
      session.http().post("/orientation", Map.of("orientation", "LANDSCAPE"));
      JsonNode window = session.http().get("/window/rect");
      assertThat(window.path("width").asInt()).isGreaterThan(window.path("height").asInt());
      session.http().post("/location", Map.of("location", place));
      session.http().post("/appium/device/terminate_app", Map.of("appId", APP_ID));
      session.http().post("/appium/device/activate_app", Map.of("appId", APP_ID));
    }
    assertThat(bed.actions())
        .extracting(Action::kind)
        .containsSubsequence("openUrl", "tap", "tap", "rotate", "setLocation", "terminateApp")
        .containsSubsequence("terminateApp", "launchApp");
    assertThat(bed.actions()).extracting(Action::text).contains("48.5,2.25");
  }

  @Test
  void aDriverListsAppsAndPullsTheirFiles() {
    String folder = "@" + APP_ID + (configuration.isIos() ? ":documents/" : "/files/");
    try (AppiumSession session = start(Map.of())) {
      assertThat(session.mobile("listApps", Map.of()).has(APP_ID)).isTrue();
      assertThat(session.mobile("deviceInfo", Map.of()).has("timeZone")).isTrue();
      assertThat(pull(session, "pullFile", folder + "notes/packing list.txt"))
          .asString(UTF_8)
          .contains("Café au lait");
      assertThat(pull(session, "pullFile", folder + "images/trail map.bin")).hasSize(256);
      assertThatThrownBy(() -> pull(session, "pullFile", folder + "absent.txt"))
          .isInstanceOf(Endpoint.Refused.class);
    }
  }

  @Test
  void noResetKeepsAStaleBuildEvenWhenAnInstallIsEnforced() {
    saveNote();
    Map<String, ?> capabilities =
        Map.of("app", file(Build.TWO), "noReset", true, "enforceAppInstall", true);
    try (AppiumSession session = AppiumSession.start(bed, capabilities)) {
      assertThat(notes(session)).contains(SAVED);
    }
    assertThat(bed.deviceLog().appChanges()).isEmpty();
  }

  @Test
  void installingInASessionChangesTheBuildAndKeepsTheData() {
    saveNote();
    try (AppiumSession session = start(Map.of("noReset", true))) {
      install(session, Build.TWO);
      session.http().post("/appium/device/activate_app", Map.of("appId", APP_ID));
      assertThat(session.source()).contains(ONLY_IN_BUILD_TWO);
      assertThat(notes(session)).contains(SAVED);
    }
    assertThat(bed.deviceLog().appChanges()).containsExactly(new Installed(APP_ID, 2));
  }

  @Test
  void aRefusedInstallFailsOnceWithItsReason() {
    bed.refuseNextInstall("INSTALL_FAILED_UPDATE_INCOMPATIBLE");
    try (AppiumSession session = start(Map.of("noReset", true))) {
      assertThatThrownBy(() -> install(session, Build.TWO))
          .hasMessageContaining("INSTALL_FAILED_UPDATE_INCOMPATIBLE");
      install(session, Build.THREE);
    }
    assertThat(bed.deviceLog().appChanges()).containsExactly(new Installed(APP_ID, 3));
  }

  @Test
  void fullResetReinstallsAndLosesTheData() {
    saveNote();
    try (AppiumSession session =
        AppiumSession.start(bed, Map.of("app", file(Build.TWO), "fullReset", true))) {
      assertThat(session.source()).contains(ONLY_IN_BUILD_TWO);
      assertThat(notes(session)).doesNotContain(SAVED);
    }
    assertThat(bed.deviceLog().appChanges())
        .containsSubsequence(new Uninstalled(APP_ID), new Installed(APP_ID, 2));
  }

  @Test
  void aRunningAppRestartsOnlyWhenItsLaunchIsForced() {
    start(Map.of("noReset", true, "autoLaunch", false)).close();
    assertThat(bed.deviceLog().of(Launched.class)).isEmpty();
    start(Map.of("noReset", true)).close();
    start(Map.of("noReset", true)).close();
    assertThat(bed.deviceLog().of(Launched.class)).hasSize(1);
    start(Map.of("noReset", true, "forceAppLaunch", true)).close();
    assertThat(bed.deviceLog().events())
        .containsSubsequence(new Launched(APP_ID), new Stopped(APP_ID), new Launched(APP_ID));
  }

  @Test
  void settingsReachTheDeviceAndLastForOneSession() {
    try (AppiumSession session = start(Map.of("settings[snapshotMaxDepth]", 2))) {
      assertThat(session.source()).doesNotContain("Password");
    }
    assertThat(bed.deviceLog().of(SettingsReceived.class))
        .anyMatch(received -> received.settings().has("snapshotMaxDepth"));
    try (AppiumSession session = start(Map.of())) {
      assertThat(session.source()).contains("Password");
    }
  }

  @Test
  void aResetEndsEverySessionAndRestoresTheFirstBuild() {
    start(Map.of());
    install(start(Map.of()), Build.TWO);
    bed.reset();
    assertThat(bed.sessions()).isEmpty();
    assertThat(bed.actions()).isEmpty();
    assertThat(bed.deviceLog().events()).isEmpty();
    try (AppiumSession session = start(Map.of("noReset", true))) {
      assertThat(session.source()).contains("Password").doesNotContain(ONLY_IN_BUILD_TWO);
    }
  }

  @Test
  void nothingListensBeyondLoopback() {
    start(Map.of()).close();
    assertThat(bed.boundAddresses())
        .hasSizeGreaterThan(3)
        .allMatch(address -> address.startsWith("127.0.0.1:") || address.endsWith("/usbmuxd"));
  }

  @Test
  void appiumReachesNoPortButTheBedsOwn() {
    try (StaticSite outside = StaticSite.ofFolder(bed.appFile(Build.ONE).getParent())) {
      String url = outside.url("/" + bed.appFile(Build.ONE).getFileName());
      assertThatThrownBy(() -> AppiumSession.start(bed, Map.of("app", url)))
          .hasMessageContaining("The test bed refuses");
      assertThat(bed.refusedAddresses()).containsOnly(URI.create(url).getAuthority());
    }
  }

  /** Starts the installed shop. */
  AppiumSession start(Map<String, ?> capabilities) {
    Map<String, Object> all = new HashMap<>(capabilities);
    all.put(configuration.isIos() ? "bundleId" : "appPackage", APP_ID);
    return AppiumSession.start(bed, all);
  }

  void saveNote() {
    try (AppiumSession session = start(Map.of("noReset", true))) {
      notes(session);
      session.type("note", "Buy rope\n");
      assertThat(session.source()).contains(SAVED);
    }
  }

  /** The source of the Notes screen, which never comes to rest. */
  String notes(AppiumSession session) {
    Map<String, ?> noWait = Map.of("waitForIdleTimeout", 0, "animationCoolOffTimeout", 0);
    session.http().post("/appium/settings", Map.of("settings", noWait));
    session.open("trailshop://notes");
    return session.source();
  }

  String file(Build build) {
    return bed.appFile(build).toString();
  }

  void install(AppiumSession session, Build build) {
    session.mobile("installApp", Map.of(configuration.isIos() ? "app" : "appPath", file(build)));
  }

  byte[] pull(AppiumSession session, String command, String path) {
    return Base64.getDecoder()
        .decode(session.mobile(command, Map.of("remotePath", path)).asString());
  }

  List<String> tapped() {
    return bed.actions().stream().filter(a -> a.kind().equals("tap")).map(Action::target).toList();
  }
}

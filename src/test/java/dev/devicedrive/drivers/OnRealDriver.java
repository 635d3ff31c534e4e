package dev.devicedrive.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.drivers.DeviceEvent.Installed;
import dev.devicedrive.drivers.DeviceEvent.SettingsReceived;
import dev.devicedrive.drivers.DriverBed.Configuration;
import dev.devicedrive.drivers.DriverBed.Option;
import dev.devicedrive.sandbox.SampleApps.Build;
import dev.devicedrive.sandbox.log.Event.Action;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** The product over stdio, through real Appium and a real driver: what holds for each of them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnRealDriver extends PhoneContract {
  private static final List<String> PURCHASE = List.of("Sign in", "Add", "Cart", "Checkout");

  final Configuration configuration;
  DriverBed bed;
  private Launch launch;

  OnRealDriver(Configuration configuration) {
    this.configuration = configuration;
  }

  @BeforeAll
  void startBed(@TempDir Path scratch) {
    bed = DriverBed.start(configuration, scratch, Option.ADB_SHELL);
    launch =
        ServerProcess.in(scratch)
            .env(bed.environment())
            .env("DEVICE_DRIVE_SECRET_PASSWORD", "marker-s3cret");
    server = launch.start();
  }

  @AfterEach
  void nothingIsLeftOpenOrWentUnanswered() {
    end();
    List<String> left = bed.sessions();
    List<String> unanswered = bed.deviceLog().unanswered();
    bed.reset();
    assertThat(left).isEmpty();
    assertThat(unanswered).isEmpty();
    assertThat(bed.refusedAddresses()).isEmpty();
  }

  @AfterAll
  void stopBed() {
    server.close();
    bed.close();
  }

  @Override
  boolean isIos() {
    return configuration.isIos();
  }

  @Override
  String device() {
    return "'platformName':'%s','udid':'%s'".formatted(bed.platformName(), bed.udid());
  }

  @Override
  List<Action> actions() {
    return bed.actions();
  }

  @Test
  void theDemosFlowAndItsReplayEraseNothingAndTapOnlyWhatWasAsked() {
    String session = start("'app':'" + bed.appFile(Build.ONE) + "'").field("sessionId");
    act(
        "{'action':'type','target':'Email','text':'shopper@example.com'}",
        "{'action':'type','target':'Password','secret':'PASSWORD'}",
        "{'action':'tap','target':'Sign in'}");
    act("{'action':'tap','target':'Add','near':'Trail Backpack'}");
    act("{'action':'tap','target':'Cart'}");
    act("{'action':'tap','target':'Checkout'},{'action':'expect','target':'Order confirmed'}");
    assertThat(end().ok().field("state")).isEqualTo("ended");
    assertThat(taps()).isEqualTo(PURCHASE);

    String saved =
        server.call("saveTestCase", Map.of("sessionId", session, "name", "buy")).ok().field("path");
    assertThat(StoredText.of(Path.of(saved))).contains("\"reset\": false");
    assertThat(
            server
                .call("runTestCase", "{'name':'buy'}")
                .ok()
                .json()
                .at("/results/0/status")
                .asString())
        .isEqualTo("passed");

    assertThat(taps()).isEqualTo(Stream.concat(PURCHASE.stream(), PURCHASE.stream()).toList());
    assertThat(bed.deviceLog().appChanges()).containsOnly(new Installed(APP, 1));
    assertThat(bed.appiumLog()).doesNotContain("marker-s3cret");
    assertThat(server.readJson("automobile:test-timings").findValuesAsString("testMethod"))
        .contains("buy");
  }

  @Test
  void aCrashsCauseReachesTheReplyTheLogsTheReportAndTriageAndNoLaterSession() {
    String session = start().field("sessionId");
    act(
        NOTES,
        "{'action':'type','target':'Note','text':'typed-marker'},{'action':'expect','state':'noProblems'}");

    ToolResult crashed = attempt(CRASH);
    String report = end().field("report");

    String cause = "The shop was asked to crash";
    assertThat(crashed.field("message")).contains(cause);
    assertThat(crashed.json().path("problems").findValuesAsString("kind")).containsExactly("crash");
    assertThat(server.call("getLogs", Map.of("sessionId", session)).ok().text())
        .contains(cause, "Trail Shop has started")
        .doesNotContain("Scan failed");
    assertThat(server.call("getLogs", Map.of("sessionId", session, "kind", "device")).ok().text())
        .contains("Scan failed")
        .doesNotContain("typed-marker");
    assertThat(StoredText.of(Path.of(report))).contains(cause);
    assertThat(server.call("triageSession", Map.of("sessionId", session)).text())
        .contains("app_crashed", cause);
    assertThat(start().json().has("problems")).isFalse();
    act("{'action':'expect','state':'noProblems'}");
  }

  @Test
  void everyStepRuns() {
    List<String> steps =
        List.of(
            "{'action':'type','target':'Email','text':'ada@example.com'}",
            "{'action':'clear','target':'Email'}",
            "{'action':'key','text':'tab'}",
            "{'action':'hideKeyboard'}",
            "{'action':'tap','target':'Browse as guest'}",
            "{'action':'doubleTap','target':'Add','near':'Trail Backpack'}",
            "{'action':'longPress','target':'Add','near':'Summit Tent'}",
            "{'action':'expect','text':'Items in cart: 3'}",
            "{'action':'read','target':'Items in cart: 3','as':'CART'}",
            "{'action':'scroll'}",
            "{'action':'swipe','direction':'down'}",
            "{'action':'gesture','body':{'actions':[{'action':'press','options':{'x':150,'y':900}},"
                + "{'action':'moveTo','options':{'x':150,'y':700}},{'action':'release'}]}}",
            "{'action':'scrollTo','target':'Hammock'}",
            "{'action':'drag','target':'Hammock','direction':'up'}",
            "{'action':'pinch','direction':'out'}",
            "{'action':'tap','target':'Settings'}",
            "{'action':'select','target':'Currency','text':'Euro'}",
            "{'action':'tap','target':'Use my location'}",
            "{'action':'alert','text':'dismiss'}",
            "{'action':'back'}",
            "{'action':'goTo','text':'Settings'}",
            "{'action':'rotate','text':'landscape'}",
            "{'action':'rotate','text':'portrait'}",
            "{'action':'setLocation','text':'48.85,2.35'}",
            "{'action':'context','text':'native'}",
            "{'action':'wait','durationMs':1}",
            "{'action':'terminateApp','text':'" + APP + "'}",
            "{'action':'launchApp','text':'" + APP + "'}",
            "{'action':'openUrl','text':'trailshop://products'}",
            "{'action':'raw','path':'/orientation'}");
    String measure = "{'action':'measureScroll'}";
    start();

    steps.forEach(this::act);
    ToolResult measured = attempt(measure);

    // RealDriversStateTest has the steps on a device's state, and use sends nothing of its own.
    String elsewhere =
        "upload|set(Permission|Clipboard|Appearance|Network)|getClipboard|biometric|(install|clear|background)App|use";
    assertThat(dev.devicedrive.step.Action.values())
        .filteredOn(step -> !step.word().matches(elsewhere))
        .allMatch(step -> (steps + measure).contains("{'action':'" + step.word() + "'"));
    if (isIos()) {
      assertThat(measured.error()).isEqualTo("UNSUPPORTED");
    } else {
      assertThat(measured.ok().json().at("/value/frameCount").asInt())
          .as(measured.text())
          .isPositive();
    }
    assertThat(server.readJson("automobile:performance-results").findValues("frameCount"))
        .hasSize(isIos() ? 0 : 1);
    assertThat(taps())
        .filteredOn(label -> !label.matches("Currency|Euro|Back"))
        .containsExactly(
            "Browse as guest", "Settings", "Use my location", "Don't allow", "Settings");
    assertThat(actions())
        .extracting(Action::kind)
        .contains(
            "type",
            "clear",
            "key",
            "doubleTap",
            "longPress",
            "swipe",
            "drag",
            "rotate",
            "setLocation",
            "terminateApp",
            "launchApp",
            "openUrl");
    assertThat(bed.deviceLog().appChanges()).isEmpty();
  }

  @Test
  void everyResourceOfADeviceIsRead() {
    String session = start().field("sessionId");
    act("{'action':'tap','target':'Browse as guest'}");
    String device = "automobile:devices/" + bed.udid();
    String files = device + "/apps/" + APP + "/files/documents";

    assertThat(server.readJson("automobile:devices/booted").findValuesAsString("assignedSession"))
        .contains(session);
    assertThat(
            server
                .readJson("automobile:apps?deviceId=" + bed.udid())
                .findValuesAsString("packageName"))
        .contains(APP);
    assertThat(server.readJson(device + "/localization").path("locale").asString())
        .isEqualTo("en-US");
    assertThat(server.readJson(files).findValuesAsString("path"))
        .contains("notes/packing list.txt");
    assertThat(server.readResource(files + "/notes/packing%20list.txt").path("text").asString())
        .contains("Café");
    assertThat(server.readJson("automobile:navigation/graph").toString())
        .contains("Browse as guest");
  }

  @Test
  void aBuildWithTheSameVersionRunsAndKeepsTheData() {
    start();
    act(NOTES, SAVE_NOTE);
    end();

    assertThat(start("'app':'" + bed.appFile(Build.TWO) + "'").list()).contains("Sign in now");

    act(NOTES, "{'action':'expect','text':'Saved: Buy rope'}");
    assertThat(bed.deviceLog().appChanges()).containsExactly(new Installed(APP, 2));
    assertThat(bed.sessions()).hasSize(1);
  }

  @Test
  void resetErasesTheDataAndRunsTheGivenBuild() {
    start();
    act(NOTES, SAVE_NOTE);
    end();

    assertThat(start("'app':'" + bed.appFile(Build.TWO) + "','reset':true").list())
        .contains("Sign in now");

    act(NOTES, "{'action':'expect','text':'No saved note'}");
  }

  @Test
  void aBuildThatWillNotInstallFailsTheStartAndErasesNothing() {
    String reason =
        isIos()
            ? "MismatchedApplicationIdentifierEntitlement"
            : "INSTALL_FAILED_UPDATE_INCOMPATIBLE";
    bed.refuseNextInstall(reason);

    ToolResult reply = tryStart("'app':'" + bed.appFile(Build.TWO) + "'");

    assertThat(reply.error()).isEqualTo("UPSTREAM_ERROR");
    assertThat(reply.field("message")).contains(reason);
    assertThat(reply.field("next")).contains("reset");
    assertThat(bed.deviceLog().appChanges()).isEmpty();
  }

  @Test
  void aFormatOneTestStillStartsWithoutItsAppsData() throws IOException {
    start();
    act(NOTES, SAVE_NOTE);
    end();
    String test =
        "{'formatVersion':1,'start':{%s,'app':'%s'},'steps':[%s,{'action':'expect','text':'No saved note'}]}"
            .formatted(device(), bed.appFile(Build.ONE), NOTES);

    assertThat(replay(test)).isEqualTo("passed");
  }

  @Test
  void theDeviceGetsOurSettingsButForTheCallersOwn() {
    start("'capabilities':{'settings[waitForIdleTimeout]':7}");

    ObjectNode last = Json.object();
    bed.deviceLog().of(SettingsReceived.class).forEach(it -> last.setAll(it.settings().asObject()));
    assertThat(last.path("waitForIdleTimeout").asInt()).isEqualTo(7);
    assertThat(last.path("snapshotMaxDepth").asInt()).isEqualTo(isIos() ? 60 : 200);
    assertThat(last.path("animationCoolOffTimeout").asString("")).isEqualTo(isIos() ? "0" : "");
  }

  @Test
  void aSecondStartOnTheDeviceIsRefusedFromAnyServerAndTheFirstGoesOn() {
    start();

    assertThat(tryStart("'app':'" + APP + "'").error()).isEqualTo("DEVICE_UNAVAILABLE");
    try (ServerProcess other = launch.start()) {
      assertThat(other.call("startSession", Map.of("platformName", bed.platformName())).error())
          .isEqualTo("DEVICE_UNAVAILABLE");
    }
    act("{'action':'tap','target':'Browse as guest'}");
  }
}

package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.SampleApps;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps that set a phone's state, on the sandbox. */
class StateStepsTest {
  private static final String LAUNCH = "{'action':'launchApp','text':'dev.devicedrive.shop'}";
  private static final String SECRET = "marker-clip-s3cret";

  @TempDir Path scratch;
  private InProcessServer server;

  @BeforeEach
  void startServer() throws IOException {
    server = InProcessServer.in(scratch).env("DEVICE_DRIVE_SECRET_KEY", SECRET).startInProcess();
    Files.writeString(server.workspace().resolve("a.png"), "picture");
    SampleApps.write(server.workspace().resolve("two.apk"), SampleApps.Build.TWO);
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void theStepsAreReportedSavedAndReplayedAndStoppingTheAppIsNoCrash() {
    String id =
        start("'udid':'sandbox-android','app':'dev.devicedrive.shop','locale':'de_de'")
            .field("sessionId");
    act(
            "{'action':'setAppearance','text':'dark'}",
            "{'action':'setNetwork','text':'offline'}",
            "{'action':'setNetwork','text':'online'}",
            "{'action':'setClipboard','secret':'KEY'}",
            "{'action':'getClipboard'}",
            "{'action':'setClipboard','text':'ORD-7'}",
            "{'action':'upload','path':'" + server.workspace().resolve("a.png") + "'}",
            "{'action':'backgroundApp'}",
            permit("granted"),
            "{'action':'openUrl','text':'trailshop://settings'}",
            "{'action':'expect','text':'Location: allowed'}",
            permit("denied"),
            LAUNCH,
            "{'action':'clearApp'}",
            LAUNCH,
            "{'action':'installApp','path':'two.apk'}",
            LAUNCH,
            "{'action':'expect','text':'Sign in now'}")
        .ok();
    assertThat(server.readJson("automobile:devices/sandbox-android/localization").toString())
        .contains("de-DE");
    String report =
        server.call("control", "{'status':'done','reason':'Checked'}").ok().field("report");
    assertThat(StoredText.of(Path.of(report)).replaceAll("<[^>]+>", ""))
        .contains(
            "Switch to dark mode",
            "Go offline",
            "ORD-7",
            "Grant the permission",
            "Erase the data of the app",
            "de-DE");

    assertThat(StoredText.of(Path.of(report).resolveSibling("session.log")))
        .contains("is not recorded by Kobiton for a test case: [/execute/sync]");
    ToolResult saved =
        server.call("saveTestCase", Map.of("sessionId", id, "name", "state", "cloud", false)).ok();
    assertThat(saved.json().path("secrets").toString()).contains("DEVICE_DRIVE_SECRET_KEY");
    assertThat(StoredText.of(Path.of(saved.field("path"))))
        .contains("\"locale\": \"de-DE\"", "\"a.png\"", "ORD-7")
        .doesNotContain(scratch.toString());
    assertThat(
            server
                .call("runTestCase", "{'name':'state'}")
                .ok()
                .json()
                .at("/results/0/status")
                .asString())
        .isEqualTo("passed");
    assertThat(StoredText.holding(server.workspace(), SECRET)).isEmpty();
  }

  @Test
  void anIphonesClipboardIsReachedThroughItsAgentAndTheAppComesBack() {
    start("'udid':'sandbox-ios'");
    assertThat(act("{'action':'getClipboard'}").ok().field("value")).isEmpty();
    assertThat(
            act("{'action':'setClipboard','text':'ORD-7'}", "{'action':'getClipboard'}")
                .ok()
                .field("value"))
        .isEqualTo("ORD-7");
    act("{'action':'expect','text':'Welcome'}").ok();
  }

  @Test
  void onlyAVisibleFileOfTheWorkspaceIsSent() throws IOException {
    Path root = server.workspace();
    Path outside = Files.writeString(scratch.resolve("key.apk"), "private");
    Path hidden =
        Files.writeString(Files.createDirectory(root.resolve(".git")).resolve("b.apk"), "private");
    Files.writeString(root.resolve(".env.apk"), "private");
    Files.createSymbolicLink(root.resolve("out.apk"), outside);
    Files.createSymbolicLink(root.resolve("in.apk"), hidden);
    Files.createSymbolicLink(root.resolve("up"), scratch);
    Files.createSymbolicLink(root.resolve("same.png"), root.resolve("a.png"));
    start("'udid':'sandbox-android'");
    Map<String, String> refusals =
        Map.of(
            outside.toString(),
            "outside",
            "../key.apk",
            "outside",
            "../absent.apk",
            "outside",
            "out.apk",
            "outside",
            "up/key.apk",
            "outside",
            ".env.apk",
            "hidden",
            ".git/b.apk",
            "hidden",
            "in.apk",
            "hidden",
            "absent.apk",
            "does not exist");
    for (String action : List.of("upload", "installApp")) {
      refusals.forEach(
          (path, why) -> {
            ToolResult reply = act("{'action':'%s','path':'%s'}".formatted(action, path));
            assertThat(reply.error()).isEqualTo("BAD_INPUT");
            assertThat(reply.field("message")).contains(why);
          });
    }
    assertThat(act("{'action':'upload','path':'.'}").field("message")).contains("not a file");
    assertThat(act("{'action':'installApp','path':'a.png'}").field("message"))
        .contains("not named as a build");
    assertThat(act("{'action':'upload','path':'same.png'}").ok().field("value"))
        .isEqualTo("/sdcard/Pictures/device-drive/same.png");
  }

  @Test
  void noDataIsErasedOnAGuess() {
    start("'udid':'sandbox-android'");
    assertThat(act("{'action':'clearApp'}").error()).isEqualTo("BAD_INPUT");
    assertThat(act("{'action':'clearApp','text':'com.example.absent'}").error())
        .isEqualTo("NOT_FOUND");
    act("{'action':'expect','text':'Welcome'}").ok();
  }

  @Test
  void aPermissionThatTheAppDoesNotAskForIsRefusedWithThoseThatItDoes() {
    start("'udid':'sandbox-android'");
    ToolResult reply = act("{'action':'setPermission','text':'SEND_SMS','state':'granted'}");
    assertThat(reply.error()).isEqualTo("UNSUPPORTED");
    assertThat(reply.json().path("permissions").toString()).contains("CAMERA");
  }

  @Test
  void terminateSessionPutsTheSettingsBackFirst() {
    String id = start("'udid':'sandbox-android'").field("sessionId");
    act("{'action':'setAppearance','text':'dark'}").ok();
    assertThat(server.workspace().resolve(".kobiton/device-settings")).isNotEmptyDirectory();
    assertThat(server.call("terminateSession", Map.of("sessionId", id)).ok().json().has("warning"))
        .isFalse();
    assertThat(server.workspace().resolve(".kobiton/device-settings")).isEmptyDirectory();
  }

  @Test
  void anExportNamesEachStepThatItRefuses() throws IOException {
    List<String> refused =
        List.of(
            "'upload','path':'a.png'",
            "'setPermission','text':'camera','state':'granted'",
            "'setClipboard','text':'a'",
            "'getClipboard'",
            "'setAppearance','text':'dark'",
            "'setNetwork','text':'slow'",
            "'biometric','text':'fail'",
            "'installApp','path':'a.apk'",
            "'clearApp'");
    Files.writeString(
        Files.createDirectories(server.workspace().resolve(".kobiton/tests")).resolve("state.json"),
        refused.stream()
            .map(step -> "{'action':" + step + "}")
            .collect(Collectors.joining(",", "{'start':{'udid':'sandbox-android'},'steps':[", "]}"))
            .replace('\'', '"'));
    Finished export =
        InProcessServer.in(scratch).runInProcess("export", "state", "--format", "java");
    assertThat(export.exitCode()).isNotZero();
    refused.forEach(step -> assertThat(export.stderr()).contains(step.split("'", -1)[1] + ": "));
  }

  private static String permit(String state) {
    return "{'action':'setPermission','text':'location','state':'" + state + "'}";
  }

  private ToolResult start(String arguments) {
    return server.call("startSession", "{" + arguments + "}").ok();
  }

  private ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }
}

package dev.devicedrive.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a session changes on a phone, and undoes however it ends. */
class DeviceSetupTest {
  private static final String ANDROID = "'platformName':'Android','udid':'SERIAL1'";
  private static final String SIMULATOR =
      "'platformName':'iOS','udid':'6B1E2C3A-0F4D-4E5A-9B7C-1D2E3F4A5B6C','app':'com.example.shop'";
  private static final String DARK = "{'action':'setAppearance','text':'dark'}";
  private static final String SCRIPT = "POST /execute/sync";

  private final MockHub hub = new MockHub();

  /** What each {@code mobile:} command answers. */
  private final Map<String, Object> answers =
      new ConcurrentHashMap<>(
          Map.of("getUiMode", "auto", "getCurrentPackage", "com.example.shop", "queryAppState", 4));

  private final Map<String, Consumer<JsonNode>> effects = new ConcurrentHashMap<>();

  @TempDir Path scratch;
  private InProcessServer server;

  @BeforeEach
  void startServer() {
    effects.put("setUiMode", args -> answers.put("getUiMode", args.path("value").asString()));
    effects.put("setConnectivity", args -> answers.put("getConnectivity", args));
    answerScripts();
    server = launch();
  }

  @AfterEach
  void stop() {
    server.close();
    hub.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"done", "blocked", "maxIters", "serverStops", "agentDies"})
  void aSettingIsPutBackBeforeEveryKindOfEnd(String end) {
    start(ANDROID + ",'maxIters':3");
    act(DARK, "{'action':'setAppearance','text':'light'}").ok();
    List<Object> atDelete = new CopyOnWriteArrayList<>();
    hub.on(
        "DELETE",
        command -> {
          atDelete.add(answers.get("getUiMode"));
          return MockHub.value(null);
        });
    switch (end) {
      case "maxIters" -> act(DARK);
      case "serverStops" -> restart();
      case "agentDies" -> {
        hub.on(
            "GET /source",
            MockKobiton.json(
                500,
                "{'value':{'error':'unknown error','message':'instrumentation process is not running'}}"));
        act(DARK);
      }
      default -> server.call("control", "{'status':'" + end + "','reason':'Over','end':true}").ok();
    }
    assertThat(atDelete).containsExactly("auto");
  }

  @Test
  void theServerThatTakesASessionUpPutsBackWhatAnEarlierOneChanged() {
    String id;
    try (ServerClient first = ServerProcess.in(scratch).env(hub.environment()).startInProcess()) {
      id = first.call("startSession", "{" + ANDROID + ",'keepAlive':true}").ok().field("sessionId");
      first.call("act", "{'steps':[" + DARK + "]}").ok();
    }
    assertThat(answers).containsEntry("getUiMode", "yes");
    server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Over")).ok();
    assertThat(answers).containsEntry("getUiMode", "auto");
  }

  @Test
  void whatATimedOutSessionLeftIsPutBackByTheNextOnThatDevice() {
    start(ANDROID);
    act(DARK).ok();
    hub.on(SCRIPT, MockHub.error(404, "invalid session id"));
    assertThat(end().field("warning")).contains("Not put back", "appearance");
    answerScripts();
    start("'platformName':'Android','udid':'OTHER'");
    end();
    assertThat(answers).containsEntry("getUiMode", "yes");
    assertThat(start(ANDROID).field("hint")).contains("Put back", "appearance");
    assertThat(answers).containsEntry("getUiMode", "auto");
  }

  @Test
  void aSettingThatDoesNotChangeFailsAndOneThatCannotBeReadIsLeftAlone() {
    effects.clear();
    start(ANDROID);
    assertThat(act(DARK).field("message")).contains("did not change");
    assertThat(act("{'action':'setNetwork','text':'offline'}").field("message"))
        .contains("could not be put back");
    assertThat(sent("setConnectivity")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"192.0.2.7:5555", "adb-R5CT1-xYz._adb-tls-connect._tcp"})
  void theNetworkThatCarriesOurLinkIsNotCut(String serial) {
    answers.put("getConnectivity", Map.of("wifi", true));
    hub.on(
        "POST /session",
        MockHub.value(Map.of("sessionId", "s", "capabilities", Map.of("deviceUDID", serial))));
    start("'platformName':'Android'");
    for (String network : List.of("offline", "slow")) {
      assertThat(act("{'action':'setNetwork','text':'" + network + "'}").field("message"))
          .contains("our own link");
    }
    assertThat(sent("setConnectivity|networkSpeed")).isEmpty();
  }

  @Test
  void anEmulatorIsSlowedOnMobileDataAndItsSensorTakesAFinger() {
    answers.put("getConnectivity", Map.of("wifi", true, "data", false));
    start("'platformName':'Android','udid':'emulator-5554'");
    act("{'action':'setNetwork','text':'slow'}").ok();
    assertThat(answers)
        .containsEntry(
            "getConnectivity", MockKobiton.tree("{'wifi':false,'data':true,'airplaneMode':false}"));
    act("{'action':'setNetwork','text':'online'},{'action':'biometric','text':'match'},{'action':'biometric','text':'fail'}")
        .ok();
    assertThat(answers)
        .containsEntry(
            "getConnectivity", MockKobiton.tree("{'wifi':true,'data':false,'airplaneMode':false}"));
    assertThat(sent("networkSpeed|fingerprint"))
        .containsExactly(
            "{'speed':'edge'}",
            "{'speed':'full'}",
            "{'fingerprintId':1}",
            "{'fingerprintId':9999}");
  }

  @Test
  void aSimulatorTakesWhatAnIphoneRefusesAndGetsItsSettingsBack() throws IOException {
    answers.putAll(
        Map.of(
            "getPermission",
            "unset",
            "isBiometricEnrolled",
            false,
            "deviceInfo",
            Map.of("currentLocale", "en_GB")));
    effects.put(
        "setPermission",
        args -> answers.put("getPermission", args.at("/access/photos").asString()));
    effects.put(
        "enrollBiometric", args -> answers.put("isBiometricEnrolled", args.path("isEnabled")));
    Files.writeString(server.workspace().resolve("a.png"), "abc");
    start(SIMULATOR + ",'locale':'zh-Hant-TW'");
    assertThat(capabilities().get(1).toString())
        .contains("\"appium:language\":\"zh-Hant\"", "\"appium:locale\":\"zh-Hant_TW\"");
    assertThat(act("{'action':'biometric','text':'fail'}").ok().field("hint"))
        .contains("repeat this step");
    act("{'action':'setPermission','text':'photos','state':'granted'},{'action':'upload','path':'a.png'},{'action':'clearApp'}")
        .ok();
    assertThat(sent("sendBiometricMatch"))
        .hasSize(2)
        .allMatch(args -> args.contains("'match':false"));
    assertThat(sent("pushFile|clearApp"))
        .containsExactly(
            "{'remotePath':'a.png','payload':'YWJj'}", "{'bundleId':'com.example.shop'}");
    assertThat(answers).containsEntry("getPermission", "yes");
    end();
    assertThat(answers)
        .containsEntry("getPermission", "unset")
        .containsEntry("isBiometricEnrolled", Json.tree(false));
    assertThat(sent("configureLocalization")).singleElement().asString().contains("en_GB");
  }

  @Test
  void aStartThatFailsAfterChangingTheLocalePutsItBack() {
    answers.put("deviceInfo", Map.of("locale", "fr_CA"));
    hub.on(
        "POST /session",
        command ->
            command.body().toString().contains("appPackage")
                ? MockHub.error(500, "session not created")
                : MockHub.value(Map.of("sessionId", "s", "capabilities", Map.of())));
    assertThat(
            server
                .call("startSession", "{" + ANDROID + ",'app':'com.example.shop','locale':'de-DE'}")
                .isError())
        .isTrue();
    assertThat(capabilities())
        .extracting(sent -> sent.path("appium:language").asString(""))
        .containsExactly("", "de", "fr");
    assertThat(hub.commands("DELETE")).hasSize(2);
  }

  @Test
  void theEarlierClipboardComesBackAndIsNeverStored() {
    String earlier = Base64.getEncoder().encodeToString("the owner's note".getBytes(UTF_8));
    answers.put("getClipboard", earlier);
    effects.put(
        "setClipboard", args -> answers.put("getClipboard", args.path("content").asString()));
    start(ANDROID);
    act("{'action':'setClipboard','text':'one'},{'action':'setClipboard','text':'two'}").ok();
    assertThat(StoredText.holding(server.workspace(), earlier)).isEmpty();
    assertThat(StoredText.holding(server.workspace(), "the owner")).isEmpty();
    end();
    assertThat(answers).containsEntry("getClipboard", earlier);
  }

  @Test
  void anAppThatDiesInTheBackgroundIsNotQuietlyRestarted() {
    effects.put("backgroundApp", args -> answers.put("queryAppState", 1));
    start(ANDROID);
    assertThat(act("{'action':'backgroundApp'}").error()).isEqualTo("APP_CRASHED");
    assertThat(hub.commands(".*activate_app")).isEmpty();
  }

  @Test
  void aLongVideoIsStoredInPartsThatTheReportAndTheArtifactsLink() {
    AtomicInteger part = new AtomicInteger();
    hub.on(
        "POST /appium/stop_recording_screen",
        command ->
            MockHub.value(
                Base64.getEncoder()
                    .encodeToString(("part " + part.incrementAndGet()).getBytes(UTF_8))));
    String id = start(ANDROID + ",'video':true").field("sessionId");
    for (int minute = 0; minute < 5; minute++) {
      server.time().sleep(Duration.ofSeconds(61));
      act("{'action':'wait','durationMs':0}").ok();
    }
    assertThat(StoredText.of(Path.of(end().field("report"))))
        .contains("href=\"video-001.mp4\"", "href=\"video-003.mp4\"");
    JsonNode artifacts = server.call("getSessionArtifacts", Map.of("sessionId", id)).ok().json();
    assertThat(artifacts.path("videoState").asString()).isEqualTo("ready");
    assertThat(
            artifacts
                .path("videos")
                .valueStream()
                .map(file -> StoredText.of(Path.of(file.asString()))))
        .containsExactly("part 1", "part 2", "part 3");
    assertThat(hub.commands(".*start_recording_screen")).hasSize(3);
  }

  @Test
  void aVideoGoesOnThroughAPauseAndALongWait() {
    start(ANDROID + ",'video':true");
    server.time().pass(Duration.ofMinutes(7));
    assertThat(hub.commands(".*start_recording_screen")).hasSize(4);
    act("{'action':'wait','durationMs':240000}").ok();
    assertThat(hub.commands(".*start_recording_screen")).hasSize(6);
  }

  @Test
  void anAppThatDoesNotComeBackFromTheBackgroundFailsTheStep() {
    effects.put("backgroundApp", args -> answers.put("queryAppState", 3));
    start(ANDROID);
    assertThat(act("{'action':'backgroundApp'}").field("message")).contains("did not come back");
  }

  @ParameterizedTest
  @ValueSource(strings = {ANDROID, SIMULATOR})
  void aSimulatedLocationEndsWithTheSession(String device) {
    start(device);
    act("{'action':'setLocation','text':'48.85,2.35'}").ok();
    assertThat(sent("reset.*ocation")).isEmpty();
    assertThat(end().json().has("warning")).isFalse();
    assertThat(sent("reset.*ocation")).hasSize(1);
  }

  @Test
  void anUploadHasItsFilesNameHoweverThePathEnds() {
    Fixtures.write(server.workspace().resolve("cat.png"), "abcd");
    start(ANDROID);
    assertThat(act("{'action':'upload','path':'cat.png/x/..'}").ok().field("value"))
        .endsWith("/Pictures/device-drive/cat.png");
  }

  @ParameterizedTest
  @ValueSource(strings = {"launchApp", "terminateApp", "clearApp"})
  void anAppIdWithShellSyntaxDoesNotReachAndroid(String action) {
    start(ANDROID);
    assertThat(act("{'action':'" + action + "','text':'a.b;echo'}").error()).isEqualTo("BAD_INPUT");
    assertThat(hub.commands("POST .*"))
        .noneMatch(command -> command.body().toString().contains("echo"));
  }

  @Test
  void aHubThatCannotRecordSaysSoOnceAndTheSessionGoesOn() {
    hub.on(".*recording_screen", MockHub.error(404, "unknown command"));
    assertThat(start(ANDROID + ",'video':true").field("hint")).contains("No video");
    server.time().sleep(Duration.ofMinutes(3));
    act(DARK).ok();
    assertThat(end().json().has("warning")).isFalse();
    assertThat(hub.commands(".*recording_screen")).hasSize(1);
  }

  private void answerScripts() {
    hub.on(
        SCRIPT,
        command -> {
          effects.getOrDefault(name(command), args -> {}).accept(command.body().at("/args/0"));
          return MockHub.value(answers.get(name(command)));
        });
  }

  private static String name(MockHub.Command command) {
    return command.body().path("script").asString().replace("mobile: ", "");
  }

  private List<String> sent(String names) {
    return hub.commands(SCRIPT).stream()
        .filter(command -> name(command).matches(names))
        .map(command -> command.body().at("/args/0").toString().replace('"', '\''))
        .toList();
  }

  private List<JsonNode> capabilities() {
    return hub.commands("POST /session").stream()
        .map(command -> command.body().at("/capabilities/alwaysMatch"))
        .toList();
  }

  private InProcessServer launch() {
    return InProcessServer.in(scratch).env(hub.environment()).startInProcess();
  }

  private void restart() {
    server.close();
    server = launch();
  }

  private ToolResult start(String arguments) {
    return server.call("startSession", "{" + arguments + "}").ok();
  }

  private ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  private ToolResult end() {
    return server.call("control", "{'status':'done','reason':'Over'}").ok();
  }
}

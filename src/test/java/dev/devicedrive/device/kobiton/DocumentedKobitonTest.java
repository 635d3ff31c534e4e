package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.CREATE;
import static dev.devicedrive.testing.MockKobiton.UDID;
import static dev.devicedrive.testing.MockKobiton.session;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.kobiton.api.AiToolName;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What Kobiton's documentation and plugin say about capabilities, conversion and cleanup. */
class DocumentedKobitonTest extends OnKobiton {
  private static final String RECORD = "GET /v1/sessions/9001";
  private static final String SAVE = "{'sessionId':'%s','name':'flow','overwrite':true}";

  @Test
  void anIphoneIsAskedForVisibilityAndSystemWindowsUnlessTheCallerSaysOtherwise() {
    kobiton.devices(MockKobiton.device(501, UDID, "iPhone", true, false).replace("Android", "iOS"));
    serveMock();

    assertThat(sent("{}").toString())
        .contains("\"kobiton:includeVisible\":true", "\"kobiton:includeSystemWindows\":true");
    assertThat(sent("{'includeVisible':false}").toString())
        .contains("\"kobiton:includeVisible\":false");
    assertThat(sent("{'runtime':'appium'}").toString()).doesNotContain("kobiton:include");
  }

  @Test
  void theSandboxsIphoneThenTellsWhatIsHidden() {
    serveSandbox(Map.of());

    Path folder = Path.of(start("sandbox-ios").field("sessionDir"));
    act("{'action':'openUrl','text':'trailshop://products'}").ok();

    assertThat(StoredText.of(folder.resolve("iter-002.xml"))).contains("visible=\"false\"");
  }

  @Test
  void eachOfKobitonsCapabilitiesGetsItsPrefix() {
    List<String> names =
        List.of(
            "baselineSessionId",
            "deviceTags",
            "deviceTagType",
            "flexCorrect",
            "instrument",
            "passcodeType",
            "useConfiguration",
            "web-find",
            "workApp",
            "xpath2");
    ObjectNode given = Json.object().put("appium:passcodeKey", "739182");
    names.forEach(name -> given.put(name, "x"));
    serveMock();

    JsonNode sent = sent(given.toString().replace('"', '\''));

    assertThat(names).allMatch(name -> sent.has("kobiton:" + name));
    assertThat(sent.path("kobiton:passcodeKey").asString()).isEqualTo("739182");
    assertThat(StoredText.of(server.workspace().resolve(".kobiton/sessions/wd-abc/caps.json")))
        .contains("passcodeKey")
        .doesNotContain("739182");
  }

  @Test
  void theHostIsNamedAsKobitonSpellsItInTheHeaderAndTheCapability() {
    serveMock();
    server.call("reserveDevice", Map.of("udid", UDID)).ok();

    assertThat(sent("{}").path("kobiton:aiToolName").asString()).isEqualTo("Codex");
    assertThat(kobiton.requests("reserveDevice").get(0).getHeaders().get("X-AI-Tool-Name"))
        .isEqualTo("Codex");
    assertThat(AiToolName.of("mon h\u00f4te\r\nX: 1")).isEqualTo("mon-h-te-X-1");
  }

  @Test
  void theCloudCopyWaitsUntilTheRecordIsComplete() {
    kobiton
        .tool("saveTestCase", MockKobiton.text("{'id':'case-1'}"))
        .tool("updateTestCase", MockKobiton.text("{}"));
    driveOnMock("{}");
    server.call("control", DONE).ok();
    kobiton.on(
        RECORD,
        request -> {
          assertThat(kobiton.requests("saveTestCase")).isEmpty();
          return MockKobiton.json(
              200, session(9001, time.elapsed().toSeconds() < 60 ? "START" : "COMPLETE"));
        });

    int call = server.send("saveTestCase", SAVE.formatted("wd-abc"));

    assertThat(server.await(call).json().at("/cloud/testCaseId").asString()).isEqualTo("case-1");
    assertThat(time.elapsed().toSeconds()).isBetween(60L, 66L);
    assertThat(progressOf(call)).anyMatch(news -> news.contains("to complete the session"));
  }

  @ParameterizedTest
  @CsvSource({"START,still calls the session running", "TIMEOUT,has the session as TIMEOUT"})
  void aSessionThatIsNotCompleteIsNotSentForConversion(String state, String cause) {
    kobiton.on(RECORD, session(9001, state));
    driveOnMock("{}");
    server.call("control", DONE).ok();

    JsonNode cloud = cloudCopy("wd-abc");

    assertThat(cloud.path("saved").asBoolean()).isFalse();
    assertThat(cloud.path("message").asString()).contains(cause);
    assertThat(kobiton.requests("saveTestCase")).isEmpty();
  }

  @Test
  void aBasicAppiumSessionIsRefusedAtOnceEvenWhileItIsOpen() {
    driveOnMock("{'runtime':'Appium'}");

    assertThat(cloudCopy("wd-abc").path("message").asString()).contains("never converts");
    assertThat(kobiton.requests(RECORD)).isEmpty();
  }

  @Test
  void onTheSandboxTheCopyOutwaitsAMinuteOfLagAndALocationIsRecorded() {
    serveSandbox(Map.of("LAG_MS", "60000"));
    String id = start("sandbox-android").field("sessionId");
    act("{'action':'setLocation','text':'1,2'}").ok();
    server.call("control", DONE).ok();

    assertThat(cloudCopy(id).propertyNames()).containsExactly("saved", "testCaseId");
  }

  @Test
  void aStartAfterOurCleanEndWaitsOutFiveMinutesOfCleanup() {
    serveSandbox(Map.of("CLEANUP_MS", "300000"));
    start("sandbox-android");
    server.call("control", DONE).ok();

    ToolResult refused = server.call("reserveDevice", "{'udid':'sandbox-android'}");
    int call = server.send("startSession", "{'udid':'sandbox-android'}");

    assertThat(refused.field("cause")).isEqualTo("cooldown");
    server.await(call).ok();
    assertThat(progressOf(call)).anyMatch(news -> news.contains("to be ready"));
    assertThat(sandbox.log().of(Event.SessionCreated.class)).hasSize(2);
  }

  @Test
  void aCleanupThatNeverEndsIsGivenUp() {
    serveMock();
    start(UDID);
    server.call("control", DONE).ok();
    kobiton.on(CREATE, MockKobiton.notCreated("device_unavailable"));

    assertThat(server.call("startSession", Map.of("udid", UDID)).error())
        .isEqualTo("DEVICE_UNAVAILABLE");
    assertThat(time.elapsed().toSeconds()).isBetween(300L, 340L);
  }

  @Test
  void aSecondReservationSaysThatTheFirstStandsAndIsNoLonger() {
    serveSandbox(Map.of());
    ToolResult first =
        server.call("reserveDevice", "{'udid':'sandbox-ios','durationMinutes':5}").ok();

    ToolResult second =
        server.call("reserveDevice", "{'udid':'sandbox-ios','durationMinutes':90}").ok();

    assertThat(first.json().has("warning")).isFalse();
    assertThat(second.field("expiresAt")).isEqualTo(first.field("expiresAt"));
    assertThat(second.field("warning"))
        .contains("Nothing new", "not for 90 minutes", "terminateReservation");
  }

  private JsonNode sent(String capabilities) {
    start(UDID, capabilities);
    server.call("control", DONE).ok();
    List<JsonNode> all = kobiton.sent(CREATE);
    return all.get(all.size() - 1).at("/capabilities/alwaysMatch");
  }

  private void driveOnMock(String capabilities) {
    serveMock();
    start(UDID, capabilities);
    act("{'action':'expect','target':'Go'}").ok();
  }

  private JsonNode cloudCopy(String id) {
    return server.call("saveTestCase", SAVE.formatted(id)).ok().json().path("cloud");
  }
}

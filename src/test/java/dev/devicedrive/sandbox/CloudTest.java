package dev.devicedrive.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.core.Failure;
import dev.devicedrive.sandbox.SandboxFixture.Answer;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import okhttp3.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CloudTest {
  private static final String ANDROID = "sandbox-android";

  @RegisterExtension final SandboxFixture bench = new SandboxFixture();

  @Test
  void listsSimulatedDevicesAndFiltersThem() {
    bench.start("DEVICES", "3", "OFFLINE", "sandbox-android-2, sandbox-ios");
    bench.open("sandbox-android-3");

    assertThat(bench.get("/v1/devices").json().path("privateDevices"))
        .hasSize(4)
        .allMatch(device -> device.path("simulated").asBoolean());
    assertThat(
            bench.get("/v1/devices?isOnline=true&isBooked=false").json().findValuesAsString("udid"))
        .containsExactly(ANDROID);
    assertThat(bench.get("/v1/devices/9003/status").at("/isBooked")).isEqualTo("true");
    assertThat(reserve("sandbox-ios").toString()).contains("device_unavailable");
    assertThat(bench.newSession("sandbox-ios", "").text()).contains("device_unavailable");
  }

  @Test
  void refusesOnlyTheKeyWrong() {
    bench.signIn("ada", "anything");
    assertThat(bench.get("/v1/users/me").at("/username")).isEqualTo("ada");

    bench.signIn("ada", "wrong");
    assertThat(bench.get("/v1/users/me").status()).isEqualTo(401);
    assertThat(bench.post("/mcp", "{}").status()).isEqualTo(401);
    assertThat(bench.newSession(ANDROID, "").status()).isEqualTo(401);
  }

  @Test
  void aReservedDeviceIsNotReadyAtOnceAndIsOnlyForItsHolder() {
    bench.start("READY_MS", "1000");
    long id = reserve(ANDROID).path("reservation_id").asLong();

    assertThat(reserve(ANDROID).toString()).contains("device_unavailable");
    assertThat(bench.get("/v1/devices/9001/status").at("/isBooked")).isEqualTo("false");
    assertThat(bench.newSession(ANDROID, "").at("/value/message")).contains("not ready");
    bench.pass(1000);
    bench.open(ANDROID).quit();
    bench.signIn("grace", "key");
    assertThat(bench.newSession(ANDROID, "").at("/value/error")).isEqualTo("session not created");
    bench.tool("terminateReservation", "'reservationId':" + id);
    assertThat(bench.newSession(ANDROID, "").status()).isEqualTo(200);
  }

  @Test
  void theTerminateRouteStartsACooldownThatTheStatusHides() {
    Driver driver = bench.open(ANDROID);
    assertThat(bench.newSession(ANDROID, "").text()).contains("currently in use");
    String terminate = "/v1/sessions/" + driver.number() + "/terminate";

    assertThat(bench.delete(terminate).status()).isEqualTo(200);

    assertThat(bench.delete(terminate).status()).isEqualTo(400);
    assertThat(driver.get("/source").at("/value/error")).isEqualTo("invalid session id");
    assertThat(bench.get("/v1/devices/9001/status").at("/isBooked")).isEqualTo("false");
    assertThat(reserve(ANDROID).toString()).contains("device_unavailable");
    assertThat(bench.newSession(ANDROID, "").text()).contains("device_unavailable");
    bench.time.sleep(bench.sandbox().cooldown());
    assertThat(bench.newSession(ANDROID, "").status()).isEqualTo(200);
    assertThat(bench.tool("saveTestCase", "'sessionId':" + driver.number()).toString())
        .contains("TERMINATED");
  }

  @Test
  void theRecordTrailsTheEndAndItsLinksComeLater() throws IOException {
    bench.start("LAG_MS", "1000");
    Driver driver = bench.open(ANDROID);
    assertThat(driver.post("/se/log", "{'type':'logcat'}").text()).contains("Unsupported URI");
    driver.quit();
    String record = "/v1/sessions/" + driver.number();

    assertThat(bench.get(record).at("/state")).isEqualTo("START");
    bench.pass(1000);
    assertThat(bench.get(record).text()).contains("COMPLETE").doesNotContain("video");
    bench.pass(1000);
    assertThat(bench.get(record).at("/video/path")).contains(".mp4");
    try (Response logs = bench.call("GET", bench.get(record).at("/log/downloadUrl"), null)) {
      assertThat(SandboxFixture.unzip(logs.body().bytes()).get("appium.log"))
          .contains("Unsupported URI");
    }
  }

  @Test
  void pagesSessionsNewestFirst() {
    String last = "";
    for (int i = 0; i < 21; i++) {
      Driver driver = bench.open(ANDROID);
      last = driver.number();
      driver.quit();
    }

    assertThat(bench.get("/v1/sessions").at("/data/0/id")).isEqualTo(last);
    assertThat(bench.get("/v1/sessions?page=2").json().path("data")).hasSize(1);
    assertThat(bench.get("/v1/sessions?platform=iOS").json().path("data")).isEmpty();
  }

  @Test
  void privateModeKeepsTypedTextOutOfEveryRecord() {
    Driver driver = bench.open(ANDROID);
    driver.type("email", "plain");
    driver.post("/appium/settings", "{'settings':{'kobiton:privateMode':true}}");
    driver.type("email", "marker");

    assertThat(driver.text("email")).isEqualTo("plainmarker");
    assertThat(bench.get("/v1/sessions/" + driver.number() + "/commands").text())
        .contains("plain")
        .doesNotContain("marker");
    assertThat(bench.get("/sandbox/log").text()).contains("plain").doesNotContain("marker");
  }

  @Test
  void savesAndNamesACompletedSession() {
    Driver driver = bench.open(ANDROID);
    driver.quit();
    assertThat(bench.tool("saveTestCase", "'sessionId':" + driver.number()).toString())
        .contains("this one is START");
    bench.pass(300);
    String id = bench.tool("saveTestCase", "'sessionId':" + driver.number()).path("id").asString();
    JsonNode renamed =
        bench.tool(
            "updateTestCase",
            "'testCaseId':'" + id + "','modifications':[{'action':'update_info','name':'Buy'}]");

    assertThat(renamed.path("name").asString()).isEqualTo("Buy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'platformName':'iOS' | platformName",
        "'appium:platformVersion':'9' | platformVersion",
        "'appium:automationName':'XCUITest' | automationName",
        "'browserName':'chrome' | no browser",
        "'appium:app':'kobiton-store:v77' | not found",
        "'appium:newCommandTimeout':1801 | newCommandTimeout"
      })
  void refusesCapabilitiesThatDoNotFit(String capability, String cause) {
    Answer answer = bench.newSession(ANDROID, capability);

    assertThat(answer.at("/value/error")).isEqualTo("session not created");
    assertThat(answer.at("/value/message")).contains(cause);
    assertThat(bench.sandbox().openSessions()).isEmpty();
  }

  @Test
  void anIdleSessionTimesOut() {
    Driver driver = bench.open(ANDROID, "'appium:newCommandTimeout':60");
    bench.pass(59_000);
    assertThat(driver.get("/source").status()).isEqualTo(200);
    bench.pass(61_000);

    assertThat(driver.get("/source").status()).isEqualTo(404);
    assertThat(bench.sandbox().log().events())
        .contains(new Event.SessionEnded(driver.id(), Event.Ending.TIMED_OUT));
  }

  @Test
  void tenMinutesOfSilenceEndASessionWhateverItAskedFor() {
    Driver driver = bench.open(ANDROID, "'appium:newCommandTimeout':1800");
    bench.pass(601_000);
    assertThat(driver.get("/source").status()).isEqualTo(404);
  }

  @Test
  void theIosSourceTellsWhatIsVisibleOnlyWhenAskedWithKobitonsPrefix() {
    Map.of(
            "'appium:includeVisible':true",
            false,
            "'kobiton:includeVisible':true",
            true,
            "'kobiton:runtime':'appium'",
            true)
        .forEach(
            (capability, told) -> {
              Driver driver = bench.open("sandbox-ios", capability);
              assertThat(driver.source().contains(" visible=")).as(capability).isEqualTo(told);
              driver.quit();
            });
  }

  @Test
  void systemWindowsBringIosPromptsIntoTheSource() {
    Driver driver = bench.open("sandbox-ios", "'kobiton:includeSystemWindows':true");
    driver.go("settings");
    driver.tap("use_location");
    assertThat(driver.source()).contains("XCUIElementTypeAlert");
  }

  @Test
  void aBasicAppiumSessionNeverBecomesATestCase() {
    Driver driver = bench.open(ANDROID, "'kobiton:runtime':'appium'");
    driver.quit();
    bench.pass(300);
    assertThat(bench.tool("saveTestCase", "'sessionId':" + driver.number()).toString())
        .contains("cannot become a test case");
  }

  @Test
  void idsDifferBetweenSandboxes() {
    String first = bench.open(ANDROID).number();
    bench.start();

    assertThat(bench.open(ANDROID).number()).isNotEqualTo(first);
  }

  @Test
  void portalPagesShowTheScreenAndKeepTextAsText() {
    assertThat(bench.get("/devices/launch?id=9001").text()).contains("No session");
    Driver driver = bench.open(ANDROID, "'kobiton:sessionName':'<b>name'");
    driver.type("email", "<script>");

    assertThat(bench.get("/devices/launch?id=9001&view=device-only").text())
        .contains(driver.get("/screenshot").at("/value"));
    assertThat(bench.get("/sessions/" + driver.number() + "/explorer").text())
        .contains("&lt;script&gt;", "&lt;b&gt;name")
        .doesNotContain("<script>", "<b>");
  }

  @Test
  void badRequestsAreRefusedAndTheServerGoesOn() {
    assertThat(bench.get("/v2/devices").status()).isEqualTo(404);
    assertThat(bench.get("/v1/sessions?page=x").status()).isEqualTo(400);
    assertThat(bench.post("/v2/apps", "{nope").status()).isEqualTo(400);
    assertThat(bench.post("/session", "[]").at("/value/error")).isEqualTo("session not created");
    assertThat(
            bench
                .post("/mcp", "{'id':1,'method':'tools/call','params':{'name':'reserveDevice'}}")
                .text())
        .contains("userIntent is required");
    assertThat(bench.get("/status").at("/value/ready")).isEqualTo("true");
  }

  @ParameterizedTest
  @CsvSource({"FAULTS,2", "DIALECT,soap", "READY_MS,-1", "DEVICES,0", "DEVICES,9999", "SHELL,yes"})
  void aBadSettingIsNamed(String name, String value) {
    assertThatThrownBy(() -> SandboxFixture.options(name, value))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("DEVICE_DRIVE_SANDBOX_" + name);
  }

  @Test
  void aPortInUseIsNamed() {
    int port = URI.create(bench.sandbox().baseUrl()).getPort();

    assertThatThrownBy(() -> Sandbox.start(DefaultSandbox.options().withPort(port), bench.time))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("port " + port);
  }

  private JsonNode reserve(String udid) {
    return bench.tool("reserveDevice", "'udid':'" + udid + "'");
  }
}

package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.device.provider.StartRequests.phone;
import static dev.devicedrive.device.provider.StartRequests.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.webdriver.Hub;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.MockKobiton;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class CapabilitiesTest {
  private static final Device PIXEL = phone("P1", "Pixel 8", "14");

  @AutoClose private final MockKobiton cloud = new MockKobiton();
  private final Redactor redactor = new Redactor();

  @Test
  void comeFromTheDeviceWithEveryOtherNamePrefixed() {
    assertThat(Capabilities.of(PIXEL, request("{'app':'kobiton-store:v7'}")).toJson())
        .isEqualTo(
            json(
                """
                {'platformName':'Android','appium:udid':'P1','appium:deviceName':'Pixel 8',
                 'appium:platformVersion':'14','appium:automationName':'UiAutomator2',
                 'appium:app':'kobiton-store:v7','appium:newCommandTimeout':1800}"""));
    assertThat(Capabilities.of(phone("I1", "iPhone", "17"), request("{}")).text("automationName"))
        .contains("XCUITest");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'automationName':'Espresso'}",
        "{'appium:automationName':'Espresso','automationName':'Espresso'}",
        "{'appium:options':{'automationName':'Espresso'}}",
        "{'alwaysMatch':{'appium:automationName':'Espresso'},'firstMatch':[{}]}",
        "{'desiredCapabilities':{'automationName':'Espresso','udid':null}}"
      })
  void aCallersValueReplacesTheDefaultHoweverItIsWritten(String capabilities) {
    assertThat(rendered(capabilities))
        .isEqualTo(rendered("{}").put("appium:automationName", "Espresso"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'udid':'P2'}",
        "{'appium:udid':'P2'}",
        "{'appium:options':{'udid':'P2'}}",
        "{'platformName':'iOS'}",
        "{'noReset':true,'appium:noReset':false}",
        "{'firstMatch':[{'a':1},{'a':2}]}"
      })
  void aContradictionIsRefused(String capabilities) {
    fails(ErrorCode.BAD_INPUT, () -> rendered(capabilities));
  }

  @Test
  void kobitonsOwnNamesGetItsPrefixAndBeatItsDefaults() {
    StartRequest asked = request("{'capabilities':{'scriptlessCapture':false,'noReset':true}}");
    ObjectNode sent =
        Capabilities.forKobiton(PIXEL, asked)
            .withDefault("kobiton:scriptlessCapture", true)
            .toJson();
    assertThat(sent.path("kobiton:scriptlessCapture").asString()).isEqualTo("false");
    assertThat(sent.propertyNames()).contains("appium:noReset");
  }

  @ParameterizedTest
  @CsvSource({
    "newCommandTimeout must be at most 900 seconds and not 1800, 900",
    "Invalid value for appium:newCommandTimeout, 600"
  })
  void aRefusedIdleTimeoutIsLowered(String refusal, int lowered) {
    cloud.on(MockKobiton.CREATE, MockKobiton.notCreated(refusal), MockKobiton.created());
    assertThat(open("{}").requested().path("appium:newCommandTimeout").asInt()).isEqualTo(lowered);
    assertThat(idleTimeoutsSent()).containsExactly(1800, lowered);
  }

  @Test
  void theIdleTimeoutIsLoweredOnlyOnce() {
    cloud.on(MockKobiton.CREATE, MockKobiton.notCreated("newCommandTimeout is too high"));
    fails(ErrorCode.UPSTREAM_ERROR, () -> open("{}"));
    assertThat(idleTimeoutsSent()).containsExactly(1800, 600);
  }

  @Test
  void aRefusalThatOnlyRepeatsTheRequestIsFinal() {
    cloud.on(
        MockKobiton.CREATE,
        MockKobiton.notCreated("No node has Capabilities {appium:newCommandTimeout: 1800}"));
    fails(ErrorCode.UPSTREAM_ERROR, () -> open("{}"));
    assertThat(idleTimeoutsSent()).hasSize(1);
  }

  @Test
  void anAnswerThatLeavesDoubtIsFinal() {
    cloud.on(MockKobiton.CREATE, MockKobiton.refusal(504, "newCommandTimeout exceeded"));
    fails(ErrorCode.OUTCOME_UNKNOWN, () -> open("{}"));
    assertThat(idleTimeoutsSent()).hasSize(1);
  }

  @Test
  void credentialsReachTheHubAndNothingElse() {
    cloud.on(
        MockKobiton.CREATE,
        "{'value':{'sessionId':'s','capabilities':{'se:cdp':'ws://me:MARK-four@grid/x'}}}");
    Capabilities.Opened opened =
        open(
            """
            {'bstack:options':{'userName':'ada','accessKey':'MARK-one'},'keyPassword':'android',
             'securityToken':'MARK-two','app':'https://me:MARK-three@host/a.apk',
             'resetKeyboard':true}""");

    assertThat(cloud.sent(MockKobiton.CREATE).toString())
        .contains("MARK-one", "MARK-two", "MARK-three");
    assertThat(opened.requested().toString() + opened.granted())
        .doesNotContain("MARK")
        .contains("ada", "host/a.apk", "\"appium:resetKeyboard\":true");
    assertThat(redactor.apply("MARK-one MARK-two MARK-three MARK-four android.widget.Button"))
        .isEqualTo("••• ••• ••• ••• android.widget.Button");
  }

  private static ObjectNode rendered(String capabilities) {
    return Capabilities.of(PIXEL, request("{'capabilities':" + capabilities + "}")).toJson();
  }

  private Capabilities.Opened open(String capabilities) {
    Http http = new Http(new Settings(Map.of(), Path.of("")), new FakeTime());
    return Capabilities.of(PIXEL, request("{'capabilities':" + capabilities + "}"))
        .open(new Hub(http, HttpUrl.get(cloud.url() + "/wd/hub"), null), redactor);
  }

  private List<Integer> idleTimeoutsSent() {
    return cloud.sent(MockKobiton.CREATE).stream()
        .map(body -> body.at("/capabilities/alwaysMatch/appium:newCommandTimeout").asInt())
        .toList();
  }
}

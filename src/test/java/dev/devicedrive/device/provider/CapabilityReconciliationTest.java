package dev.devicedrive.device.provider;

import static dev.devicedrive.device.provider.StartRequests.fails;
import static dev.devicedrive.device.provider.StartRequests.json;
import static dev.devicedrive.device.provider.StartRequests.phone;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CapabilityReconciliationTest {
  private static final Device PIXEL = phone("P1", "Pixel 8", "14");

  @Test
  void correctsWhatMustMatchOnlySuggestsTheDriverAndLeavesTheRest() {
    JsonNode reply =
        reconcile(
            """
            {'platformName':'ANDROID','platformVersion':'12','appium:udid':'old','app':'a.apk',
             'automationName':'Espresso','sessionName':'mine','kobiton:runtime':'xium','x':[1]}""",
            "kobiton-store:v7");

    assertThat(reply.path("capabilities"))
        .isEqualTo(
            json(
                """
                {'platformName':'ANDROID','platformVersion':'14','appium:udid':'P1',
                 'app':'kobiton-store:v7','appium:deviceName':'Pixel 8','x':[1],
                 'automationName':'Espresso','sessionName':'mine','kobiton:runtime':'xium'}"""));
    assertThat(names(reply, "mustMatch"))
        .containsExactly("platformVersion", "appium:udid", "appium:deviceName", "app");
    assertThat(reply.at("/suggested/0"))
        .isEqualTo(json("{'name':'automationName','from':'Espresso','to':'UiAutomator2'}"));
    assertThat(reply.path("untouched").valueStream().map(JsonNode::asString))
        .containsExactly("platformName", "sessionName", "kobiton:runtime", "x");
  }

  @Test
  void itsOwnResultNeedsNoFurtherCorrection() {
    JsonNode first = reconcile("{'platformVersion':14.0}", "kobiton-store:v7");
    assertThat(names(first, "mustMatch")).hasSize(4).noneMatch(name -> name.endsWith("Version"));
    assertThat(names(first, "suggested")).contains("appium:automationName", "kobiton:sessionName");
    assertThat(
            reconcile(first.path("capabilities").toString(), "kobiton-store:v7").get("mustMatch"))
        .isEmpty();
  }

  @Test
  void everySpellingIsCorrectedWhereItStands() {
    JsonNode fixed =
        reconcile("{'alwaysMatch':{'udid':'a','appium:options':{'udid':'b'}}}", null)
            .path("capabilities");
    assertThat(fixed.propertyNames()).containsExactly("alwaysMatch");
    assertThat(fixed.findValuesAsString("udid")).containsExactly("P1", "P1");
  }

  @Test
  void anAppReplacesTheBrowserUnderTheNameThatItsRuntimeReads() {
    JsonNode fixed =
        reconcile("{'browserName':'chrome','kobiton:runtime':'appium'}", "kobiton-store:v7")
            .path("capabilities");
    assertThat(fixed.propertyNames()).contains("kobiton:app").doesNotContain("browserName");
  }

  @Test
  void theBrowserIsOneThatThePlatformHas() {
    assertThat(
            reconcile("{'browserName':'Safari'}", null).at("/capabilities/browserName").asString())
        .isEqualTo("chrome");
    JsonNode onIphone =
        CapabilityReconciliation.of(
            phone("I", "iPhone", "17"),
            DeviceProvider.ScriptTarget.UDID,
            json("{'browserName':'chrome'}"),
            Optional.empty());
    assertThat(onIphone.at("/capabilities/browserName").asString()).isEqualTo("safari");
  }

  @Test
  void aLocalFileCannotBeKobitonsApp() {
    assertThat(fails(ErrorCode.BAD_INPUT, () -> reconcile("{}", "build/a.apk")).next())
        .contains("uploadAppToStore");
  }

  private static JsonNode reconcile(String capabilities, String app) {
    return CapabilityReconciliation.of(
        PIXEL, DeviceProvider.ScriptTarget.KOBITON, json(capabilities), Optional.ofNullable(app));
  }

  private static List<String> names(JsonNode reply, String list) {
    return reply.path(list).valueStream().map(change -> change.path("name").asString()).toList();
  }
}

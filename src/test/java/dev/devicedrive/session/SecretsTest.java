package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest extends OnMockHub {
  private static final String VALUE = "POST /element/7/value";
  private static final String FORM =
      android(
          node("EditText", "hint='Code' resource-id='app:id/code'", 100, 200),
          node(
              "EditText",
              "hint='Password' password='true' resource-id='app:id/password'",
              300,
              400));

  @Override
  boolean needsAProcess() {
    return true;
  }

  @Test
  void aSecretThatTheAppEchoesIsHiddenEverywhere() {
    hub.shows(FORM)
        .after(
            VALUE,
            android(node("TextView", "text='Hello marker-&lt;&amp;&gt;-s3cret!'", 100, 200)));
    start();
    assertThat(act("{'action':'type','target':'Code','secret':'LOGIN'}").ok().list())
        .contains("Hello •••!");
    act("{'action':'raw','path':'/source'}").ok();
    MockHub.Command typed = hub.commands(VALUE).get(0);
    assertThat(typed.body().get("text").asString()).isEqualTo(SECRET);
    assertThat(typed.request().getHeaders().get("X-Appium-Is-Sensitive")).isEqualTo("true");
    assertNowhere("s3cret");
  }

  @Test
  void textTypedIntoAPasswordFieldIsHiddenEvenWhereItWasStoredEarlier() {
    hub.shows(FORM)
        .after(VALUE, android(node("TextView", "text='Wrong: plain-marker-1'", 100, 200)));
    started =
        server
            .call(
                "startSession", "{'platformName':'Android','intent':'Sign in with plain-marker-1'}")
            .ok();
    act("{'action':'type','target':'Password','text':'plain-marker-1'}").ok();
    assertNowhere("plain-marker-1");
  }

  @Test
  void aPasswordFieldStaysSecretAfterItsShowButtonAndItsNeighbourPlain() {
    String show = node("Button", "text='Show' clickable='true'", 500, 600);
    String form = FORM.replace("</android.widget.Frame", show + "</android.widget.Frame");
    hub.shows(form).reactsToText().after("POST .*/click", form.replace(" password='true'", ""));
    start();

    assertThat(act("{'action':'tap','target':'Show'}").ok().list())
        .contains("textfield \"Password\"");
    act("{'action':'type','target':'Code','text':'open-words'}").ok();
    act("{'action':'type','target':'Password','text':'plain-marker-shown'}").ok();

    assertNowhere("plain-marker-shown");
    assertThat(StoredText.holding(folder(), "open-words")).isNotEmpty();
  }

  @Test
  void aPasswordIsHiddenWhenItsStepFails() {
    hub.shows(FORM)
        .on(
            VALUE,
            MockKobiton.json(
                400,
                "{\"value\":{\"error\":\"invalid argument\",\"message\":\"Cannot type plain-marker-2\"}}"));
    start();
    assertThat(act("{'action':'type','target':'Passwort','text':'plain-marker-2'}").error())
        .isEqualTo("NOT_FOUND");
    assertThat(
            act("{'action':'type','target':'Password','text':'plain-marker-2'}").field("message"))
        .contains("Cannot type •••");
    assertNowhere("plain-marker-2");
  }

  @Test
  void textTypedAtAnUnknownFocusOrThroughRawMayBeAPassword() {
    hub.shows(FORM).reactsToText();
    start();
    act("{'action':'type','text':'plain-marker-3'}").ok();
    act("{'action':'raw','path':'/element/7/value','body':{'text':'plain-marker-4'}}").ok();
    act("{'action':'raw','path':'/execute/sync','body':{'script':'mobile: type','args':[{'text':'plain-marker-6'}]}}")
        .ok();
    act("{'action':'raw','path':'/actions','body':{'actions':[{'type':'key','actions':[{'type':'keyDown','value':'plain-marker-7'}]}]}}")
        .ok();
    assertNowhere("plain-marker");
  }

  @Test
  void aPasswordThatWasAlreadyInItsFieldIsHidden() {
    hub.shows(android(node("EditText", "text='plain-marker-5' password='true'", 300, 400)));
    assertThat(start().list()).contains("password").contains("value=\"•••\"");
    assertNowhere("plain-marker-5");
  }

  @Test
  void aPinIsHiddenOnlyAsAWholeWord() {
    hub.shows(FORM)
        .after(VALUE, android(node("TextView", "text='PIN 4711 for order 947110'", 100, 200)));
    start();
    assertThat(act("{'action':'type','target':'Code','secret':'PIN'}").ok().list())
        .contains("PIN ••• for order 947110");
  }

  @Test
  void aPinIsHiddenWhereADriverAnswersWithItAsANumber() {
    start();
    hub.on("GET /pin", MockHub.value(Map.of("pin", 4711)));
    assertThat(act("{'action':'raw','path':'/pin'}").ok().json().at("/value/pin").asString())
        .isEqualTo("•••");
  }

  @Test
  void aMaskedLabelIsExpectedAsItIsShown() {
    hub.shows(android(node("TextView", "text='Hi 4711'", 100, 200)));
    start();
    act("{'action':'expect','target':'Hi •••'}").ok();
    assertThat(act("{'action':'expect','target':'Hi •••','state':'gone','timeoutMs':0}").error())
        .isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void oneDigitOfACodeDoesNotGarbleLaterScreens() {
    hub.shows(FORM).after(VALUE, android(node("TextView", "text='Step 1 of 3'", 100, 200)));
    start();
    assertThat(act("{'action':'type','target':'Password','text':'1'}").ok().list())
        .contains("Step 1 of 3");
    assertThat(
            StoredText.json(folder().resolve("iter-002.request.json")).at("/step/text").asString())
        .isEqualTo("•••");
  }

  @Test
  void ordinaryTextIsStoredAsTyped() {
    hub.shows(FORM).reactsToText();
    start();
    act("{'action':'type','target':'Code','text':'ordinary'}").ok();
    assertThat(
            StoredText.json(folder().resolve("iter-002.request.json")).at("/step/text").asString())
        .isEqualTo("ordinary");
    assertThat(hub.commands(VALUE).get(0).request().getHeaders().get("X-Appium-Is-Sensitive"))
        .isNull();
  }

  @Test
  void noOtherVariableCanBeTyped() {
    hub.shows(FORM);
    start();
    ToolResult reply = act("{'action':'type','target':'Code','secret':'NOT_A_SECRET'}");
    assertThat(reply.error()).isEqualTo("BAD_INPUT");
    assertThat(reply.field("next")).contains("DEVICE_DRIVE_SECRET_NOT_A_SECRET");
    assertThat(hub.actions()).isEmpty();
  }

  private void assertNowhere(String marker) {
    server.call("control", "{'status':'done','reason':'over'}").ok();
    assertThat(server.stdout() + ((ServerProcess) server).stderr()).doesNotContain(marker);
    assertThat(StoredText.holding(server.workspace(), marker)).isEmpty();
  }
}

package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.error;
import static dev.devicedrive.testing.MockHub.node;
import static dev.devicedrive.testing.MockHub.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No wrong tap and no repeated one, judged by what reaches the wire. */
class AtMostOnceTest extends OnMockHub {
  private static final String CLICK = "POST /element/7/click";
  private static final String PAY = "{'action':'tap','target':'Pay'}";
  private static final String PAID = android(node("TextView", "text='Paid'", 100, 300));

  static Stream<Named<MockResponse>> lostAnswers() {
    return Stream.of(
        Named.of("dropped", MockKobiton.dropped()),
        Named.of("408", MockKobiton.json(408, "")),
        Named.of("503", new MockResponse.Builder().code(503).setHeader("Retry-After", "0").build()),
        Named.of("504", MockKobiton.json(504, "<html>Gateway Timeout</html>")),
        Named.of("500 from a proxying driver", error(500, "unknown error")),
        Named.of(
            "500 that blames the driver's link",
            MockKobiton.json(500, "{\"status\":13,\"value\":{\"message\":\"socket hang up\"}}")));
  }

  @ParameterizedTest
  @MethodSource("lostAnswers")
  void aLostAnswerLeavesOneTapAndShowsTheCurrentScreen(MockResponse answer) {
    start();
    hub.on(
        CLICK,
        command -> {
          hub.shows(PAID);
          return answer;
        });
    ToolResult reply = act(PAY + "," + PAY);
    assertThat(reply.error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(reply.field("done")).isEqualTo("0");
    assertThat(reply.list()).contains("text \"Paid\"");
    assertThat(hub.actions()).containsExactly(CLICK);
    assertThat(StoredText.json(folder().resolve("iter-002.error.json")).path("error").asString())
        .isEqualTo("OUTCOME_UNKNOWN");
  }

  @Test
  void aTapThatChangesTheScreenTakesFiveRoundTripsAndItsScreenshotComesAfter() {
    start();
    int before = hub.commands(".*").size();
    hub.after(CLICK, PAID);
    assertThat(act(PAY).ok().field("settled")).isEqualTo("true");
    server.call("control", "{'status':'blocked','reason':'wait for the screenshot'}").ok();
    assertThat(hub.commands(".*").stream().skip(before).limit(6).map(command -> command.route()))
        .containsExactly(
            "GET /source", "POST /element", CLICK, "GET /source", "GET /source", "GET /screenshot");
  }

  @Test
  void aRefFromAnotherScreenSendsNothing() {
    start();
    hub.shows(android(node("Button", "text='Delete all' clickable='true'", 100, 300)));
    ToolResult reply = act("{'action':'tap','ref':'e1'}");
    assertThat(reply.error()).isEqualTo("STALE_REF");
    assertThat(reply.list()).isEqualTo("[e2] button \"Delete all\"");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void aScreenThatChangesBetweenTheReadAndTheFindIsNotTappedAtTheOldPlace() {
    start();
    hub.on(
        "POST /element",
        command -> {
          hub.shows(PAID);
          return error(404, "no such element");
        });
    assertThat(act(PAY).error()).isEqualTo("STALE_REF");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void anAmbiguousOrDisabledTargetSendsNothingAndSaysWhy() {
    String add = "text='Add' clickable='true'";
    hub.shows(
        android(
            node("Button", add, 100, 200),
            node("Button", add, 300, 400),
            node("Button", "text='Pay' enabled='false'", 500, 600)));
    start();
    ToolResult ambiguous = act("{'action':'tap','target':'Add'}");
    assertThat(ambiguous.error()).isEqualTo("AMBIGUOUS");
    assertThat(ambiguous.json().path("candidates")).hasSize(2);
    ToolResult disabled = act(PAY);
    assertThat(disabled.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(disabled.field("message")).contains("disabled");
    assertThat(hub.actions()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 400, 404, 500})
  void aKeyboardThatWillNotHideKeepsTheTapFromLandingOnIt(int status) {
    hub.shows(
        android(
            node("EditText", "hint='Name' focused='true'", 100, 200),
            node("Button", "text='Pay' clickable='true'", 2000, 2100)));
    hub.on("GET /appium/device/is_keyboard_shown", value(true))
        .on("POST /execute/sync", status == 200 ? value(null) : error(status, "unknown error"));
    start();
    assertThat(act(PAY).error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions())
        .containsOnlyOnce("POST /appium/device/press_keycode")
        .doesNotContain(CLICK, "POST /actions");
  }

  @Test
  void anErrorPassedOnWithStatus200IsNoSuccess() {
    start();
    hub.on(CLICK, error(200, "stale element reference"));
    assertThat(act(PAY).error()).isEqualTo("STALE_REF");
  }

  @Test
  void theOkOfOneSumIsNotThatOfAnother() {
    String ok = node("Button", "text='OK' clickable='true'", 300, 400);
    hub.shows(android(node("TextView", "text='Pay $10 to Ann?'", 100, 200), ok));
    start();
    hub.shows(android(node("TextView", "text='Pay $900 to Ann?'", 100, 200), ok));
    assertThat(act("{'action':'tap','ref':'e2'}").error()).isEqualTo("STALE_REF");
    assertThat(hub.actions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Could not find a connected Android device, UPSTREAM_ERROR",
    "Could not proxy command: could not find the upstream, OUTCOME_UNKNOWN",
    "Something went wrong, OUTCOME_UNKNOWN"
  })
  void aFailedStartIsInDoubtUnlessTheDriverNamesItsCause(String message, String code) {
    hub.on(
        "POST /session",
        MockKobiton.json(500, "{'value':{'error':'unknown error','message':'" + message + "'}}"));
    assertThat(server.call("startSession", "{'platformName':'Android'}").error()).isEqualTo(code);
    assertThat(hub.commands("POST /session")).hasSize(1);
  }

  @Test
  void aBatchWithAFaultyStepSendsNoneOfIt() {
    start();
    ToolResult reply = act(PAY + ",{'action':'tap','taget':'Pay'}");
    assertThat(reply.error()).isEqualTo("BAD_INPUT");
    assertThat(reply.field("message")).startsWith("Step 2").contains("\"target\"");
    assertThat(hub.actions()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"ELEMENT\":\"7\"}", "{\"element-6066-11e4-a52e-4f735466cecf\":\"7\"}", "\"7\""})
  void aFoundElementIsReadInEachShape(String found) {
    start();
    hub.on("POST /element", MockKobiton.json(200, "{\"status\":0,\"value\":" + found + "}"))
        .after(CLICK, PAID);
    act(PAY).ok();
    assertThat(hub.actions()).containsExactly(CLICK);
  }

  @Test
  void aFoundElementWithNoIdIsAClearError() {
    start();
    hub.on("POST /element", value(Map.of("id", "7")));
    assertThat(act(PAY).field("message")).contains("no element id");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void aRemovedEndpointFallsBackOnceAndIsRemembered() {
    start();
    hub.on("POST .*press_keycode", error(404, "unknown command"));
    act("{'action':'key','text':'HOME'},{'action':'key','text':'volumeUp'}").ok();
    assertThat(hub.actions())
        .containsExactly(
            "POST /appium/device/press_keycode", "POST /execute/sync", "POST /execute/sync");
    assertThat(hub.commands("POST /execute/sync").get(1).body().toString())
        .contains("mobile: pressKey", "\"keycode\":24");
  }

  @Test
  void aFailureThatProvesNothingDoesNotFallBack() {
    start();
    hub.on("POST .*press_keycode", error(500, "unknown error"));
    assertThat(act("{'action':'key','text':'enter'}").error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(hub.actions()).containsExactly("POST /appium/device/press_keycode");
  }

  @Test
  void aFailedReadIsRetried() {
    start();
    AtomicInteger reads = new AtomicInteger();
    hub.on(
        "GET /source",
        command ->
            switch (reads.incrementAndGet()) {
              case 1 -> MockKobiton.dropped();
              case 2 -> value("");
              default -> value(PAID);
            });
    assertThat(server.call("screen").ok().list()).contains("Paid");
  }

  @Test
  void aScreenThatCannotBeReadIsReportedAndNotShownAsEmptyOrAsItWas() {
    start();
    hub.shows("");
    ToolResult screen = server.call("screen");
    assertThat(screen.error()).isEqualTo("UPSTREAM_ERROR");
    assertThat(screen.list()).isEmpty();
    assertThat(screen.image()).isPresent();
    assertThat(act(PAY).error()).isEqualTo("UPSTREAM_ERROR");
    assertThat(hub.actions()).isEmpty();
    assertThat(act("{'action':'tap','x':10,'y':10}").ok().field("settled")).isEqualTo("false");
  }

  @Test
  void aTapThatWasAppliedCountsAsDoneThoughTheSessionThenVanishes() {
    start();
    hub.on(
        CLICK,
        command -> {
          hub.on("GET .*", error(404, "invalid session id"));
          return value(null);
        });
    ToolResult reply = act(PAY);
    assertThat(reply.error()).isEqualTo("SESSION_GONE");
    assertThat(reply.field("done")).isEqualTo("1");
    assertThat(StoredText.json(folder().resolve("session.json")).at("/end/outcome").asString())
        .isEqualTo("gone");
  }
}

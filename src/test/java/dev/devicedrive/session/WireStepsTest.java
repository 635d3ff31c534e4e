package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.error;
import static dev.devicedrive.testing.MockHub.node;
import static dev.devicedrive.testing.MockHub.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What steps put on the wire, and what comes back to the agent. */
class WireStepsTest extends OnMockHub {
  private static final String IPHONE =
      "<XCUIElementTypeApplication type='XCUIElementTypeApplication' x='0' y='0' width='402' height='874' visible='true'>"
          + "<XCUIElementTypeButton type='XCUIElementTypeButton' name='Go' label='Go' enabled='true' visible='true' x='10' y='10' width='80' height='40'/>"
          + "</XCUIElementTypeApplication>";

  @Override
  boolean needsAProcess() {
    return true;
  }

  @Test
  void theImagesCentreIsTheWindowsCentreOnTheWire() throws IOException {
    hub.shows(IPHONE).screenshot(new BufferedImage(1206, 2622, BufferedImage.TYPE_INT_RGB));
    BufferedImage image =
        ImageIO.read(new ByteArrayInputStream(start("iOS").image().orElseThrow()));
    assertThat(image.getHeight())
        .isEqualTo(1280)
        .isEqualTo(started.json().at("/size/height").asInt());
    act("{'action':'tap','x':%s,'y':640}".formatted(image.getWidth() / 2.0)).ok();
    JsonNode move = hub.commands("POST /actions").get(0).body().at("/actions/0/actions/0");
    assertThat(List.of(move.get("x").asInt(), move.get("y").asInt())).containsExactly(201, 437);
    assertThat(server.call("screen").ok().json().has("scale")).isTrue();
  }

  @Test
  void aPointOutsideTheImageSendsNothing() {
    start();
    assertThat(act("{'action':'tap','x':5000,'y':10}").error()).isEqualTo("BAD_INPUT");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void aNoisyScreenshotComesBackSmall() {
    BufferedImage noise = new BufferedImage(1290, 2796, BufferedImage.TYPE_INT_RGB);
    noise.setRGB(0, 0, 1290, 2796, new Random(1).ints(1290 * 2796).toArray(), 0, 1290);
    hub.screenshot(noise);
    assertThat(start().image().orElseThrow().length).isLessThan(750_000);
  }

  @Test
  void threeThousandRowsAreCutWithANoticeAndReachedByFindAndOffset() {
    hub.shows(
        android(
            IntStream.range(0, 3000)
                .mapToObj(
                    i ->
                        node(
                            "Button",
                            "text='Row %d' clickable='true'".formatted(i),
                            i * 90,
                            i * 90 + 80))
                .toArray(String[]::new)));
    assertThat(start().text().length()).isLessThan(30_000);
    String next = started.field("nextOffset");
    assertThat(server.call("screen", "{'xmlOnly':true,'offset':'%s'}".formatted(next)).list())
        .contains("\"Row " + next + "\"");
    assertThat(server.call("screen", "{'xmlOnly':true,'find':'Row 2999'}").list())
        .contains("\"Row 2999\"");
  }

  @Test
  void textOfAnyScriptReachesTheDriverWhole() {
    hub.shows(android(node("EditText", "hint='Name' resource-id='app:id/name'", 100, 200)))
        .reactsToText();
    start();
    ToolResult reply = act("{'action':'type','target':'name','text':'שלום 你好 😀'}").ok();
    assertThat(hub.commands("POST /element/7/value").get(0).body().get("text").asString())
        .isEqualTo("שלום 你好 😀");
    assertThat(reply.field("hint")).contains("The field holds \"\"");
  }

  @Test
  void aGestureIsSentAsW3cActions() {
    start();
    act("{'action':'gesture','body':{'actions':[{'action':'press','options':{'x':9,'y':9}},"
            + "{'action':'wait','options':{'ms':300}},{'action':'moveTo','options':{'x':9,'y':90}},{'action':'release'}]}}")
        .ok();
    assertThat(
            hub.commands("POST /actions")
                .get(0)
                .body()
                .at("/actions/0/actions")
                .findValuesAsString("type"))
        .containsExactly("pointerMove", "pointerDown", "pause", "pointerMove", "pointerUp");
  }

  @Test
  void rawAnswersWithTheDriversValue() {
    start();
    hub.on("POST /execute/sync", value(Map.of("level", 0.5)));
    ToolResult reply =
        act(
            "{'action':'raw','method':'post','path':'/execute/sync','body':{'script':'mobile: batteryInfo','args':[]}}");
    assertThat(reply.ok().json().at("/value/level").asDouble()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/../other/source",
        "/%2e%2e/x",
        "/a/..",
        "/",
        "//host/x",
        "/a%2Fb",
        "/a?b",
        "/a#b",
        "/a\\..\\b",
        "http://127.0.0.1/x",
        "/..;/x"
      })
  void rawCannotLeaveItsSession(String path) {
    start();
    ToolResult reply =
        server.call(
            "act", Map.of("steps", Map.of("action", "raw", "method", "DELETE", "path", path)));
    assertThat(reply.error()).isEqualTo("BAD_INPUT");
    assertThat(hub.commands("DELETE.*")).isEmpty();
  }

  @Test
  void aHybridAppsWebViewIsReadAsAPageAndTheAppAgainAfterwards() {
    start();
    hub.on("GET /contexts", value(List.of("NATIVE_APP", "WEBVIEW_app")))
        .on("POST /execute/sync", error(405, "unknown method"))
        .after("POST /context", "<html><body><a href='/terms'>Terms</a></body></html>");
    assertThat(act("{'action':'context'}").ok().json().get("value")).hasSize(2);
    assertThat(act("{'action':'context','text':'webview'}").ok().list()).contains("link \"Terms\"");
    assertThat(hub.commands("POST /context").get(0).body().get("name").asString())
        .isEqualTo("WEBVIEW_app");
    hub.after("POST /context", android(node("Button", "text='Close'", 100, 200)));
    assertThat(act("{'action':'context','text':'NATIVE_APP'}").ok().list())
        .contains("button \"Close\"");
  }

  @Test
  void theOldDialectIsReadFromStartToError() {
    hub.on(
        "POST /session",
        MockKobiton.json(200, "{\"status\":0,\"sessionId\":\"old\",\"value\":{}}"));
    assertThat(start().field("sessionId")).isEqualTo("old");
    hub.on(
        "POST /alert/accept",
        MockKobiton.json(500, "{\"status\":27,\"value\":{\"message\":\"No alert\"}}"));
    assertThat(act("{'action':'raw','method':'post','path':'/alert/accept'}").error())
        .isEqualTo("NOT_FOUND");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../escaped", "/tmp/absolute", "a\\b", "CON", "é \n"})
  void anIdFromTheServerStaysInsideTheStore(String id) {
    hub.on("POST /session", value(Map.of("sessionId", id, "capabilities", Map.of())));
    assertThat(start().field("sessionId")).isEqualTo(id);
    assertThat(folder().getParent()).isEqualTo(server.workspace().resolve(".kobiton/sessions"));
    assertThat(StoredText.json(folder().resolve("session.json")).get("sessionId").asString())
        .isEqualTo(id);
  }

  @Test
  void stepsAreReadAsModelsSendThem() {
    start();
    String asText = Json.compact(List.of(Map.of("action", "WAIT", "durationMs", "1")));
    server.call("act", Map.of("steps", asText, "wait_for_previous", true)).ok();
    server
        .call(
            "act",
            "{'steps':{'action':'expect','ref':1,'text':null,'submit':false},'screenshot':'false'}")
        .ok();
    assertThat(server.call("act", "{'steps':'tap Pay'}").field("next"))
        .contains("{\"action\":\"tap\"");
  }

  @Test
  void aRefThatWasNeverGivenOutIsNotGone() {
    start();
    assertThat(act("{'action':'expect','ref':'e99','state':'gone'}").isError()).isTrue();
  }

  @Test
  void aPlainButtonIsNotUnchecked() {
    start();
    assertThat(act("{'action':'expect','target':'Pay','state':'unchecked','timeoutMs':0}").error())
        .isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void repeatingAStepThatChangesNothingGivesAHintAndNoStop() {
    start();
    String look = "{'action':'wait','durationMs':0}";
    assertThat(act(look + "," + look).ok().json().has("hint")).isFalse();
    assertThat(act(look).ok().field("hint")).contains("repeated");
  }

  @Test
  void aDeleteThatFailsIsLoggedAndTheSessionLeftToTimeOut() {
    start();
    hub.on("DELETE", error(500, "unknown error"));
    assertThat(server.call("control", "{'status':'done','reason':'r'}").ok().field("warning"))
        .contains("time out");
    assertThat(hub.commands("DELETE.*"))
        .map(command -> command.route())
        .hasSize(4)
        .containsOnly("DELETE");
    assertThat(StoredText.of(folder().resolve("session.log"))).contains("DELETE failed");
  }

  @Test
  void aDeleteAnsweredWith404CountsAsDone() {
    start();
    hub.on("DELETE", MockKobiton.json(404, "Not found"));
    assertThat(server.call("control", "{'status':'done','reason':'r'}").ok().json().has("warning"))
        .isFalse();
  }
}

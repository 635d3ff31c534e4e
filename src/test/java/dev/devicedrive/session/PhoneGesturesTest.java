package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Time;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gestures, chords and regions on the sandbox's phones. */
class PhoneGesturesTest {
  private Sandbox sandbox;
  private InProcessServer server;
  private ToolResult started;

  @BeforeEach
  void start(@TempDir Path scratch) {
    sandbox = Sandbox.start(DefaultSandbox.options(DefaultSandbox.FULL_SCREENSHOTS), Time.SYSTEM);
    server = InProcessServer.in(scratch).against(sandbox).startInProcess();
  }

  @AfterEach
  void stop() {
    server.close();
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sandbox-android", "sandbox-ios"})
  void aSwipeCrossesItsRowAndStartsOnNoOtherControl(String udid) {
    openProducts(udid);
    act("{'action':'swipe','target':'Trail Backpack','direction':'left'}").ok();
    Event.Action swipe = applied("swipe").get(0);
    assertThat(swipe.target()).isNotEqualTo("Add");
    assertThat(swipe.row()).isEqualTo("Trail Backpack");
    assertThat(Integer.parseInt(swipe.text().split(",", -1)[0])).isLessThan(-250);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sandbox-android", "sandbox-ios"})
  void aPinchHasTwoFingers(String udid) {
    openProducts(udid);
    act("{'action':'pinch','direction':'out'},{'action':'pinch','target':'Trail Backpack','direction':'in'}")
        .ok();
    assertThat(applied("pinch")).extracting(Event.Action::text).containsExactly("out", "in");
    assertThat(act("{'action':'pinch','direction':'up'}").field("message")).contains("in, out");
  }

  @Test
  void aDragToARefIsSavedInWordsReplayedAndReported() {
    openProducts("sandbox-android");
    String ref =
        server
            .call("screen", "{'xmlOnly':true,'find':'Add'}")
            .ok()
            .list()
            .replaceFirst("(?s).*(e\\d+)] button \"Add\".*", "$1");
    act("{'action':'drag','target':'Trail Backpack','to':'"
            + ref
            + "'},{'action':'pinch','direction':'in'},{'action':'key','text':'Control+A'}")
        .ok();
    String report =
        server.call("control", "{'status':'done','reason':'over'}").ok().field("report");
    server
        .call("saveTestCase", Map.of("sessionId", started.field("sessionId"), "name", "drag"))
        .ok();

    assertThat(StoredText.of(server.workspace().resolve(".kobiton/tests/drag.json")))
        .containsPattern("\"to\": ?\\{ ?\"target\": ?\"Add\", ?\"near\"")
        .doesNotContain("\"" + ref + "\"");
    assertThat(StoredText.of(Path.of(report)).replaceAll("<[^>]*>", ""))
        .containsPattern("Drag.*Trail Backpack.* to .*Add")
        .contains("Pinch in", "ctrl+a");
    server.call("runTestCase", "{'name':'drag'}").ok();
    assertThat(applied("drag"))
        .extracting(Event.Action::text)
        .hasSize(2)
        .containsOnly(applied("drag").get(0).text());
  }

  @ParameterizedTest
  @CsvSource({"Nowhere,NOT_FOUND", "Add,AMBIGUOUS", "e9999,STALE_REF", "Trail Backpack,BAD_INPUT"})
  void aDragWithABadEndSendsNothing(String to, String error) {
    openProducts("sandbox-android");
    assertThat(act("{'action':'drag','target':'Trail Backpack','to':'" + to + "'}").error())
        .isEqualTo(error);
    assertThat(applied("drag")).isEmpty();
  }

  @Test
  void androidGetsAChordAsOneKeyWithItsMetaState() {
    openProducts("sandbox-android");
    act("{'action':'key','text':'ctrl+a'},{'action':'key','text':'shift+Tab'}").ok();
    assertThat(act("{'action':'key','text':'ctrl+é'}").error()).isEqualTo("UNSUPPORTED");
    for (String bad : List.of("ctrl+", "hyper+a", "ctrl+volumeUp", "ctrl+a+b", "hello")) {
      assertThat(act("{'action':'key','text':'" + bad + "'}").error())
          .as(bad)
          .isEqualTo("BAD_INPUT");
    }
    assertThat(applied("key"))
        .extracting(Event.Action::text)
        .containsExactly("keycode 29 meta 12288", "keycode 61 meta 65");
  }

  @Test
  void iosRefusesAChordAndSaysWhatToDo() {
    openProducts("sandbox-ios");
    ToolResult refused = act("{'action':'key','text':'meta+a'}");
    assertThat(refused.error()).isEqualTo("UNSUPPORTED");
    assertThat(refused.field("next")).contains("type");
  }

  @Test
  void aRegionIsCutToTheScreenAndKeepsTheDevicesPixels() throws IOException {
    openProducts("sandbox-android");
    ToolResult shown = server.call("screen", "{'region':'-50, 100, 250, 80'}").ok();
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(shown.image().orElseThrow()));
    assertThat(shown.json().get("region").toString())
        .contains("\"x\":0,\"y\":100,\"width\":200,\"height\":80");
    assertThat(shown.json().get("size")).isEqualTo(started.json().get("size"));
    assertThat((double) image.getWidth())
        .isCloseTo(200 / shown.json().get("scale").asDouble(), Offset.offset(2.0));
  }

  @Test
  void aBadRegionIsRefused() {
    openProducts("sandbox-ios");
    for (String bad : List.of("Add", "1,2,3", "0,0,0,10", "5000,0,10,10")) {
      assertThat(server.call("screen", Map.of("region", bad)).error())
          .as(bad)
          .isEqualTo("BAD_INPUT");
    }
    assertThat(server.call("screen", "{'region':'e9999'}").error()).isEqualTo("STALE_REF");
    String below =
        server
            .call("screen", "{'xmlOnly':true,'find':'Whistle'}")
            .ok()
            .list()
            .replaceFirst("(?s).*\\[(e\\d+)].*", "$1");
    assertThat(server.call("screen", Map.of("region", below)).field("next")).contains("scrollTo");
  }

  private void openProducts(String udid) {
    started = server.call("startSession", Map.of("udid", udid)).ok();
    act("{'action':'openUrl','text':'trailshop://products'}").ok();
  }

  private List<Event.Action> applied(String kind) {
    return sandbox.log().actions().stream().filter(action -> action.kind().equals(kind)).toList();
  }

  private ToolResult act(String steps) {
    return server.call("act", "{'steps':[" + steps + "]}");
  }
}

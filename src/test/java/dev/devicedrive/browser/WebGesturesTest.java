package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gestures, chords and regions in real Chrome, judged by what the page itself saw. */
@Tag("backends")
class WebGesturesTest {
  private static final String HEAD =
      "<!doctype html><meta name=viewport content='width=device-width,initial-scale=1'>";

  private static final String ROWS =
      """
      <div id=row style="height:80px;background:#ddd"><span>Milk</span></div>
      <button style="position:fixed;top:0;right:0;width:70px;height:70px">New</button>
      <div style="display:flex"><div id=first style="flex:1;height:90px"><span>Tea</span></div>
      <div style="flex:1;height:90px"><span>Rice</span></div></div><p id=saw>none</p>
      <script>
        let moves, start, last;
        ontouchstart = event => { moves = 0; start = last = event.touches[0]; };
        ontouchmove = event => { moves++; last = event.touches[0]; };
        ontouchend = () => saw.textContent = [
          'on', start.target.closest('[id]')?.id, moves >= 5 ? 'many' : 'few', 'moves',
          Math.abs(last.clientX - start.clientX) > innerWidth * 0.7 ? 'far' : 'near'].join(' ');
      </script>
      """;

  private static final String PRESS =
      """
      <button style="margin:200px 0 0 200px;padding:20px" onclick="saw.textContent += ' click'"
        oncontextmenu="saw.textContent += ' contextmenu'; return false">Row</button>
      <button oncontextmenu="confirm('Remove it?'); return false">Ask</button>
      <h1>Selectable</h1><p id=saw>saw:</p><p id=chosen></p>
      <script>document.onselectionchange = () => chosen.textContent = 'chose ' + getSelection()</script>
      """;

  private static final String DROP =
      """
      <div style="height:600px"></div>
      <div draggable=true style="padding:30px" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
      <div style="padding:60px;margin-bottom:330px" ondragover="return false" ondrop="saw.textContent = 'in the bin'">Bin</div>
      <div style="padding:30px" ondragover="return false"
        ondrop="saw.textContent = 'dropped ' + event.dataTransfer.getData('text'); return false">Box</div>
      <p id=saw>none</p><div style="height:2000px"></div><p>Cellar</p>
      """;

  private static final String PAD =
      """
      <div id=pad style="height:200px;touch-action:none">Map</div>
      <div role=img aria-label=Flag style="width:100px;height:50px;background:#f00"></div>
      <input aria-label=First><input aria-label=Second><p id=saw>none</p>
      <script>
        let first;
        const gap = ({touches: [a, b]}) => Math.abs(a.clientX - b.clientX);
        pad.ontouchstart = event => first = event.touches.length === 2 && gap(event);
        pad.ontouchmove = event => saw.textContent = gap(event) > first * 3 ? 'apart' : gap(event) < first / 3 ? 'together' : '';
        onkeydown = event => saw.textContent = `key ${event.key} meta ${event.metaKey}`;
      </script>
      """;

  private static StaticSite site;
  private static ServerProcess server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site =
        StaticSite.ofPages(
            Map.of(
                "/rows",
                HEAD + ROWS,
                "/press",
                HEAD + PRESS,
                "/wide-press",
                PRESS,
                "/drop",
                HEAD + DROP,
                "/wide-drop",
                DROP,
                "/pad",
                HEAD + PAD));
    server = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start();
    server.call("startSession", "{'udid':'chrome-phone'}").ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    site.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"left", "right"})
  void aSwipeCrossesTheRowInManyMovesAndStartsClearOfWhatCoversIt(String direction) {
    open("/rows");
    assertThat(
            act("{'action':'swipe','target':'Milk','direction':'" + direction + "'}").ok().list())
        .contains("on row many moves far");
  }

  @Test
  void aSwipeInAGridStartsOnItsOwnCard() {
    open("/rows");
    assertThat(act("{'action':'swipe','target':'Tea','direction':'left'}").ok().list())
        .contains("on first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/press", "/wide-press"})
  void aLongPressGivesContextmenuAndNoClick(String page) {
    open(page);
    assertThat(act("{'action':'longPress','target':'Row'}").ok().list())
        .contains("\"saw: contextmenu\"");
    assertThat(act("{'action':'tap','target':'Row'}").ok().list())
        .contains("\"saw: contextmenu click\"");
  }

  @Test
  void aLongPressSelectsAWord() {
    open("/press");
    assertThat(act("{'action':'longPress','target':'Selectable','durationMs':500}").ok().list())
        .contains("chose Selectable");
  }

  @Test
  void aLongPressThatOpensADialogLeavesNoFingerDown() {
    open("/press");
    assertThat(act("{'action':'longPress','target':'Ask'}").ok().list()).contains("Remove it?");
    assertThat(
            act("{'action':'alert','text':'accept'},{'action':'tap','target':'Row'}").ok().list())
        .contains("\"saw: click\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/drop", "/wide-drop"})
  void aDragBringsBothEndsIntoViewAndDrops(String page) {
    open(page);
    assertThat(act("{'action':'drag','target':'Card','to':'Box'}").ok().list())
        .contains("dropped card");
  }

  @Test
  void aDragWhoseEndsNeverShowTogetherIsRefused() {
    open("/drop");
    ToolResult refused = act("{'action':'drag','target':'Card','to':'Cellar'}");
    assertThat(refused.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(refused.field("next")).contains("in stages");
  }

  @Test
  void aPinchMovesTwoFingersOnItsTarget() {
    open("/pad");
    assertThat(act("{'action':'pinch','target':'Map','direction':'out'}").ok().list())
        .contains("apart");
    assertThat(act("{'action':'pinch','target':'Map','direction':'in'}").ok().list())
        .contains("together");
  }

  @Test
  void aPinchZoomsAPageBothWaysAndLaterTouchesStillArrive() {
    open("/drop");
    act("{'action':'drag','target':'Card','to':'Box'}").ok();
    open("/rows");
    double unzoomed = scale();
    act("{'action':'pinch','direction':'out'}").ok();
    double zoomed = scale();
    assertThat(zoomed).isGreaterThan(unzoomed * 1.5);
    act("{'action':'pinch','direction':'in'}").ok();
    assertThat(scale()).isLessThan(zoomed / 1.5);
    open("/rows?again");
    assertThat(act("{'action':'swipe','target':'Milk','direction':'left'}").ok().list())
        .contains("on row many moves far");
  }

  private static double scale() {
    return server.call("screen").ok().json().get("scale").asDouble();
  }

  @Test
  void chordsHoldTheirModifiersAndLetThemGo() {
    open("/pad");
    act("{'action':'type','target':'Second','text':'old'},{'action':'key','text':'ctrl+a'}").ok();
    assertThat(act("{'action':'key','text':'x'}").ok().list()).contains("value=\"x\"");
    assertThat(act("{'action':'key','text':'shift+tab'}").ok().list())
        .containsPattern("\"First\".* focused");
    assertThat(act("{'action':'key','text':'meta+Enter'}").ok().list())
        .contains("key Enter meta true");
  }

  @Test
  void aRegionShowsItsElementAtTheDevicesResolution() throws IOException {
    open("/pad");
    String ref =
        server
            .call("screen", "{'xmlOnly':true,'find':'Flag'}")
            .ok()
            .list()
            .replaceFirst("(?s).*?(e\\d+).*", "$1");
    ToolResult shown = server.call("screen", Map.of("region", ref)).ok();
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(shown.image().orElseThrow()));
    assertThat(image.getWidth()).isGreaterThan(shown.json().at("/region/width").asInt() * 3 / 2);
    assertThat(
            List.of(image.getRGB(4, 4), image.getRGB(image.getWidth() - 5, image.getHeight() - 5)))
        .containsOnly(0xffff0000);
  }

  private static void open(String page) {
    act("{'action':'openUrl','text':'" + site.url(page) + "'}").ok();
  }

  private static ToolResult act(String steps) {
    return server.call("act", "{'steps':[" + steps + "]}");
  }
}

package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gestures, keys and raw commands in real Chrome, judged by what the page itself saw. */
@Tag("backends")
class WebTouchesTest {
  private static final String PAGE =
      """
      <!doctype html><meta name=viewport content="width=device-width,initial-scale=1">
      <button id=pad style="width:100%;height:500px;touch-action:none;user-select:none">Pad</button>
      <input aria-label=Note value=old><input type=file aria-label=Upload><p id=saw>nothing</p>
      <script>
        let down, taps = 0;
        pad.onpointerdown = event => down = event;
        pad.oncontextmenu = event => event.preventDefault();
        pad.onpointerup = event => {
          const dx = event.clientX - down.clientX, dy = event.clientY - down.clientY;
          saw.textContent = dx > 40 ? 'moved right' : dy < -40 ? 'moved up'
              : event.timeStamp - down.timeStamp > 900 ? 'held' : 'taps ' + ++taps;
        };
        onkeydown = event => saw.textContent = 'key ' + event.key;
      </script>
      """;

  private static StaticSite site;
  private static ServerProcess server;
  private static Path folder;
  private static ToolResult started;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site = StaticSite.ofPages(Map.of("/", PAGE));
    server = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start();
    started = server.call("startSession", "{'udid':'chrome-phone'}").ok();
    folder = Path.of(started.field("sessionDir"));
  }

  @BeforeEach
  void openThePage() {
    act("{'action':'openUrl','text':'" + site.url("/") + "'}").ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    site.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'action':'doubleTap','target':'Pad'} | taps 2
          {'action':'longPress','target':'Pad','durationMs':1500} | held
          {'action':'swipe','target':'Pad','direction':'up'} | moved up
          {'action':'drag','target':'Pad','toX':500,'toY':350} | moved right
          {'action':'gesture','body':{'actions':[{'action':'press','options':{'x':50,'y':99}},{'action':'moveTo','options':{'x':300,'y':99}}]}} | moved right
          {'action':'key','text':'escape'} | key Escape
          """)
  void thePageSeesTheStep(String step, String seen) {
    assertThat(act(step).ok().list()).contains(seen);
  }

  @Test
  void aStepLeavesTheStrippedPageAndTheRawOneBesideIt() {
    ToolResult cleared = act("{'action':'clear','target':'Note'}").ok();
    assertThat(cleared.list()).contains("textfield \"Note\"").doesNotContain("old");
    server.call("screen").ok();
    String iteration = "iter-%03d".formatted(cleared.json().get("iter").asInt());
    assertThat(StoredText.of(folder.resolve(iteration + ".xml")))
        .contains("Pad")
        .doesNotContain("<script");
    assertThat(StoredText.of(folder.resolve(iteration + ".full.xml"))).contains("<script");
  }

  @Test
  void aStepThatChangesNothingComesWithTheImage() {
    assertThat(act("{'action':'tap','target':'nothing'}").ok().image()).isPresent();
    assertThat(act("{'action':'tap','target':'Pad'}").ok().image()).isEmpty();
  }

  @Test
  void rawReachesNoLocalFile() {
    String input =
        act("{'action':'raw','path':'/element','body':{'using':'css selector','value':'[type=file]'}}")
            .ok()
            .json()
            .get("value")
            .iterator()
            .next()
            .asString();
    String file = folder.resolve("session.json").toString();
    for (String command :
        new String[] {
          "'path':'/url','body':{'url':'file://" + file + "'}",
          "'path':'/url','body':{'url':'view-source:file://" + file + "'}",
          "'path':'/goog/cdp/execute','body':{'cmd':'Page.navigate','params':{'url':'file://"
              + file
              + "'}}",
          "'path':'/element/" + input + "/value','body':{'text':'" + file + "'}"
        }) {
      assertThat(act("{'action':'raw'," + command + "}").error()).isEqualTo("BAD_INPUT");
    }
  }

  @Test
  void aStartWithNoUrlShowsABlankPage() {
    assertThat(started.field("url")).isEqualTo("about:blank");
    assertThat(started.list()).doesNotContain("[e");
  }

  private static ToolResult act(String step) {
    return server.call("act", "{'steps':" + step + "}");
  }
}

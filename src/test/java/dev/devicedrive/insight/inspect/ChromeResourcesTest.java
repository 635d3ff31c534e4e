package dev.devicedrive.insight.inspect;

import static dev.devicedrive.insight.inspect.Reads.assertHas;
import static dev.devicedrive.insight.inspect.Reads.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("backends")
class ChromeResourcesTest {
  private static final String HEAD =
      "<!doctype html><meta name=viewport content='width=device-width'><title>Rows</title>";
  private static final String ROWS = "<p style='height:120px'>Row</p>".repeat(60);
  private static final String STATE =
      "return [document.documentElement.outerHTML, Object.getOwnPropertyNames(window).join(), scrollY].join()";

  private static StaticSite site;
  private static ServerProcess server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site =
        StaticSite.ofPages(
            Map.of(
                "/smooth", HEAD + ROWS,
                "/stutter",
                    HEAD
                        + ROWS
                        + "<script>onscroll = () => { for (const t = Date.now(); Date.now() < t + 300;); }</script>",
                "/short", HEAD + "<p>All of it</p>",
                "/panes",
                    HEAD
                        + "<div style='height:150px;overflow:auto' onscroll='document.title=\"Pane moved\"'><button>In pane</button>"
                        + ROWS
                        + "</div>"
                        + ROWS));
    server = ServerProcess.in(scratch).env("DEVICE_DRIVE_PROVIDERS", "chrome").start();

    assertHas(
        server.readJson("automobile:devices/booted"),
        "{'totalCount':2,'webCount':2,'virtualCount':2}");
    assertThat(server.handle().descendants()).as("what reading the devices started").isEmpty();
    server.call("startSession", "{'udid':'chrome-phone'}").ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    site.close();
  }

  @Test
  void aPageThatStuttersMeasuresWorseThanASmoothOne() {
    JsonNode smooth = measure("/smooth", "").ok().json().path("value");
    JsonNode stutter = measure("/stutter", "").ok().json().path("value");
    JsonNode stored = server.readJson("automobile:performance-results?limit=2").path("results");

    assertThat(stutter.path("frameRateFps").asDouble())
        .isLessThan(smooth.path("frameRateFps").asDouble());
    assertThat(stutter.path("p90Ms").asDouble())
        .isGreaterThan(250)
        .isGreaterThan(smooth.path("p50Ms").asDouble());
    assertThat(stutter.path("droppedFrames").asInt())
        .isGreaterThan(smooth.path("droppedFrames").asInt());
    assertThat(each(stored, "deviceId")).containsExactly("chrome-phone", "chrome-phone");
    assertHas(stored.get(0), "{'passed':false}");
    assertThat(stored.at("/1/metrics/frameRateFps")).isEqualTo(smooth.path("frameRateFps"));
  }

  @Test
  void measuringLeavesThePageAsItWas() {
    act("{'action':'openUrl','text':'" + site.url("/smooth") + "'},{'action':'scroll'}").ok();
    String before = script(STATE);

    act("{'action':'measureScroll'}").ok();

    assertThat(script(STATE)).isEqualTo(before).doesNotEndWith(",0");
  }

  @Test
  void aTargetChoosesItsPane() {
    measure("/panes", "").ok();
    assertThat(script("return document.title")).isEqualTo("Rows");

    measure("/panes", ",'target':'In pane'").ok();
    assertThat(script("return document.title")).isEqualTo("Pane moved");
  }

  @Test
  void aPageThatDoesNotScrollGivesNoFigures() {
    assertThat(measure("/short", "").error()).isEqualTo("NOT_INTERACTABLE");
  }

  @Test
  void localizationIsWhatThePageSees() {
    JsonNode reply = server.readJson("automobile:devices/chrome-phone/localization");

    assertThat(reply.path("locale").asString()).isEqualTo(script("return navigator.language"));
    assertThat(reply.path("timeZone").asString())
        .isEqualTo(script("return Intl.DateTimeFormat().resolvedOptions().timeZone"));
    assertThat(reply.path("timeFormat").asString()).isIn("12", "24");
    assertHas(
        reply,
        "{'platform':'web','textDirection':'ltr','calendarSystem':'gregory','inferred':['textDirection']}");
  }

  @Test
  void aBrowserHasNoAppsAndSaysSo() {
    assertHas(server.readJson("automobile:apps?deviceId=chrome-phone"), "{'code':'UNSUPPORTED'}");
  }

  private static ToolResult measure(String page, String target) {
    return act(
        "{'action':'openUrl','text':'"
            + site.url(page)
            + "'},{'action':'measureScroll'"
            + target
            + "}");
  }

  private static String script(String code) {
    return act("{'action':'raw','path':'/execute/sync','body':{'args':[],'script':'" + code + "'}}")
        .ok()
        .field("value");
  }

  private static ToolResult act(String steps) {
    return server.call("act", "{'steps':[" + steps + "]}");
  }
}

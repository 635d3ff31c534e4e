package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Limits;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps that set a browser's state, judged by what a page in real Chrome sees. */
@Tag("backends")
class ChromeStateTest {
  private static final String HEAD =
      "<!doctype html><meta charset=utf-8><meta name=viewport content='width=device-width'><p id=out></p><script>const say = text => out.textContent = text, failed = e => say('failed ' + e.message)</script>";
  private static final String SECRET = "marker-clip-s3cret";
  private static final String SHOW =
      "const show = async file => top.out.textContent = `got ${file.name} ${file.type} ${file.size} ${(await file.text()).slice(0, 4)}`;";
  private static final Map<String, String> pages = new ConcurrentHashMap<>();

  private static StaticSite site;
  private static ServerProcess server;
  private static ToolResult started;

  @BeforeAll
  static void start(@TempDir Path scratch) throws IOException {
    site = StaticSite.ofPages(pages);
    server =
        ServerProcess.in(scratch)
            .jvm("-Xmx256m")
            .env("DEVICE_DRIVE_PROVIDERS", "chrome")
            .env("DEVICE_DRIVE_SECRET_KEY", SECRET)
            .start();
    Files.writeString(server.workspace().resolve("my cat.png"), "abcd");
    started =
        server
            .call(
                "startSession",
                "{'udid':'chrome-phone','maxIters':500,'locale':'de-DE','video':true}")
            .ok();
    // A tester sets these before the first page is opened.
    act(permit("microphone", "granted"), set("setAppearance", "light"), set("setNetwork", "online"))
        .ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    site.close();
  }

  @Test
  void theLocaleAndTheAppearanceHoldInANewTabToo() {
    pages.put(
        "/tab",
        HEAD
            + "<button onclick=\"say([navigator.language, 1234.5.toLocaleString(), matchMedia('(prefers-color-scheme:dark)').matches].join(' '))\">Ask</button><a href=/tab target=_blank>Open</a>");
    act(
            "{'action':'openUrl','text':'" + site.url("/tab") + "'}",
            set("setAppearance", "dark"),
            tap("Ask"),
            shows("de-DE 1.234,5 true"))
        .ok();
    act(
            tap("Open"),
            tap("Ask"),
            shows("de-DE 1.234,5 true"),
            set("setAppearance", "light"),
            tap("Ask"),
            shows("de-DE 1.234,5 false"))
        .ok();
  }

  @Test
  void permissionsAreSetOneByOneAndALocationLeavesTheOthersAlone() {
    open(
        """
        <button onclick="Promise.all(['notifications', 'camera', 'microphone', 'idle-detection'].map(name => navigator.permissions.query({name}))).then(all => say(all.map(it => it.state).join(' ')))">Ask</button>
        <button onclick="navigator.geolocation.getCurrentPosition(p => say('at ' + p.coords.latitude), failed)">Locate</button>
        <button onclick="navigator.mediaDevices.getUserMedia({video: true}).then(it => say(it.getTracks()[0].label), failed)">Film</button>
        """);
    act(
            permit("notifications", "granted"),
            permit("camera", "granted"),
            set("setLocation", "48.85,2.35"),
            tap("Ask"),
            shows("granted granted granted prompt"),
            tap("Locate"),
            shows("at 48.85"))
        .ok();
    assertThat(act(tap("Film"), shows("fake_device_0")).isError())
        .as("the page got no real camera")
        .isFalse();
    act(permit("location", "denied"), tap("Locate"), shows("failed User denied Geolocation")).ok();
  }

  @Test
  void theClipboardIsSharedWithThePageWhosePermissionStaysAsItWas() {
    open(
        """
        <button onclick="navigator.clipboard.writeText('ORD-7').then(() => say('copied'), failed)">Copy</button>
        <button onclick="navigator.clipboard.readText().then(text => say('read ' + text), failed)">Paste</button>
        """);
    assertThat(act(tap("Copy"), shows("copied"), "{'action':'getClipboard'}").ok().field("value"))
        .isEqualTo("ORD-7");
    act(tap("Copy"), shows("copied")).ok();
    assertThat(
            act(permit("clipboard", "denied"), set("setClipboard", "Zoë 👋"), tap("Paste"))
                .ok()
                .list())
        .contains("failed");
    act(permit("clipboard", "granted"), tap("Paste"), shows("read Zoë 👋")).ok();
    ToolResult secret =
        act("{'action':'setClipboard','secret':'KEY'}", tap("Paste"), "{'action':'getClipboard'}")
            .ok();
    assertThat(secret.text()).contains("read •••").doesNotContain(SECRET);
  }

  @Test
  void requestsFailOfflineAndWorkAgainOnline() {
    open(
        "<button onclick=\"fetch(location, {cache: 'no-store'}).then(() => say(`loaded ${navigator.onLine} ${navigator.connection.rtt > 400}`), () => say('lost ' + navigator.onLine))\">Load</button>");
    act(
            set("setNetwork", "offline"),
            tap("Load"),
            shows("lost false"),
            set("setNetwork", "slow"),
            tap("Load"),
            shows("loaded true true"),
            set("setNetwork", "online"),
            tap("Load"),
            shows("loaded true false"))
        .ok();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=file aria-label=Photo onchange='show(files[0])'>",
        "<label style='cursor:pointer'>Photo<input type=file hidden onchange='show(files[0])'></label>",
        "<button onclick='f.showPicker()'>Photo</button><input id=f type=file hidden onchange='show(files[0])'>",
        "<button onclick=\"this.remove(); setTimeout(() => Object.assign(document.createElement('input'), {type: 'file', onchange: e => show(e.target.files[0])}).click(), 200)\">Photo</button>",
        "<button onclick='showOpenFilePicker().then(([it]) => it.getFile()).then(show)'>Photo</button>",
        "<iframe srcdoc=\"<input type=file aria-label=Photo onchange='parent.give(files[0])'>\"></iframe><script>window.give = file => show(file)</script>"
      })
  void aFileReachesThePageHoweverItAsksForOne(String control) {
    open("<script>" + SHOW + "</script>" + control);
    act(
            "{'action':'upload','target':'Photo','path':'my cat.png'}",
            shows("got my cat.png image/png 4 abcd"))
        .ok();
  }

  @Test
  void aPageThatAnswersAFileWithADialogHasTheFile() {
    open("<input type=file aria-label=Photo onchange='alert(`took ${files[0].name}`)'>");
    assertThat(act("{'action':'upload','target':'Photo','path':'my cat.png'}").ok().list())
        .contains("took my cat.png");
    act(set("alert", "accept")).ok();
  }

  @Test
  void aFileOfTheLargestSizeArrivesWhole() throws IOException {
    Files.writeString(server.workspace().resolve("big.pdf"), "x".repeat(Limits.UPLOAD_BYTES));
    open(
        "<script>"
            + SHOW
            + "</script><input type=file aria-label=Photo onchange='show(files[0])'>");
    act(
            "{'action':'upload','target':'Photo','path':'big.pdf'}",
            shows("got big.pdf application/pdf " + Limits.UPLOAD_BYTES))
        .ok();
    Files.writeString(server.workspace().resolve("big.pdf"), "x", StandardOpenOption.APPEND);
    assertThat(act("{'action':'upload','target':'Photo','path':'big.pdf'}").error())
        .isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void aControlThatAsksForNoFileGetsNoneAndThePageIsLeftAsItWas() {
    open(
        "<button>Photo</button><input type=file aria-label=Other onchange=\"say('got')\"><button onclick=\"say('own ' + Object.hasOwn(HTMLInputElement.prototype, 'click'))\">Ask</button>");
    ToolResult reply = act("{'action':'upload','target':'Photo','path':'my cat.png'}");
    assertThat(reply.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(reply.list()).doesNotContain("got");
    act(tap("Ask"), shows("own false")).ok();
  }

  @Test
  void clearAppErasesTheSitesDataAndBackgroundAppHidesThePage() {
    open(
        """
        <button onclick="localStorage.a = sessionStorage.b = 1; document.cookie = 'c=1'; location.reload()">Keep</button>
        <script>say(`stored ${localStorage.length} ${sessionStorage.length} ${document.cookie.length}`); document.onvisibilitychange = () => out.append(' ' + document.visibilityState)</script>
        """);
    act(
            tap("Keep"),
            shows("stored 1 1 3"),
            "{'action':'clearApp'}",
            shows("stored 0 0 0"),
            "{'action':'backgroundApp','durationMs':300}",
            shows("0 hidden visible"))
        .ok();
  }

  @Test
  void whatABrowserCannotDoIsUnsupportedWithItsReason() {
    open("");
    assertThat(started.field("hint")).contains("No video", "cannot record");
    for (String step :
        List.of(
            set("biometric", "match"),
            set("clearApp", "com.example.shop"),
            permit("photos", "granted"),
            permit("teleport", "denied"),
            "{'action':'installApp','path':'a.apk'}",
            "{'action':'upload','path':'my cat.png'}")) {
      ToolResult reply = act(step);
      assertThat(reply.error()).isEqualTo("UNSUPPORTED");
      assertThat(reply.field("message")).contains("A browser has no");
    }
  }

  private static void open(String body) {
    String path = "/page" + pages.size();
    pages.put(path, HEAD + body);
    act(set("openUrl", site.url(path))).ok();
  }

  private static ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  private static String set(String action, String text) {
    return "{'action':'%s','text':'%s'}".formatted(action, text);
  }

  private static String permit(String name, String state) {
    return "{'action':'setPermission','text':'%s','state':'%s'}".formatted(name, state);
  }

  private static String tap(String target) {
    return "{'action':'tap','target':'" + target + "'}";
  }

  private static String shows(String text) {
    return set("expect", text);
  }
}

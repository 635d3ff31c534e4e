package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages as agents meet them, driven over stdio in one session of real Chrome. */
@Tag("backends")
class RealChromeTest {
  private static final String HEAD =
      "<!doctype html><meta name=viewport content='width=device-width,initial-scale=1'>";
  private static final String SECRET = "marker-4-hunter2";
  private static final Map<String, String> pages = new ConcurrentHashMap<>();

  private static StaticSite site;
  private static ServerProcess server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    site = StaticSite.ofPages(pages);
    server =
        ServerProcess.in(scratch)
            .env("DEVICE_DRIVE_PROVIDERS", "chrome")
            .env("DEVICE_DRIVE_SECRET_KEY", SECRET)
            .start();
    server.call("startSession", "{'udid':'chrome-phone','maxIters':500}").ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    site.close();
  }

  private static ToolResult open(String body) {
    return openWhole(HEAD + body);
  }

  private static ToolResult openWhole(String html) {
    String path = "/page" + pages.size();
    pages.put(path, html);
    return act("{'action':'openUrl','text':'" + site.url(path) + "'}").ok();
  }

  private static ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  private static String tap(String target) {
    return "{'action':'tap','target':'" + target + "'}";
  }

  private static Matcher find(String regex, String text) {
    Matcher matcher = Pattern.compile(regex).matcher(text);
    assertThat(matcher.find()).as("%s in %s", regex, text).isTrue();
    return matcher;
  }

  @Test
  void aFormIsFilledAndSentAndItsSecretIsKeptOutOfRepliesAndFiles() throws IOException {
    open(
        """
        <form onsubmit="out.textContent = [...new FormData(this).values()].join('|'); return false">
        <label>Name <input name=n value=old></label>
        <label>Key <input type=password name=k oninput="setAttribute('value', value)"></label>
        <label><input type=checkbox name=c>Remember</label>
        <label><input type=radio name=r value=fast>Express</label>
        <button>Send</button></form><p id=out>
        """);
    ToolResult sent =
        act(
            "{'action':'type','target':'Name','text':'Zoë 👋'}",
            "{'action':'type','target':'Key','secret':'KEY'}",
            tap("Remember"),
            tap("Express"),
            tap("Send"));
    assertThat(sent.ok().list())
        .contains("checkbox \"Remember\" checked", "text \"Zoë 👋|•••|on|fast\"");
    server.call("screen", "{'xmlOnly':true}").ok();
    assertThat(server.stdout() + server.stderr()).doesNotContain(SECRET);
    try (Stream<Path> files = Files.walk(server.workspace())) {
      for (Path file : files.filter(it -> it.toString().matches(".*\\.(xml|json|log)")).toList()) {
        assertThat(Files.readString(file, StandardCharsets.UTF_8))
            .as("%s", file)
            .doesNotContain(SECRET);
      }
    }
  }

  @Test
  void aPagesTokensAreNeitherShownNorStored() {
    ToolResult opened =
        open(
            """
            <meta name=csrf-token content=tok-meta><h1>Account</h1><!-- tok-comment -->
            <form><input type=hidden name=a value=tok-hidden><input type=hidden id=late></form>
            <div data-page='{"user":"ann","apiToken":"tok-json"}' data-csrf=tok-data></div>
            <a href="/out?access_token=tok-link" onclick="send('tok-handler')">Leave</a>
            <script>
            const key = 'tok-script';
            late.value = 'tok-late';
            history.replaceState(0, '', '/cb?pin=2580#access_token=tok-url-7Hq2&type=bearer');
            document.body.append('At ' + location.hash);
            </script>
            """);
    assertThat(opened.field("url")).endsWith("/cb?pin=•••#access_token=•••&type=bearer");
    assertThat(act("{'action':'raw','path':'/source'}").ok().field("value"))
        .contains("<h1>Account</h1>", "ann");
    act("{'action':'raw','path':'/url'}").ok();
    assertThat(act("{'action':'expect','url':'/cb'}").ok().field("matched")).contains("pin=•••");
    server.call("screen", "{'xmlOnly':true}").ok();
    assertThat(server.stdout() + server.stderr()).doesNotContain("tok-");
    assertThat(StoredText.holding(server.workspace(), "tok-")).isEmpty();
    assertThat(StoredText.holding(server.workspace(), "<h1>Account</h1>")).isNotEmpty();
  }

  @Test
  void aPasswordGivenAsTextIsHiddenWhenShownAndWhenEncoded() {
    open(
        """
        <label>Password <input id=p type=password></label><p id=out></p>
        <button onclick="p.type = 'text'">Show</button>
        <button onclick="out.textContent = 'Sent ' + encodeURIComponent(p.value);
          history.replaceState(0, '', '?q=' + encodeURIComponent(p.value))">Send</button>
        <button onclick="p.value = [...p.value].reverse().join('')">Turn</button>
        """);
    ToolResult sent =
        act(
            "{'action':'type','target':'Password','text':'grün (Xy77zq)!'}",
            tap("Show"),
            tap("Send"),
            tap("Turn"));
    assertThat(sent.ok().field("url")).endsWith("?q=•••");
    assertThat(server.call("screen", "{'xmlOnly':true}").ok().list())
        .contains("textfield \"Password\" value=\"•••\"", "Sent •••");
    for (String piece : List.of("Xy77zq", "qz77yX")) {
      assertThat(server.stdout()).doesNotContain(piece);
      assertThat(StoredText.holding(server.workspace(), piece)).isEmpty();
    }
  }

  @Test
  void nativeAndCustomDropDownsAreChosenFrom() {
    open(
        """
        <select aria-label=Size><option>Small<option>Large</select>
        <div id=box role=combobox aria-label=Colour onclick='menu.hidden = false'>Red</div>
        <ul id=menu role=listbox hidden
            onclick='box.textContent = event.target.textContent; hidden = true'>
        <li role=option>Red<li role=option>Blue</ul>
        """);
    ToolResult chosen =
        act(
            "{'action':'select','target':'Size','text':'Large'}",
            "{'action':'select','target':'Colour','text':'Blue'}");
    assertThat(chosen.ok().list())
        .contains("\"Size\" value=\"Large\"", "\"Colour\" value=\"Blue\"");
    ToolResult missed = act("{'action':'select','target':'Size','text':'Huge'}");
    assertThat(missed.error()).isEqualTo("NOT_FOUND");
    assertThat(missed.field("next")).contains("Small", "Large");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a href=/help target=_blank>Help</a>",
        "<button onclick=\"window.open('/help')\">Help</button>"
      })
  void aNewTabIsFollowedAndBackReturnsFromIt(String opener) {
    pages.put("/help", HEAD + "<h1>Answers</h1>");
    open("<h1>Home</h1>" + opener);
    assertThat(act(tap("Help")).ok().list()).contains("heading \"Answers\"");
    assertThat(act("{'action':'back'}").ok().list()).contains("heading \"Home\"");
  }

  @Test
  void dialogsAreListedAndAnswered() {
    open(
        """
        <button onclick="out.textContent = 'Sure: ' + confirm('Delete it?')">Delete</button>
        <button onclick="out.textContent = 'Hi ' + prompt('Name?')">Greet</button><p id=out>
        """);
    assertThat(act(tap("Delete")).ok().list()).contains("dialog", "text \"Delete it?\"");
    assertThat(server.call("screen").ok().list()).contains("button \"OK\"");
    assertThat(act(tap("Cancel")).ok().list()).contains("Sure: false");
    assertThat(act(tap("Delete"), "{'action':'alert','text':'accept'}").ok().list())
        .contains("Sure: true");
    assertThat(act(tap("Greet"), "{'action':'type','text':'Ada'}", tap("OK")).ok().list())
        .contains("Hi Ada");
  }

  @Test
  void lateContentIsWaitedForBehindASpinnerOrByExpect() {
    open(
        """
        <button onclick="out.innerHTML = '<progress></progress>';
            setTimeout(() => out.textContent = 'Loaded', 1500)">Load</button>
        <button onclick="setTimeout(() => out.textContent = 'Mailed', 2000)">Mail</button><p id=out>
        """);
    assertThat(act(tap("Load")).ok().list()).contains("Loaded");
    assertThat(act(tap("Mail"), "{'action':'expect','target':'Mailed','timeoutMs':30000}").list())
        .contains("Mailed");
  }

  @Test
  void aButtonFourThousandPixelsDownIsScrolledToAndTappedOnce() {
    ToolResult page =
        open("<button style=margin-top:4000px onclick=\"textContent += '!'\">Far</button>");
    assertThat(page.list()).contains("button \"Far\" offscreen");
    assertThat(act(tap("Far")).ok().list()).contains("button \"Far!\"").doesNotContain("Far!!");
  }

  @Test
  void aRefKeepsToItsRowWhenTheListIsRedrawnAndIsStaleOnceTheRowIsGone() {
    ToolResult page =
        open(
            """
            <button onclick='names.reverse(); draw()'>Reverse</button><ul id=rows></ul>
            <script>
              var names = ['Ada', 'Bo', 'Cy', 'Di'];
              function draw() {
                rows.innerHTML = names.map((name, i) =>
                    `<li>${name} <button onclick="names.splice(${i}, 1); draw()">Remove</button>`).join('');
              }
              draw();
            </script>
            """);
    String ref = find("\"Ada\"\\s+\\[(e\\d+)] button", page.list()).group(1);
    String remove = "{'action':'tap','ref':'" + ref + "'}";
    act(tap("Reverse"), remove).ok();
    assertThat(act(remove).error()).isEqualTo("STALE_REF");
    assertThat(server.call("screen", "{'xmlOnly':true}").list())
        .contains("\"Bo\"", "\"Cy\"", "\"Di\"")
        .doesNotContain("Ada");
  }

  @Test
  void aCoveredButtonIsNotTapped() {
    open(
        "<button onclick=\"textContent = 'Paid'\">Pay</button>"
            + "<div style='position:fixed;inset:0;background:#0008'></div>");
    ToolResult refused = act(tap("Pay"));
    assertThat(refused.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(refused.list()).doesNotContain("Paid");
  }

  @ParameterizedTest
  @ValueSource(strings = {HEAD, "", HEAD + "<div style=width:1500px;height:9px></div>"})
  void boundsImageAndTapsShareOneSpaceAtAnyScale(String head) throws IOException {
    openWhole(
        head
            + "<button aria-label=Dot onclick=\"ariaLabel = 'Hit'\" style='position:absolute;"
            + "left:330px;top:700px;width:40px;height:40px;border:0;background:#00f'></button>");
    assertDotIsWhereItsBoundsSay();
  }

  @Test
  void theSpaceHoldsInLandscapeOnALaterPage() throws IOException {
    act("{'action':'rotate','text':'landscape'}").ok();
    try {
      open(
          "<button aria-label=Dot onclick=\"ariaLabel = 'Hit'\" style='position:absolute;"
              + "left:800px;top:300px;width:40px;height:40px;border:0;background:#00f'></button>");
      assertDotIsWhereItsBoundsSay();
    } finally {
      act("{'action':'rotate','text':'portrait'}").ok();
    }
  }

  @Test
  void theImageShowsWhereAScrolledPageIsAndTakingItMovesNothing() throws IOException {
    open(
        "<script>onscroll = () => onresize = () => title.innerText = 'Resized'</script>"
            + "<h1 id=title>Still</h1>"
            + "<div style='height:4000px'></div><button aria-label=Dot onclick=\"ariaLabel = 'Hit'\""
            + " style='width:40px;height:40px;border:0;background:#00f'></button>");
    act("{'action':'scrollTo','target':'Dot'}").ok();

    assertDotIsWhereItsBoundsSay();
    assertThat(server.call("screen", "{'xmlOnly':true}").ok().list()).contains("Still");
  }

  private static void assertDotIsWhereItsBoundsSay() throws IOException {
    ToolResult screen = server.call("screen", "{'bounds':true}").ok();
    Matcher at = find("\"Dot\" @(\\d+),(\\d+),(\\d+),(\\d+)", screen.list());
    int x = Integer.parseInt(at.group(1)) + Integer.parseInt(at.group(3)) / 2;
    int y = Integer.parseInt(at.group(2)) + Integer.parseInt(at.group(4)) / 2;
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(screen.image().orElseThrow()));
    assertThat(image.getRGB(x, y) >> 16 & 0xff).as("red in the blue dot").isLessThan(60);
    assertThat(act("{'action':'tap','x':%d,'y':%d}".formatted(x, y)).ok().list())
        .contains("\"Hit\"");
  }
}

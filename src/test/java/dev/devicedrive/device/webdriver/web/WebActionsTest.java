package dev.devicedrive.device.webdriver.web;

import static dev.devicedrive.device.webdriver.web.Browser.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.testing.MockHub;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("backends")
class WebActionsTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final String HIT = " onclick=\"top.document.title='hit'\"";

  static Failure failureOf(Runnable action) {
    return assertThrows(Failure.class, action::run);
  }

  @Test
  void customControlsAreListedAndTapped() {
    browser.open(
        """
        <label><input type=checkbox hidden>Hidden</label>
        <p><input id=c type=checkbox style=opacity:0;position:absolute><label for=c>Styled</label>
        <p><input class=toggle type=checkbox style=opacity:0;width:40px;height:40px>
        <div style=cursor:pointer id=d>Custom</div>
        <script>d.addEventListener('click', () => d.textContent = 'Tapped')</script>
        """);
    for (String name : new String[] {"Hidden", "Styled", "toggle", "Custom"}) {
      browser.tap(name);
    }
    assertThat(browser.lines())
        .containsExactly(
            "checkbox 'Hidden' checked",
            "checkbox 'Styled' checked",
            "checkbox id=toggle checked",
            "button 'Tapped'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div style='cursor:pointer;height:60px;display:flex;align-items:center' id=card>Go<button"
            + " style='position:absolute;left:150px;width:120px' onclick=event.stopPropagation()>"
            + "Delete</button></div><script>card.onclick = () => document.title = 'hit'</script>",
        "<button style=width:300px"
            + HIT
            + ">Go</button>"
            + "<div style='position:absolute;left:100px;top:0;width:300px;height:90px'></div>"
      })
  void aTapAvoidsWhatLiesOverTheMiddleOfItsTarget(String page) {
    browser.open(page);
    browser.tap("Go");
    assertThat(browser.awaitTitle("hit").title()).isEqualTo("hit");
  }

  @Test
  void aLinkWithNoBoxOfItsOwnIsListedAndTapped() {
    browser.open("<a href=#" + HIT + "><div style=float:left>Floated</div></a>");
    assertThat(browser.lines()).containsExactly("link 'Floated'");
    browser.tap("Floated");
    browser.awaitTitle("hit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "שלום 你好", "Hi 👋🏽", "a\uE007b\uE003", "one\ntwo\tthree", ""})
  void typingReplacesTheContentWithExactlyTheText(String text) {
    browser.open("<textarea aria-label=Note oninput='window.seen = value'>old</textarea>");
    browser.type("Note", text);
    assertThat(named(browser.surface.read(), "Note").value()).isEqualTo(text);
    assertThat(browser.script("return seen").asString()).isEqualTo(text);
  }

  @Test
  void aLineBreakInTextNeverSubmitsButSubmitDoes() {
    browser.open("<form onsubmit=\"document.title='sent';return false\"><input name=q></form>");
    browser.type("q", "a\nb");
    Screen screen = browser.surface.read();
    assertThat(screen.title()).isEmpty();
    assertThat(named(screen, "q").value()).isEqualTo("a b");
    browser.surface.type(screen, null, "focused", false);
    browser.surface.submit(screen);
    assertThat(named(browser.awaitTitle("sent"), "q").value()).isEqualTo("focused");
  }

  @Test
  void editorsDatesNumbersAndSlidersAreFilled() {
    browser.open(
        """
        <div contenteditable aria-label=Body><p>old <b>text</b></p></div>
        <input type=date name=day><input type=range name=level>
        <input type=number name=count value=7 oninput='value = +value'>
        """);
    browser.type("Body", "new");
    browser.type("day", "2031-12-24");
    browser.type("level", "80");
    browser.type("count", "12");
    assertThat(browser.surface.read().elements())
        .extracting(Element::value)
        .containsExactly("new", "2031-12-24", "80", "12");
    assertThat(failureOf(() -> browser.type("day", "tomorrow")).next()).contains("2031-12-24");
  }

  @Test
  void fileInputsAndReadOnlyFieldsTakeNoText() {
    Screen screen = browser.open("<input type=file><input name=fixed readonly value=a>");
    assertThat(failureOf(() -> browser.surface.type(screen, null, "x", false)).code())
        .isEqualTo(ErrorCode.NOT_INTERACTABLE);
    assertThatThrownBy(() -> browser.type("fixed", "b")).hasMessageContaining("read-only");
    assertThat(failureOf(() -> browser.type("Choose file", "notes.txt")).code())
        .isEqualTo(ErrorCode.UNSUPPORTED);
  }

  @Test
  void aNativeDropDownIsChosenFromAndAMissNamesItsOptions() {
    Screen screen =
        browser.open(
            """
            <select name=size onchange='document.title = value'><option>Small<option value=l>Large
            </select><div role=combobox aria-label=Colour>Red</div>
            """);
    Element size = named(screen, "size");
    assertThat(browser.surface.choices().choose(screen, size, "large", false)).contains("Large");
    assertThat(named(browser.awaitTitle("l"), "size").value()).isEqualTo("Large");
    assertThat(
            failureOf(() -> browser.surface.choices().choose(screen, size, "Huge", false)).next())
        .isEqualTo("Choose one of \"Small\", \"Large\".");
    assertThat(named(screen, "Colour").value()).isEqualTo("Red");
  }

  @Test
  void shadowRootsAndFramesAreReadAndOperated() {
    String widget =
        "<div><template shadowrootmode=open><input placeholder=%s><button%s><slot></slot></button>"
            + "</template>%s</div>";
    browser.pages.put("/inner", widget.formatted("Deep", HIT, "Framed"));
    browser.open(widget.formatted("Shallow", "", "Slotted") + "<iframe src=/inner></iframe>");
    browser.type("Shallow", "one");
    browser.type("Deep", "two");
    browser.tap("Framed");
    browser.awaitTitle("hit");
    assertThat(browser.lines())
        .containsExactly(
            "textfield 'Shallow' value='one'",
            "button 'Slotted'",
            "webview",
            "  textfield 'Deep' value='two'",
            "  button 'Framed'");
  }

  @Test
  void approachReachesThroughInnerScrollersAndClearsStickyBars() {
    Screen screen =
        browser.open(
            "<style>html{scroll-behavior:smooth}</style>"
                + "<header style='position:sticky;top:0;height:99px;background:red'></header>"
                + "<div style='margin:4000px 0;height:200px;overflow:auto'>"
                + "<button style=margin-top:900px"
                + HIT
                + ">Far</button></div>");
    assertThat(named(screen, "Far").states()).containsExactly(State.OFFSCREEN);
    browser.surface.approach(screen, named(screen, "Far"));
    assertThat(named(browser.surface.read(), "Far").states()).isEmpty();
    browser.tap("Far");
    browser.awaitTitle("hit");
  }

  @Test
  void approachFindsTextInsideATallBlock() {
    Screen screen = browser.open("Top<div style=height:4000px></div>Bottom");
    browser.surface.approach(screen, named(screen, "Bottom"));
    assertThat(browser.lines()).containsExactly("text 'Top' offscreen", "text 'Bottom'");
  }

  @Test
  void scrollMovesTheNamedContainerOrTheMainOne() {
    Screen screen =
        browser.open(
            "<div id=row style=overflow:auto><p style=width:2000px>Wide</div>"
                + "<div style=height:3000px></div>");
    browser.surface.scroll(screen, named(screen, "row"), Direction.RIGHT);
    browser.surface.scroll(screen, null, Direction.DOWN);
    assertThat(browser.script("return [row.scrollLeft > 300, scrollY]").toString())
        .isEqualTo("[true,732]");

    screen =
        browser.open("<main style='position:fixed;inset:0;overflow:auto'><p style=height:3000px>");
    browser.surface.scroll(screen, null, Direction.DOWN);
    assertThat(browser.script("return document.querySelector('main').scrollTop").asInt())
        .isEqualTo(732);
  }

  @Test
  void scrollReachesTheEndOfAPageThatIsTooWide() {
    Screen screen = browser.open("<div style=width:1500px;height:1400px></div><p>End");
    assertThat(named(screen, "End").states()).containsExactly(State.OFFSCREEN);
    browser.surface.scroll(screen, null, Direction.DOWN);
    browser.await(it -> named(it, "End").states().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        Browser.HEAD + "<div style=width:1500px;height:9px></div>",
        "<!doctype html><meta name=viewport content='width=device-width,initial-scale=2'>"
      })
  void touchesAndClicksLandOnPagesOfAnyScale(String head) {
    Screen screen =
        browser.openWhole(
            head
                + "<button style='position:absolute;left:90%;top:3000px;width:24px;height:24px'"
                + " onclick='document.title += 1'>+</button><div style=height:5000px></div>");
    assertThat((double) screen.viewport().height() / screen.viewport().width())
        .isBetween(2.2, 2.24);
    browser.surface.approach(screen, named(screen, "+"));
    Element button = named(browser.surface.read(), "+");
    assertThat(button.states()).isEmpty();
    browser.tap("+");
    browser.awaitTitle("1");
    browser.surface.touch(Stroke.tap(named(browser.surface.read(), "+").touch()));
    browser.awaitTitle("11");
  }

  @Test
  void withoutDevToolsATapStaysOnItsTextAndALongPressIsNoClick() {
    browser.open(
        """
        <p><span id=word>I</span><i id=bin style='padding:20px;margin-left:2px'></i>
        <p><button id=row style=margin:60px>Row</button>
        <script>
          did = [];
          bin.addEventListener('click', () => {});
          onclick = oncontextmenu = event => { did.push(event.type + ' ' + event.target.id); return false };
        </script>
        """);
    try (MockHub hub = new MockHub()) {
      WebSurface surface = browser.behind(hub);
      hub.on("POST .*/cdp/.*", MockHub.error(404, "unknown command"));
      Screen screen = surface.read();
      surface.tap(screen, named(screen, "I"));
      surface.touch(Stroke.hold(named(screen, "Row").touch(), 600));
      surface.tap(screen, named(screen, "Row"));
    }
    assertThat(browser.script("return did.join()").asString())
        .isEqualTo("click word,contextmenu row,click row");
  }
}

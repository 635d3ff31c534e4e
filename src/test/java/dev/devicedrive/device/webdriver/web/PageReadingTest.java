package dev.devicedrive.device.webdriver.web;

import static dev.devicedrive.device.webdriver.web.Browser.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.web.Outline;
import dev.devicedrive.testing.StaticSite;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("backends")
class PageReadingTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static List<String> list(String body) {
    return Outline.of(browser.open(body));
  }

  @Test
  void fieldsAreNamedOnceByLabelAriaPlaceholderTitleOrAlt() {
    assertThat(
            list(
                """
                <h1>Sign <em>in</em></h1>
                <label for=e>Email</label><input id=e value=ada@example.com>
                <label>Size <select><option>S<option selected>M</select></label>
                <div id=n>Notes</div><textarea aria-labelledby=n></textarea>
                <input placeholder=Search><input title=Code disabled><input name=bare>
                <label><input type=checkbox checked> I accept the <a href=/t>terms</a></label>
                <button aria-label=Close>×</button><button><img alt=Share width=9 height=9></button>
                <input type=submit><div role=switch aria-checked=true>Wi-Fi</div>
                """))
        .containsExactly(
            "heading 'Sign in'",
            "textfield 'Email' value='ada@example.com'",
            "select 'Size' value='M'",
            "textfield 'Notes'",
            "textfield 'Search'",
            "textfield 'Code' disabled",
            "textfield id=bare",
            "checkbox 'I accept the terms' checked",
            "link 'terms'",
            "button 'Close'",
            "button 'Share'",
            "button 'Submit'",
            "switch 'Wi-Fi' checked");
  }

  @Test
  void inlineTextIsOneLineAndWrappersFoldAway() {
    assertThat(
            list(
                """
                <div><div><p><b>2</b> items <i>left</i>, see <a href=/h>help</a>.</p></div></div>
                <ul><li><a href=/a>One</a> | <a href=/b>Two</a></ul>
                <h2><a href=/c>Story</a></h2>
                <a href=/d style=display:block><h3>Boots</h3><p>$90</p></a>
                <div style=cursor:pointer><button>Only</button></div>
                <div style=cursor:pointer><p>Card</p><button>Add</button></div>
                <table><tr><td>Total<td>$5</table>
                <p>Before<br>after</p>
                """))
        .containsExactly(
            "text '2 items left, see help.'",
            "link 'help'",
            "link 'One'",
            "link 'Two'",
            "link 'Story'",
            "link 'Boots · $90'",
            "button 'Only'",
            "button 'Card'",
            "  button 'Add'",
            "text 'Total · $5'",
            "text 'Before after'");
  }

  @Test
  void iconNamesAndAriaLabelsNeverHideWhatAControlShows() {
    assertThat(
            list(
                """
                <button><i aria-hidden=true>delete</i> Remove</button>
                <button><i aria-hidden=true>search</i></button>
                <button aria-label=Cart>3 items</button>
                """))
        .containsExactly("button 'Remove'", "button 'search'", "button 'Cart' value='3 items'");
  }

  @Test
  void whatNoScrollingCanShowIsLeftOut() {
    assertThat(
            list(
                """
                <p hidden>a</p><p style=visibility:hidden>b<b style=visibility:visible>Shown</b></p>
                <p style=opacity:0>c</p><a href=/ style=position:absolute;left:-9999px>d</a>
                <div style=height:0;overflow:hidden><button>e</button></div>
                <span style=position:absolute;width:1px;height:1px;overflow:hidden>f</span>
                <nav style='position:fixed;top:0;left:0;width:200px;transform:translateX(-100%)'>g</nav>
                <details><summary>More</summary>h</details><input type=hidden value=i>
                <div style=height:0;overflow:hidden><p style=position:fixed;bottom:0>Escaped</p></div>
                """))
        .containsExactly("text 'Shown'", "button 'More'", "text 'Escaped'");
  }

  @Test
  void whatLiesUnderAnOverlayIsCovered() {
    assertThat(
            list(
                """
                <button>Under</button><p style=margin-top:2000px><button>Far</button>
                <dialog aria-label=Sure?><button>Yes</button></dialog>
                <script>document.querySelector('dialog').showModal()</script>
                """))
        .containsExactly(
            "button 'Under' covered", "button 'Far' covered", "dialog 'Sure?'", "  button 'Yes'");
  }

  @Test
  void aClearLayerCoversControlsButLeavesTextReadable() {
    String page = "<p>Count</p><button>Go</button><div style='position:absolute;inset:0;%s'></div>";
    assertThat(list(page.formatted(""))).containsExactly("text 'Count'", "button 'Go' covered");
    assertThat(list(page.formatted("background:#0008"))).contains("text 'Count' covered");
  }

  @Test
  void aBarCoversOnlyWhatScrollingCannotClear() {
    String page =
        "<button style=position:absolute;top:870px>Low</button>"
            + "<div style='position:fixed;inset:auto 0 0;height:90px;background:red'></div>";
    assertThat(list(page)).containsExactly("button 'Low' covered");
    assertThat(list(page + "<div style=height:3000px></div>"))
        .containsExactly("button 'Low' offscreen");
  }

  @Test
  void anInnerScrollerIsAListWhoseHiddenRowsAreOffscreen() {
    assertThat(
            list(
                "<div id=rows style=height:50px;overflow:auto>"
                    + "<div style=height:200px>First</div><div>Last</div></div>"))
        .containsExactly("list id=rows scrollable", "  text 'First'", "  text 'Last' offscreen");
  }

  @Test
  void aFrameOfAnotherOriginSaysThatItCannotBeRead() {
    try (StaticSite other = StaticSite.ofPages(Map.of("/", "<button>Pay</button>"))) {
      assertThat(list("<iframe title=Card src=" + other.url("/") + "></iframe>"))
          .containsExactly(
              "webview 'Card · frame from another origin, not readable: act by x and y'");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p aria-busy=true>Rows</p>",
        "<progress></progress>",
        "<style>@keyframes r{to{rotate:1turn}}</style>"
            + "<div class=spinner style='width:20px;height:20px;animation:r 1s infinite'></div>"
      })
  void aPageIsBusyOnlyWhileItsSignOfWorkShows(String sign) {
    assertThat(browser.open(sign).busy()).isTrue();
    assertThat(browser.open("<progress value=1></progress><div hidden>" + sign).busy()).isFalse();
  }

  @Test
  void theScreenKnowsItsTitleAddressOriginAndSize() {
    Screen screen = browser.open("<title>Shop</title>");
    assertThat(screen.title()).isEqualTo("Shop");
    assertThat(screen.url()).startsWith(browser.site.url("/page"));
    assertThat(screen.app()).isEqualTo(browser.site.url(""));
    assertThat(screen.viewport()).isEqualTo(new Rect(0, 0, 412, 915));
  }

  @Test
  void aPasswordNeverLeavesThePageEvenWhenMirroredIntoItsAttribute() {
    browser.open(
        """
        <input type=password aria-label=Key oninput="setAttribute('value', value)">
        <input aria-label=Name><style>p{}</style><script>let a</script><img src='data:,xyz'>
        """);
    browser.type("Key", "hunter2-marker");
    browser.type("Name", "Ada");
    Screen screen = browser.surface.read();
    assertThat(named(screen, "Key").value()).isEqualTo("•••");
    assertThat(browser.wire.get("/source").asString()).contains("hunter2-marker");
    assertThat(browser.wire.query(PageScript.PATH, PageScript.READ.with(true)).asString())
        .doesNotContain("hunter2");
    assertThat(screen.source().storedInFull(UnaryOperator.identity()).orElseThrow())
        .contains("<script></script>", "p{}", "data:,xyz")
        .doesNotContain("hunter2");
    assertThat(screen.source().stored(UnaryOperator.identity()))
        .contains("value=\"Ada\"")
        .doesNotContain("hunter2", "<script", "<style", "data:");
  }

  @Test
  void readingChangesNothingInThePage() {
    browser.open(
        """
        <input autofocus value=a><p style=margin-top:2000px>Far</p>
        <script>
          var changes = 0;
          new MutationObserver(() => changes++).observe(document,
              {subtree: true, attributes: true, childList: true, characterData: true});
        </script>
        """);
    String state = "return [changes, scrollY, Object.keys(window).length]";
    // The first script that chromedriver runs in a page leaves a variable of its own there.
    browser.script(state);
    JsonNode before = browser.script(state);
    assertThat(browser.surface.read().source().stored(UnaryOperator.identity())).contains("Far");
    assertThat(browser.script(state)).isEqualTo(before);
    assertThat(browser.script("return typeof walk + typeof items").asString())
        .isEqualTo("undefinedundefined");
  }

  @Test
  void everySelectorFindsExactlyItsElementWhateverTheNames() {
    Screen screen =
        browser.open(
            """
            <button id=twin>A</button><button id=twin>B</button><button id='1 "x\\'>C</button>
            <form><input name=children hidden><input name=id hidden><input name=title hidden>
            <button name='q[0]'>D</button><o:p><button>E</button></o:p></form>
            """);
    assertThat(screen.elements()).hasSize(5);
    for (Element element : screen.elements()) {
      String css = screen.source().selectors(element).get(0).value();
      String texts = "return Array.from(document.querySelectorAll(arguments[0]), e => e.innerText)";
      assertThat(browser.wire.query(PageScript.PATH, Wire.script(texts, Json.tree(css))))
          .as(css)
          .isEqualTo(Json.tree(List.of(element.label())));
    }
  }

  @Test
  void threeThousandRowsAreAllRead() {
    Screen screen =
        browser.open(
            "<div><label><input type=checkbox>Row</label><button>Add</button></div>".repeat(3000));
    assertThat(screen.elements()).hasSize(6000);
    assertThat(screen.elements().get(5999).states()).containsExactly(State.OFFSCREEN);
  }
}

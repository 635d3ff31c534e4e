package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A touch in real Chrome reaches what was named or is not sent, and each control is one line. */
@Tag("backends")
class PageTouchProofTest {
  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone phone = new ChromePhone(() -> scratch);

  private static final String LOG =
      "<script>did = []; onclick = event => did.push(event.target.id)</script>";

  @Test
  void controlsInOneClickableRowGetALineEach() {
    phone.open("two-controls-one-line");
    assertThat(phone.lines()).startsWith("button 'Reply'", "button 'Forward'");
    phone.tap("Reply").ok();
    phone.assertState("o.textContent", "did Reply");
  }

  @Test
  void aPartOfALabelIsTouchedOnThatPart() {
    phone.show(
        LOG
            + """
        <div style=cursor:pointer;display:flex><div id=reply style=flex:1>Reply</div>
        <div style=flex:4>Forward</div><div id=more style=flex:1>More</div></div>
        """);
    phone.tap("Reply").ok();
    phone.tap("More").ok();
    phone.assertState("did", "reply,more");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "doubleTap", "longPress"})
  void aTouchOnTextKeepsAwayFromTheButtonThatChromeWouldGiveItTo(String action) {
    phone.open("press-lands-on-neighbour");
    phone.act("{'action':'%s','target':'Read only words'}".formatted(action)).ok();
    phone.assertState("o.textContent", "safe");
  }

  @Test
  void textWithNoPointFarEnoughFromAButtonIsRefused() {
    phone.show(
        LOG
            + "<button id=delete style=display:block;width:200px>Delete</button><div style=font-size:6px;width:99px>Small print</div>");
    assertThat(phone.tap("Small print").field("message")).contains("Delete");
    phone.assertState("did", "");
  }

  @Test
  void aRowIsTouchedAwayFromTheControlInsideIt() {
    phone.show(
        LOG
            + """
        <div id=row onclick=0 style=position:relative;height:40px>Invoice
        <button id=delete style=position:absolute;left:201px;top:5px;height:30px>Delete</button></div>
        """);
    phone.tap("Invoice").ok();
    phone.assertState("did", "row");
  }

  @Test
  void rowsUnderABarAreScrolledClear() {
    phone.show(
        LOG
            + """
        <main id=rows style=position:absolute;inset:0;overflow:auto;padding-bottom:600px></main>
        <nav id=bar style='position:absolute;inset:auto 0 0;height:550px;background:red'></nav>
        <script>
          for (let i = 1; i <= 20; i++) rows.innerHTML += `<button id=r${i} style=display:block;height:60px>Row ${i}</button>`
        </script>
        """);
    phone.tap("Row 9").ok();
    phone.tap("Row 20").ok();
    phone.assertState("did", "r9,r20");
  }

  @Test
  void aRefusalNamesWhatCoversTheTarget() {
    phone.show(
        LOG
            + """
        <button id=note>Note</button><div style=position:fixed;inset:0;background:#0008></div>
        <div role=dialog aria-label=Actions style='position:fixed;inset:auto 0 0'><button>Delete all</button></div>
        """);
    assertThat(phone.tap("Note").field("message")).contains("Actions");
    phone.assertState("did", "");
  }

  @Test
  void aPageLeftUnderAnotherIsNotVisibleAndDoesNotCrowdTheList() {
    phone.open("stacked-page");
    assertThat(phone.lines()).contains("heading 'Details'").hasSizeLessThan(4);
    assertThat(phone.tap("Row 50").field("message")).contains("Details");
    assertThat(phone.act("{'action':'expect','target':'Row 50','timeoutMs':100}").error())
        .isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void aComponentThatHidesItsChildrenFromScriptsIsStillRead() {
    phone.open("patched-childnodes");
    assertThat(phone.lines())
        .containsExactly("textfield 'Email'", "text 'Invalid email'", "button 'Go'");
    phone.type("Email", "ada").ok();
    phone.assertState("document.querySelector('input').value", "ada");
  }

  @Test
  void aControlWhoseWrapperTakesItsTapsIsNotDisabled() {
    phone.open("pointer-none-tab");
    phone.tap("Pickup").ok();
    phone.assertState("o.textContent", "Pickup chosen");

    phone.show(
        "<div onclick=0 style=height:200px>Card <button style=pointer-events:none>Pay</button></div>");
    assertThat(phone.lines()).contains("  button 'Pay' disabled");
  }

  @Test
  void aWrapperAndItsControlAreOneLine() {
    phone.open("nested-switch");
    phone.tap("Gift wrap").ok();
    assertThat(phone.lines()).containsExactly("switch 'Gift wrap' checked");

    phone.open("tab-and-link-twins");
    assertThat(phone.lines()).containsExactly("tab 'One'", "tab 'Two'");
    phone.tap("Two").ok();
    phone.assertState("location.hash", "#two");
  }

  @Test
  void aPictureThatIsALinkKeepsItsLineBesideTheButtonOnIt() {
    phone.show(
        "<a href=#boots style=display:block><img alt=Boots width=200 height=200><button>Delete</button></a>");
    assertThat(phone.lines()).containsExactly("link 'Boots'", "  button 'Delete'");
  }

  @Test
  void controlsWithOnlyAListenerAreListed() {
    phone.open("listener-only-controls");
    assertThat(phone.lines())
        .startsWith(
            "button id=like",
            "button id=cell",
            "button 'Prev'",
            "button id=handle",
            "button '-'",
            "button '+'");
    phone.tap("+").ok();
    phone.assertState("o.textContent", "more");
  }

  @Test
  void iconsAreListedByTheirNamesAlsoInsideARow() {
    phone.show(
        """
        <style>i, svg { display: inline-block; width: 24px; height: 24px }</style>
        <div style=cursor:pointer>Invoice <i class='fa fa-trash'></i><svg><use href=#share /></svg><i title=Pin></i></div>
        <button id=edit>&#xF0001;</button>
        <script>for (const icon of document.querySelectorAll('.fa, svg')) icon.addEventListener('click', () => {})</script>
        """);
    assertThat(phone.lines())
        .containsExactly(
            "button 'Invoice'",
            "  button id=fa-trash",
            "  button id=share",
            "  button 'Pin'",
            "button id=edit");
  }

  @Test
  void aContainerThatListensForItsContentIsNoButton() {
    phone.show(
        "<ul id=rows><li>One<li>Two</ul><script>rows.addEventListener('click', () => {})</script>");
    assertThat(phone.lines()).containsExactly("text 'One'", "text 'Two'");
  }

  @Test
  void aDrawingAndTheBrowsersValidationMessageAreListed() {
    phone.open("drawing-not-listed");
    assertThat(phone.lines()).containsExactly("image");

    phone.open("native-validation");
    assertThat(phone.lines()).hasSize(2);
    assertThat(phone.tap("Send").ok().list()).contains("Please fill out this field.");
  }

  @Test
  void aFieldThatRefusesKeysKeepsItsValue() {
    phone.open("type-wipes-field");
    assertThat(phone.type("n", "7").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.act("{'action':'clear','target':'n'}").error()).isEqualTo("NOT_INTERACTABLE");
    phone.assertState("n.value", "5");
  }

  @Test
  void aFieldThatDropsTheKeysAndItsValueFailsTheStep() {
    phone.show("<input id=n value=25 oninput='value = Number(value.replace(/[^0-9]/g, ``))'>");

    assertThat(phone.type("n", "ab").field("message")).contains("lost its content", "25");
    phone.type("n", "7").ok();
    phone.type("n", "0").ok();
    phone.type("n", "7").ok();
    phone.act("{'action':'clear','target':'n'}").ok();
  }

  @Test
  void aNumberThatTheFieldLimitsGivesAHintUnlessOnlyAZeroIsLeft() {
    phone.show(
        "<input id=n value=5 oninput='value = value.includes(`-`) ? 0 : Math.min(value, 10)'>");

    assertThat(phone.type("n", "99").ok().field("hint")).contains("\"10\"");
    assertThat(phone.type("n", "7-").error()).isEqualTo("OUTCOME_UNKNOWN");
  }

  @Test
  void aStepWaitsForATargetThatComesLate() {
    phone.open("late-suggestions");
    phone
        .act("{'action':'type','target':'q','text':'a'}", "{'action':'tap','target':'Suggestion'}")
        .ok();
    phone.assertState("document.activeElement.textContent", "Suggestion");
  }

  @Test
  void inAFrameATapIsNotMovedToANeighbourWhoseListenerCannotBeSeen() {
    phone.show(
        """
        <script>did = []</script>
        <iframe srcdoc="<p><span id=hi>I</span><i id=bin style='padding:20px;margin-left:2px'></i>
        <script>bin.addEventListener('click', () => {}); onclick = event => top.did.push(event.target.id)</script>"></iframe>
        """);
    phone.tap("I").ok();
    assertThat(phone.act("{'action':'doubleTap','target':'I'}").field("next")).contains("pinch");
    phone.assertState("did", "hi");
  }
}

package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scrolling and {@code select} in real Chrome, judged by the page's own state. */
@Tag("backends")
class PageScrollingAndChoosingTest {
  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone phone = new ChromePhone(() -> scratch);

  private static ToolResult scroll(String fields) {
    return phone.act("{'action':'scroll'," + fields + "}").ok();
  }

  @Test
  void aTextAreaSaysThatNothingMovedOnlyAtItsEnd() {
    phone.open("textarea-scroll");
    assertThat(phone.lines().get(0)).endsWith("scrollable");
    assertThat(scroll("'target':'t','direction':'up'").text()).contains("Nothing moved");
    assertThat(scroll("'target':'t','direction':'down'").text()).doesNotContain("Nothing moved");
    phone.assertState("t.scrollTop > 0", "true");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2000})
  void theOnlyCarouselIsScrolledToACardThatItAddsLate(int top) {
    phone.show(
        """
        <div id=cards style=display:flex;overflow:auto;margin-top:%dpx></div>
        <script>
          const add = () => cards.insertAdjacentHTML('beforeend', `<p style='flex:0 0 300px'>Card ${cards.children.length + 1}`);
          add(); add(); add();
          cards.onscroll = add;
        </script>
        """
            .formatted(top));
    phone.act("{'action':'scrollTo','target':'Card 6','direction':'right'}").ok();
    phone.assertState("cards.scrollLeft > 1000", "true");
  }

  @Test
  void aCarouselThatMovesItsOwnSlidesIsSwiped() {
    phone.show(
        """
        <div style=overflow:hidden;touch-action:none><div id=slides style=display:flex;height:100px>
        <p style='flex:0 0 100%'>One<p style='flex:0 0 100%'>Two</div></div>
        <script>
          let from;
          slides.onpointerdown = event => from = event.clientX;
          slides.onpointerup = event => { if (event.clientX < from - 99) slides.style.transform = 'translateX(-100%)' };
        </script>
        """);
    phone.act("{'action':'scrollTo','target':'Two','direction':'right'}").ok();
    phone.assertState("slides.style.transform", "translateX(-100%)");
  }

  @Test
  void aSmallScrollerInAShadowRootMovesWhenThePageCannot() {
    phone.show(
        """
        <div id=host style=width:100px><template shadowrootmode=open>
        <div style=height:60px;overflow:auto><p style=height:900px>Top</div></template></div>
        """);
    assertThat(scroll("'direction':'down'").text()).doesNotContain("Nothing moved");
    phone.assertState("host.shadowRoot.firstElementChild.scrollTop", "48");
  }

  @Test
  void aMultiSelectListsAddsAndRemovesItsOptions() {
    phone.open("multi-select");
    phone.select("m", "A").ok();
    phone.select("m", "C").ok();
    phone.select("m", "C").ok();
    phone.deselect("m", "A").ok();
    phone.assertState("Array.from(m.selectedOptions, it => it.value)", "C");
    assertThat(phone.lines()).contains("  checkbox 'A'", "  checkbox 'C' checked");
  }

  @Test
  void aChoiceThatThePageTakesBackFails() {
    phone.show("<select id=size onchange=selectedIndex=0><option>Small<option>Large</select>");
    assertThat(phone.select("size", "Large").field("message")).contains("did not take");
    assertThat(phone.deselect("size", "Small").error()).isEqualTo("BAD_INPUT");
  }

  @Test
  void aChoiceThatThePageAnswersWithOtherWordsIsNotDone() {
    phone.show(
        """
        <select id=size onchange="selectedIndex = 0; note.textContent = 'Sold out'"><option>Small<option>Large</select>
        <p id=note></p>
        <div role=combobox aria-label=Fit onclick=fits.hidden=false>Extra Wide</div>
        <ul id=fits hidden onclick="hidden = true"><li role=option>Wide<li role=option>Extra Wide</ul>
        """);
    assertThat(phone.select("size", "Large").error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(phone.select("Fit", "Wide").field("message")).contains("did not take");
  }

  @Test
  void aRangeTakesANumberOrAShareAndRefusesWhatItCannotHold() {
    phone.show("<input id=level type=range min=10 max=60 step=5>");
    phone.select("level", "80%").ok();
    phone.assertState("level.value", "50");
    assertThat(phone.select("level", "99").field("message")).contains("10 to 60");
    assertThat(phone.select("level", "22").field("message")).contains("did not take");
  }

  @ParameterizedTest
  @ValueSource(strings = {"slider", "spinbutton"})
  void aControlThatTakesOnlyArrowKeysIsSteppedToItsValue(String role) {
    phone.show(
        """
        <div id=count role=%s tabindex=0 aria-valuemin=0 aria-valuemax=40 aria-valuenow=4 style=height:30px
          onkeydown="ariaValueNow = +ariaValueNow + (event.key == 'ArrowUp' ? 2 : -2)"></div>
        """
            .formatted(role));
    phone.select("count", "18").ok();
    phone.assertState("count.ariaValueNow", "18");
  }

  @Test
  void aPlainButtonIsNeverSetOff() {
    phone.show(
        """
        <button onclick="document.title = 'deleted'">Delete account</button>
        <div hidden><button>Yes</button><button>No</button></div>
        <button onclick="document.title = 'sent'">Send</button>
        <div hidden><div>Sent</div><div>Thank you</div></div>
        """);
    assertThat(phone.select("Delete account", "Yes").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.select("Send", "Yes").error()).isEqualTo("NOT_INTERACTABLE");
    phone.assertState("document.title", "");
  }

  @Test
  void aDropDownWithoutRolesIsKnownByItsHiddenOptionsAndItsValueIsChecked() {
    phone.show(
        """
        <div id=colour onclick=menu.hidden=false>Red</div>
        <ul id=menu hidden onclick="hidden = true; colour.textContent = event.target.textContent"><li>Red<li>Blue</ul>
        <div role=combobox aria-label=Stuck onclick=stuck.hidden=false>Small</div>
        <ul id=stuck hidden onclick="hidden = true"><li role=option>Small<li role=option>Large</ul>
        """);
    phone.select("Red", "Blue").ok();
    phone.assertState("colour.textContent", "Blue");
    phone.select("Blue", "Red").ok();
    phone.assertState("colour.textContent", "Red");
    assertThat(phone.select("Stuck", "Large").field("message")).contains("did not take");
    assertThat(phone.select("Stuck", "Huge").field("next")).contains("\"Small\", \"Large\"");
  }

  @Test
  void aListBoxKeepsAnOptionThatIsChosenTwice() {
    phone.show(
        """
        <div role=listbox aria-label=Extras aria-multiselectable=true
          onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">
        <p id=ham role=option>Ham<p id=egg role=option aria-selected=true>Egg</div>
        """);
    phone.select("Extras", "Ham").ok();
    phone.select("Extras", "Ham").ok();
    phone.deselect("Extras", "Egg").ok();
    phone.assertState("ham.ariaSelected, egg.ariaSelected", "true false");
  }

  private static final String TOPPINGS =
      """
      <div id=chooser role=combobox aria-label=Toppings onclick=popup.hidden=false>%s</div>
      <div id=popup hidden><label><input id=ham type=checkbox %s>Ham</label>
      <button onclick="popup.hidden = true; chooser.textContent = ham.checked ? 'Ham' : 'None'">Tallenna</button></div>
      """;

  @Test
  void aMarkedOptionThatAwaitsAnUnknownButtonIsNotDoneAndTheButtonIsNamed() {
    phone.show(TOPPINGS.formatted("None", ""));
    ToolResult result = phone.select("Toppings", "Ham");
    assertThat(result.error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(result.field("message")).contains("Tap", "button \"Tallenna\"");
    phone.tap("Tallenna").ok();
    phone.assertState("chooser.textContent", "Ham");
  }

  private static final String PREVIEW =
      """
      <div id=fit role=combobox aria-label=Fit onclick="popup.hidden = false; ariaExpanded = true">Slim</div>
      <div id=popup role=dialog hidden>
      <p role=option onclick=fit.textContent=textContent>Wide</p><button>Cancel</button>%s</div>
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChoiceThatShowsAsAPreviewIsDoneOnlyIfNothingIsLeftToConfirm(boolean alreadyOpen) {
    Function<String, ToolResult> selectBeside =
        button -> {
          phone.show(PREVIEW.formatted(button));
          if (alreadyOpen) {
            phone.tap("Fit").ok();
          }
          return phone.select("Fit", "Wide");
        };
    assertThat(selectBeside.apply("<button>Tallenna</button>").field("message"))
        .contains("Tallenna")
        .doesNotContain("Cancel");
    selectBeside.apply("<button onclick=popup.hidden=true>OK</button>").ok();
    phone.assertState("popup.hidden", "true");
    selectBeside.apply("<button onclick=popup.hidden=true>Close</button>").ok();
    phone.assertState("popup.hidden", "true");
    assertThat(selectBeside.apply("").ok().field("hint")).contains("still open");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "popup.hidden = true"})
  void aPreviewUnderALayerWithAnUnknownButtonIsNeitherDoneNorDismissed(String afterChoice) {
    phone.show(
        """
        <div id=fit role=combobox aria-label=Fit onclick="popup.hidden = shade.hidden = false">Slim</div>
        <div id=shade hidden style="position:fixed;inset:0;background:#0008" onclick="hidden = popup.hidden = keep.hidden = true"></div>
        <div style="position:fixed;bottom:0;background:white">
        <p id=popup role=option hidden onclick="fit.textContent = 'Wide'; keep.hidden = false; %s">Wide</p>
        <button id=keep hidden>Tallenna</button></div>
        """
            .formatted(afterChoice));
    assertThat(phone.select("Fit", "Wide").field("message"))
        .contains("Tallenna")
        .doesNotContain("shade");
    phone.assertState("shade.hidden", "false");
  }

  @Test
  void theCrossOfAChipIsNotTakenForTheCloseButton() {
    phone.show(
        """
        <div id=chooser role=combobox aria-label=Toppings onclick=popup.hidden=false>None</div>
        <p><button id=chip hidden onclick=hidden=true>×</button></p>
        <p id=popup role=option hidden onclick="chooser.textContent = 'Ham'; chip.hidden = false">Ham</p>
        """);
    phone.select("Toppings", "Ham").ok();
    phone.assertState("chip.hidden", "false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ham", "1 chosen"})
  void aRemovalThatAwaitsAnUnknownButtonIsNotDone(String shown) {
    phone.show(TOPPINGS.formatted(shown, "checked"));
    assertThat(phone.deselect("Toppings", "Ham").field("message")).contains("Tallenna");
  }

  @Test
  void aDropDownThatTakesALongerOptionWithTheSameWordsIsNotDone() {
    phone.show(
        """
        <div id=fit role=combobox aria-label=Fit onclick=fits.hidden=false>Slim</div>
        <ul id=fits hidden onclick="hidden = true; fit.textContent = 'Extra Wide'"><li role=option>Wide<li role=option>Extra Wide</ul>
        """);
    assertThat(phone.select("Fit", "Wide").error()).isEqualTo("OUTCOME_UNKNOWN");
  }

  private static String wheel(String attributes, String rows) {
    return """
        <style>#wheel p {margin: 0; height: 40px; scroll-snap-align: center}</style>
        <div id=wheel style="height:40px;padding:40px 0;overflow:auto;scroll-snap-type:y mandatory" %s>%s</div>
        """
        .formatted(attributes, rows);
  }

  @Test
  void aWheelThatSpringsBackOrKeepsAnotherRowMarkedIsNotDone() {
    phone.show(wheel("onscroll=scrollTop=0", "<p>Extra Large<p>Large<p>Small"));
    assertThat(phone.select("wheel", "Large").field("message")).contains("did not take");
    phone.show(wheel("", "<p aria-selected=true>Small<p>Large<p>Huge"));
    assertThat(phone.select("wheel", "Large").field("message")).contains("did not take");
  }

  @Test
  void aWheelInAPopUpIsDoneOnlyOnceItsFieldShowsTheValue() {
    String page =
        "<input id=hour readonly onclick=popup.hidden=false><div id=popup hidden>"
            + wheel("", "<p>06<p>07<p>08")
            + "<button onclick=\"hour.value = '0' + (6 + wheel.scrollTop / 40); popup.hidden = true\">%s</button></div>";
    phone.show(page.formatted("Tallenna"));
    assertThat(phone.select("hour", "7").field("message")).contains("Tallenna");
    phone.show(page.formatted("OK"));
    phone.select("hour", "7").ok();
    phone.assertState("hour.value", "07");
  }

  @Test
  void aShareIsDoneOnlyAtTheNearestValueThatTheSliderCanHold() {
    phone.show(
        """
        <input id=coarse type=range step=5>
        <div role=slider aria-label=Stuck tabindex=0 aria-valuenow=77 style=height:30px></div>
        <div role=slider aria-label=Mute tabindex=0 style=height:30px></div>
        """);
    assertThat(phone.select("coarse", "83%").ok().field("hint")).contains("85");
    assertThat(phone.select("Stuck", "80%").field("message")).contains("did not take");
    assertThat(phone.select("Mute", "0").error()).isEqualTo("OUTCOME_UNKNOWN");
  }
}

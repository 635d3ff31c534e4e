package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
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
}

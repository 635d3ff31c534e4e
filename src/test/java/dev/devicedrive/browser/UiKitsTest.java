package dev.devicedrive.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The real components of three mobile UI kits, driven by label and judged by the page's own state.
 */
@Tag("backends")
class UiKitsTest {
  @TempDir static Path scratch;
  @RegisterExtension static final ChromePhone phone = new ChromePhone(() -> scratch);

  private static void open(String kit) {
    phone.open("kits/" + kit);
    phone.act("{'action':'expect','target':'Gift wrap'}").ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ionic      | email.value, gift.checked, terms.checked, tip.value
      framework7 | mail.value, gift.checked, terms.checked, app.range.get(tip).value
      vant       | app.email, app.gift, app.terms, app.tip
      """)
  void fieldsTogglesAndSlidersAreSet(String kit, String state) {
    open(kit);
    phone.type("Email", "old").ok();
    phone.type("Email", "ada@example.com").ok();
    phone.tap("Gift wrap").ok();
    phone.tap("Terms").ok();
    phone.select("Tip", "83").ok();
    phone.assertState(state, "ada@example.com true true 83");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ionic      | Size  | size.value, floor.value | Large 15
      framework7 | Size  | size.value, floor.value | Large Floor 15
      vant       | Small | app.size, app.floor     | Large Floor 15
      """)
  void aSelectAndAPickerTakeTheirOptions(String kit, String select, String state, String expected) {
    open(kit);
    phone.select(select, "Large").ok();
    phone.select("Floor", "Floor 15").ok();
    assertThat(phone.lines()).as("no pop-up is left open").noneMatch(it -> it.contains("covered"));
    phone.assertState(state, expected);
  }

  /** Vant has no multi-select. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ionic      | extras.value
      framework7 | Array.from(extras.selectedOptions, it => it.value)
      """)
  void aMultiSelectGainsAndLosesOptions(String kit, String state) {
    open(kit);
    phone.select("Extras", "Ham").ok();
    phone.select("Extras", "Olives").ok();
    phone.assertState(state, "Ham,Olives");
    phone.deselect("Extras", "Ham").ok();
    phone.assertState(state, "Olives");
  }

  @ParameterizedTest
  @CsvSource({"ionic, 37, did", "framework7, 90, did", "vant, 55, app.did"})
  void swipeActionsSheetsToastsTabsAndLongListsAreOperated(String kit, int row, String log) {
    open(kit);
    phone.act("{'action':'swipe','target':'Milk','direction':'left'}").ok();
    phone.tap("Remove").ok();
    phone.tap("More").ok();
    assertThat(phone.tap("Save").field("message")).contains("covered");
    phone.tap("Archive").ok();
    phone
        .act("{'action':'tap','target':'Save'}", "{'action':'expect','target':'Order saved'}")
        .ok();
    phone.tap("History").ok();
    assertThat(phone.lines()).anyMatch(line -> line.contains("'History' selected"));
    phone.act("{'action':'scrollTo','target':'Row " + row + "'}").ok();
    phone.tap("Row " + row).ok();
    phone.assertState(log, "remove,archive,toast,row " + row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ionic      | Size  | button id=ion-backdrop, dialog 'Size', heading 'Size', radio 'Small', radio 'Large', button 'Cancel', button 'OK'
      framework7 | More  | button 'Archive', button id=sheet-backdrop
      vant       | Floor | button id=van-overlay, dialog id=van-popup, button 'Cancel', button 'Confirm', select id=wheel-1 value='Floor 1'
      """)
  void onlyWhatIsOnAnOpenPopUpIsUncovered(String kit, String opener, String expected) {
    open(kit);
    phone.tap(opener).ok();
    assertThat(phone.lines())
        .filteredOn(line -> !line.contains("covered"))
        .map(String::strip)
        .containsExactly(expected.split(", "));
  }

  @Test
  void eachOfIonicsControlsIsOneLine() {
    open("ionic");
    assertThat(phone.lines())
        .map(line -> line.replace(" offscreen", "").strip())
        .containsExactly(
            "text 'Your order'",
            "button id=trash",
            "button id=share",
            "list id=inner-scroll scrollable",
            "tab 'Delivery' selected",
            "tab 'Pickup'",
            "textfield 'Email'",
            "text 'Invalid email'",
            "textfield 'Note'",
            "switch 'Gift wrap'",
            "checkbox 'Terms'",
            "select 'Size' value='Choose'",
            "select 'Colour'",
            "select 'Crust'",
            "select 'Extras'",
            "slider 'Tip' value='20'",
            "radio 'Card' checked",
            "radio 'Cash'",
            "text 'Milk'",
            "select 'Floor' value='Floor 1'",
            "button 'Save'",
            "button 'More'",
            "button 'Pay' disabled",
            "tab 'Order' selected",
            "tab 'History'");
  }

  @Test
  void eachOfFramework7sControlsIsOneLine() {
    open("framework7");
    phone.type("Email", "a").ok();
    assertThat(phone.lines())
        .containsExactly(
            "text 'Your order'",
            "link 'Order' selected",
            "link 'History'",
            "textfield 'Email' value='a' focused",
            "button id=input-clear-button",
            "checkbox 'Gift wrap'",
            "checkbox 'Terms'",
            "select 'Size' value='Small'",
            "select 'Extras'",
            "slider 'Tip' value='20'",
            "textfield 'Floor'",
            "text 'Milk'",
            "button 'Save'",
            "button 'More'");
    phone.tap("input-clear-button").ok();
    phone.assertState("mail.value.length", "0");
  }

  @Test
  void aPopoverWithNoButtonIsClosedByItsListedBackdrop() {
    open("framework7");
    phone.tap("Extras").ok();
    phone.tap("popover-backdrop").ok();
    assertThat(phone.lines()).contains("button 'Save'").doesNotContain("checkbox 'Ham'");
  }

  @Test
  void eachOfVantsControlsIsOneLine() {
    open("vant");
    assertThat(phone.lines())
        .containsExactly(
            "text 'Your order'",
            "tab 'Delivery' selected",
            "tab 'Pickup'",
            "button 'Small'",
            "textfield 'Email'",
            "switch 'Gift wrap'",
            "checkbox 'Terms'",
            "slider 'Tip' value='20'",
            "button id=van-stepper__minus disabled",
            "textfield 'Guests' value='1'",
            "button id=van-stepper__plus",
            "textfield 'Floor'",
            "button 'Milk'",
            "button 'Save'",
            "button 'More'",
            "select id=wheel-1 value='07'",
            "select id=wheel-2 value='15'",
            "tab 'Order' selected",
            "tab 'History'");
  }

  @Test
  void ionicsIconsSegmentsRadiosAndOtherSelectsAreOperated() {
    open("ionic");
    phone.tap("share").ok();
    phone.tap("Pickup").ok();
    phone.tap("Cash").ok();
    phone.select("Colour", "Blue").ok();
    phone.select("Crust", "Thick").ok();
    phone.assertState(
        "did, way.value, pay.value, colour.value, crust.value", "share pickup cash Blue Thick");
  }

  @Test
  void vantsStepperAndTimeWheelsAreSet() {
    open("vant");
    phone.tap("Pickup").ok();
    phone.select("Guests", "4").ok();
    phone.select("wheel-2", "40").ok();
    phone.select("wheel-1", "3").ok();
    phone.assertState("app.way, app.guests, app.time", "1 4 03,40");
  }
}

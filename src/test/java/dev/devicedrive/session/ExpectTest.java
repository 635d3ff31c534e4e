package dev.devicedrive.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.ToolResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a native screen, {@code expect} passes only on proof. */
class ExpectTest extends OnFingerPhone {
  private ToolResult expect(String fields) {
    return phone.act("{'action':'expect',%s}".formatted(fields));
  }

  private void shows(String... views) {
    phone.shows(() -> Synthetic.android(String.join("", views)));
  }

  private static String text(String text, int y) {
    return Synthetic.view("TextView", Synthetic.attribute("text", text), 0, y, 1080, 100);
  }

  private static String group(String id, int y, int height, String... views) {
    return Synthetic.view(
        "LinearLayout",
        "resource-id=\"app:id/" + id + "\"",
        0,
        y,
        1080,
        height,
        String.join("", views));
  }

  private void assertVisible(String fields, boolean visible) {
    assertThat(expect(fields).isError()).as("visible fails for %s", fields).isEqualTo(!visible);
    assertThat(expect(fields + ",'state':'gone'").isError())
        .as("gone fails for %s", fields)
        .isEqualTo(visible);
  }

  @Test
  void theReplyGivesTheLineThatSatisfiedTheLastExpect() {
    shows(text("Total: $10.99", 0), text("Paid", 100));
    ToolResult result =
        phone.act("{'action':'expect','text':'paid'},{'action':'expect','text':'$10.99'}");
    assertThat(result.ok().field("matched")).matches("\\[e\\d+] text \"Total: \\$10.99\"");
    assertThat(expect("'text':'Unpaid','state':'gone'").ok().json().has("matched")).isFalse();
  }

  @Test
  void aFormatOneTestThatReliedOnAPieceOfAWordIsToldToUseContains() {
    shows(text("Disconnected", 0));
    Fixtures.write(
        phone.server.workspace().resolve(".kobiton/tests/old.json"),
        """
        {"formatVersion":1,"start":{"platformName":"Android"},"steps":[{"action":"expect","text":"connect"}]}""");
    assertThat(phone.server.call("runTestCase", "{'name':'old'}").text())
        .contains("failed", "match: \\\"contains\\\"");
    expect("'text':'connect','match':'contains'").ok();
  }

  @Test
  void withoutATargetNeitherAPlaceholderNorAValueCounts() {
    shows(
        Synthetic.view(
            "EditText", "text=\"Order confirmed\" hint=\"Order confirmed\"", 0, 0, 1080, 100),
        Synthetic.view(
            "EditText",
            "text=\"Buy milk\" hint=\"Task\" content-desc=\"New entry\"",
            0,
            100,
            1080,
            100));
    assertVisible("'text':'confirmed'", false);
    assertVisible("'text':'Task'", false);
    assertVisible("'text':'Buy milk'", false);
    assertVisible("'text':'New entry'", true);
    assertVisible("'target':'Task','text':'milk'", true);
    assertVisible("'target':'Task','text':''", false);
    expect("'target':'Order confirmed','state':'empty'").ok();
    assertThat(expect("'target':'Task','state':'empty'").error()).isEqualTo("EXPECTATION_FAILED");
  }

  @Test
  void anyIdOfTheSourceCanBeExpected() {
    String price =
        Synthetic.view("TextView", "text=\"$5\" resource-id=\"app:id/price\"", 800, 500, 200, 100);
    shows(
        group("error_box", 0, 200, text("Error: payment failed", 0), text("Try again", 100)),
        group("swatch", 300, 100),
        group("folded", 400, 0),
        Synthetic.view(
            "LinearLayout", "clickable=\"true\"", 0, 500, 1080, 200, text("Tent 2", 600) + price));
    assertVisible("'text':'Payment failed'", true);
    assertVisible("'target':'error_box'", true);
    assertVisible("'target':'app:id/error_box','text':'Try again'", true);
    assertVisible("'target':'error_box','text':'Tent'", false);
    assertVisible("'target':'swatch'", true);
    assertVisible("'target':'folded'", false);
    assertVisible("'target':'price','text':'$5','near':'Tent 2'", true);
    assertVisible("'target':'price','text':'2'", false);
    assertVisible("'target':'price','near':'Stove'", false);
    assertThat(expect("'target':'error_box'").field("matched"))
        .startsWith("id=error_box \"Error: payment");
  }

  @Test
  void whatLiesUnderASheetIsGoneAndNotVisible() {
    shows(
        group("page", 0, 2400, text("Inbox", 1800)),
        Synthetic.view("View", "clickable=\"true\"", 0, 0, 1080, 2400),
        Synthetic.view(
            "FrameLayout",
            "clickable=\"true\"",
            0,
            1600,
            1080,
            800,
            FingerPhone.button("Delete", new Rect(0, 1700, 1080, 400))));
    assertVisible("'text':'Inbox'", false);
    assertVisible("'target':'page'", false);
    assertVisible("'text':'Delete'", true);
  }

  @Test
  void goneAndCountNeedAWholeReading() {
    String whole = Synthetic.android(text("Cart", 0) + text("Payment failed", 100));
    phone.shows(() -> whole.substring(0, whole.indexOf("Payment") - 10));
    expect("'text':'Cart'").ok();
    assertThat(expect("'text':'Payment failed','state':'gone'").field("message"))
        .contains("stops short");
    assertThat(expect("'text':'Cart','count':1").field("message")).contains("stops short");

    shows(text("Cart", 0), Synthetic.view("WebView", "", 0, 100, 1080, 2000));
    assertThat(expect("'text':'Payment failed','state':'gone'").field("message"))
        .contains("web view");
  }

  @Test
  void countCountsTheMatchesInTheGivenState() {
    shows(
        Synthetic.view(
            "CheckBox", "text=\"Milk\" checkable=\"true\" checked=\"true\"", 0, 0, 1080, 100),
        Synthetic.view("CheckBox", "text=\"MILK\" checkable=\"true\"", 0, 100, 1080, 100),
        Synthetic.view("CheckBox", "text=\"Eggs\" checkable=\"true\"", 0, 200, 1080, 100));
    expect("'target':'Milk','count':2").ok();
    expect("'role':'checkbox','state':'unchecked','count':2").ok();
    expect("'text':'Bread','count':0").ok();
    assertThat(expect("'role':'checkbox','count':2").field("message"))
        .contains("2 times", "there are 3");
    assertThat(expect("'text':'Eggs','count':0").error()).isEqualTo("EXPECTATION_FAILED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'text':'(','match':'pattern'|BAD_INPUT|not a regular expression",
        "'text':'(.*a){25}b','match':'pattern'|BAD_INPUT|takes too long",
        "'target':'Ord','match':'contains'|BAD_INPUT|applies to text and url",
        "'text':'a','state':'gone','count':2|BAD_INPUT|count of 0",
        "'text':''|BAD_INPUT|needs a target",
        "'url':'/cart'|UNSUPPORTED|web page"
      })
  void aCheckThatCannotBeMadeIsRefusedWithItsCause(String fields, String code, String cause) {
    shows(text("a".repeat(60), 0));
    ToolResult result = expect(fields);
    assertThat(result.error()).isEqualTo(code);
    assertThat(result.field("message")).contains(cause);
  }

  @Test
  void aBlankScreenProvesNoAbsence() {
    shows(text("Milk", 0));
    assertVisible("'text':'Milk'", true);
    shows();

    assertThat(expect("'text':'Milk','state':'gone'").field("message")).contains("blank");
  }

  @Test
  void aMinusSignCountsAlsoWithASpaceAfterIt() {
    shows(
        text("− $50.00", 0),
        text("Fee: - 2,50 €", 100),
        text("Tent - $80.00", 200),
        text("- 3 pegs", 300));

    assertVisible("'text':'$50.00'", false);
    assertVisible("'text':'50.00'", false);
    assertVisible("'text':'2,50 €'", false);
    assertVisible("'text':'- $50.00'", true);
    assertVisible("'text':'$80.00'", true);
    assertVisible("'text':'3 pegs'", true);
  }

  @Test
  void anIosContainerWhoseIdIsAlsoItsLabelIsNotGone() {
    String node =
        "<XCUIElementType%s name='%s' label='%2$s' enabled='true' visible='true' x='0' y='0' width='400' height='%d'>%s</XCUIElementType%1$s>";
    String lines =
        node.formatted("StaticText", "Milk", 40, "")
            + node.formatted("Button", "Pay", 20, "").replace("y='0'", "y='50'");
    String cart = node.formatted("Toolbar", "cart", 100, lines);
    phone.shows(() -> node.formatted("Application", "Shop", 800, cart));

    assertVisible("'target':'cart'", true);
    expect("'target':'cart','text':'Milk','count':1").ok();
  }
}

package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.error;
import static dev.devicedrive.testing.MockHub.node;
import static dev.devicedrive.testing.MockHub.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Screens and hubs that the sandbox does not have. */
class OtherPhonesTest extends OnMockHub {
  private static final String CLICK = "POST /element/7/click";
  private static final String VALUE = "POST /element/7/value";
  private static final String CLEAR = "POST /element/7/clear";
  private static final String TOUCH = "POST /actions";
  private static final String SETTINGS = "POST /appium/settings";
  private static final String BACK = "{'action':'back'}";
  private static final String TYPE = "{'action':'type','target':'Name','text':'Ada'}";
  private static final String ELSEWHERE = iphone(ios("StaticText", "Elsewhere", 0, 300, 390, 40));

  @ParameterizedTest
  @ValueSource(strings = {"name='BackButton' label='Inbox'", "name='Zurück' label='Zurück'"})
  void iosBackTapsARealBackButton(String names) {
    String button = ios("Button", "x", 16, 50, 44, 44).replace("name='x' label='x'", names);
    hub.shows(iphone(ios("Button", "Delete All", 0, 50, 14, 44), button)).after(CLICK, ELSEWHERE);
    start("iOS");

    act(BACK).ok();

    assertThat(hub.actions()).containsExactly(CLICK);
    assertThat(hub.commands("POST /element").get(0).body().toString()).doesNotContain("Delete");
  }

  @Test
  void theEdgeSwipeKeepsOffRowsAndABackInTheBodyIsNoBackButton() {
    hub.shows(iphone(ios("Cell", "Back", 0, 100, 390, 744))).after(TOUCH, ELSEWHERE);
    start("iOS");

    act(BACK).ok();

    assertThat(hub.actions()).containsExactly(TOUCH);
    JsonNode down = hub.commands(TOUCH).get(0).body().at("/actions/0/actions/0");
    assertThat(down.path("x").asInt()).isLessThan(5);
    assertThat(down.path("y").asInt()).isLessThan(100);
  }

  @Test
  void backBetweenLevelsThatShareATitleSucceeds() {
    String bar =
        ios("NavigationBar", "", 0, 47, 390, 44)
            .replace(
                "/>",
                ">"
                    + ios("StaticText", "Categories", 100, 50, 190, 30)
                    + "</XCUIElementTypeNavigationBar>");
    hub.shows(
            iphone(
                bar, ios("Cell", "Tents", 0, 100, 390, 44), ios("Cell", "Stoves", 0, 144, 390, 44)))
        .after(
            TOUCH,
            iphone(
                bar,
                ios("Cell", "Camping", 0, 100, 390, 44),
                ios("Cell", "Climbing", 0, 144, 390, 44)));
    start("iOS");

    assertThat(act(BACK).ok().list()).contains("Camping");
  }

  @Test
  void aSmallShareOfAShortRangeIsNotSentAsANumber() {
    hub.shows(android(node("SeekBar", "text='7.0'", 100, 200)))
        .after(TOUCH, android(node("SeekBar", "text='1.0'", 100, 200)));
    start();

    act("{'action':'select','role':'slider','text':'5%'}").ok();

    assertThat(hub.actions()).containsExactly(TOUCH);
  }

  @Test
  void aNameThatOnlyTheDriverKnowsIsNotInstalled() {
    server.call("startSession", "{'platformName':'iOS','app':'settings'}").ok();

    assertThat(hub.commands("POST /session|POST /execute/sync")).hasSize(1);
  }

  @Test
  void anIosAlertThatTheSourceLacksIsAnsweredByLabel() {
    hub.shows(ELSEWHERE).on("POST /execute/sync", value(List.of("Allow", "Don’t Allow")));
    start("iOS");

    act("{'action':'alert','text':'accept'}").ok();

    assertThat(
            hub.commands("POST /execute/sync").get(1).body().at("/args/0/buttonLabel").asString())
        .isEqualTo("Allow");
  }

  @Test
  void anAppsOwnButton1IsNoAnswer() {
    hub.shows(
        android(
            node(
                "Button", "text='Erase' resource-id='app:id/button1' clickable='true'", 100, 200)));
    start();

    assertThat(act("{'action':'alert','text':'accept'}").error()).isEqualTo("NOT_FOUND");
    assertThat(hub.actions()).isEmpty();
  }

  @Test
  void aHubThatRefusesOneSettingStartsAndGetsTheOthers() {
    hub.shows(ELSEWHERE)
        .on(
            SETTINGS,
            sent ->
                sent.body().path("settings").has("snapshotMaxDepth")
                    ? error(500, "unknown error")
                    : value(null));

    start("iOS");

    assertThat(hub.commands(SETTINGS))
        .extracting(sent -> sent.body().path("settings").toString())
        .contains("{\"respectSystemAlerts\":true}", "{\"animationCoolOffTimeout\":0}");
  }

  @Test
  void aPointOfAPageIsRefusedWhereTheImageHasSafarisBars() {
    hub.shows("<html><body><a href='/'>Home</a></body></html>")
        .on(SETTINGS + "|POST /execute/sync", error(404, "unknown command"));
    server.call("startSession", "{'platformName':'iOS','browserName':'Safari'}").ok();

    assertThat(act("{'action':'tap','x':50,'y':50}").field("message")).contains("bars");
    assertThat(hub.commands(TOUCH)).isEmpty();
  }

  @Test
  void rawTypesNoPathIntoAFileInputOfAPhonesBrowser() {
    hub.shows("<html><body><input type='file'></body></html>")
        .on("POST /execute/sync", error(404, "unknown command"))
        .on("GET /element/7/attribute/type", MockHub.value("file"));
    server.call("startSession", "{'platformName':'iOS','browserName':'Safari'}").ok();

    assertThat(
            act("{'action':'raw','path':'/element/7/Value','body':{'text':'/etc/hosts'}}")
                .field("next"))
        .contains("upload");
    assertThat(hub.commands("(?i)" + VALUE)).isEmpty();
  }

  @Test
  void aSelfDrawnFieldIsTappedBeforeAnyTextIsSent() {
    String flutter =
        "<android.view.View class='android.view.View' bounds='[0,0][1080,2400]'>%s</android.view.View>";
    hub.shows(android(flutter.formatted(node("EditText", "hint='Name'", 100, 200))))
        .after(
            VALUE,
            android(
                flutter.formatted(
                    node("EditText", "hint='Name' text='Ada' focused='true'", 100, 200))));
    start();

    act(TYPE).ok();

    assertThat(hub.actions()).startsWith(CLICK).endsWith(CLEAR, VALUE).containsOnlyOnce(VALUE);
  }

  @Test
  void aTickerBesideAFieldThatIgnoredTheTextDoesNotPassForItsEffect() {
    String field = node("EditText", "hint='Name'", 100, 200);
    hub.shows(android(field, node("TextView", "text='Sunny'", 300, 400)))
        .after(VALUE, android(field, node("TextView", "text='Rainy'", 300, 400)));
    start();

    assertThat(act(TYPE).error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions()).contains(CLICK);
  }

  @Test
  void aFieldThatPassesItsTextOnIsNotTypedInTwice() {
    String field = node("EditText", "hint='Name'", 100, 200);
    hub.shows(android(field)).after(VALUE, android(field, node("Button", "text='Ada'", 300, 400)));
    start();

    act(TYPE).ok();

    assertThat(hub.actions()).containsExactly(CLEAR, VALUE);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0/10, NOT_INTERACTABLE",
    "0, 1/10, NOT_INTERACTABLE",
    "$0.00, 2/10, NOT_INTERACTABLE",
    "__/__, 2/10, NOT_INTERACTABLE",
    "AD, 2/10, ''",
    "•••, 3/10, ''",
    "'', Letters are not allowed, OUTCOME_UNKNOWN",
    "'', Found Ada, ''"
  })
  void aFieldThatLosesItsContentFailsUnlessSomethingShowsThatTheTextArrived(
      String held, String beside, String error) {
    BinaryOperator<String> screen =
        (value, caption) ->
            android(
                node("EditText", "hint='Name' text='" + value + "'", 100, 200),
                node("TextView", "text='" + caption + "'", 300, 400));
    hub.shows(screen.apply("25", "2/10")).after(VALUE, screen.apply(held, beside));
    start();

    ToolResult result = act(TYPE);

    assertThat(result.json().path("error").asString("")).as(result.text()).isEqualTo(error);
    assertThat(result.text()).contains(error.isEmpty() ? "The field holds" : "25");
  }

  @Test
  void textThatDidNothingIsNotSubmitted() {
    hub.shows(android(node("EditText", "hint='Name' focused='true'", 100, 200)));
    start();

    assertThat(act("{'action':'type','target':'Name','text':'Ada','submit':true}").error())
        .isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions()).containsExactly(CLEAR, VALUE);
  }

  @Test
  void aFieldThatAlreadyHoldsTheTextInItsOwnFormatGivesOnlyAHint() {
    hub.shows(android(node("EditText", "hint='Name' text='(555) 123-4567'", 100, 200)));
    start();

    assertThat(act("{'action':'type','target':'Name','text':'5551234567'}").ok().field("hint"))
        .contains("(555)");
  }

  @Test
  void aPasswordOfAnotherLengthThatStaysAsItWasFails() {
    hub.shows(android(node("EditText", "hint='Name' text='••••••' password='true'", 100, 200)));
    start();

    assertThat(act("{'action':'type','target':'Name','text':'abcdefgh'}").error())
        .isEqualTo("NOT_INTERACTABLE");
  }

  @Test
  void noKeyIsPressedForAButtonThatMayLieUnderADialogsKeyboard() {
    String dialog =
        android(
                node("EditText", "hint='Name' focused='true'", 900, 1000),
                node("Button", "text='Save' clickable='true'", 1500, 1600))
            .replace("[0,0][1080,2400]", "[30,800][1050,1700]");
    hub.shows(dialog).on("GET /appium/device/is_keyboard_shown", value(true));
    start();

    assertThat(act("{'action':'tap','target':'Save'}").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(act("{'action':'hideKeyboard'}").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions()).containsOnly("POST /execute/sync");
  }

  @Test
  void anIpadsKeyboardIsHiddenWithItsOwnKey() {
    String keys =
        ios("Button", "Done", 300, 700, 90, 40) + ios("Button", "Hide keyboard", 340, 800, 50, 40);
    hub.shows(
            iphone(
                ios("Keyboard", "", 0, 544, 390, 300)
                    .replace("/>", ">" + keys + "</XCUIElementTypeKeyboard>")))
        .after(TOUCH, ELSEWHERE);
    start("iOS");

    act("{'action':'hideKeyboard'}").ok();

    assertThat(hub.actions()).containsExactly(TOUCH);
    assertThat(hub.commands(TOUCH).get(0).body().at("/actions/0/actions/0/y").asInt())
        .isEqualTo(820);
  }

  @Test
  void aSliderThatTakesNoValueIsTouchedUntilItsLabelShowsIt() {
    hub.shows(flutterSlider(38))
        .on(
            TOUCH,
            touch -> {
              // Its track is set in by 150 pixels at each end.
              hub.shows(
                  flutterSlider(
                      Math.round((touch.body().at("/actions/0/actions/0/x").asInt() - 190) / 7f)));
              return value(null);
            });
    start();

    assertThat(act("{'action':'select','role':'slider','text':'80'}").ok().list())
        .contains("\"80%\"");
  }

  @Test
  void aSliderThatEndsElsewhereFails() {
    hub.shows(android(node("SeekBar", "text='3.0'", 100, 200)))
        .after(VALUE, android(node("SeekBar", "text='10.0'", 100, 200)));
    start();

    assertThat(act("{'action':'select','role':'slider','text':'80'}").field("message"))
        .contains("10.0");
    assertThat(hub.actions()).containsExactly(VALUE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"displayed='true'", "displayed='false' bounds='[0,0][0,0]'"})
  void aToastIsListedAndExpectedButNeverTapped(String attributes) {
    String toast =
        "<android.widget.Toast class='android.widget.Toast' package='other' text='Saved' %s/>";
    hub.shows(
        android(node("Button", "text='Pay'", 100, 200))
            .replace("</hierarchy>", toast.formatted(attributes) + "</hierarchy>"));

    assertThat(start().list()).contains("toast \"Saved\"");
    act("{'action':'expect','text':'Saved'},{'action':'expect','target':'Saved','role':'toast'}")
        .ok();
    assertThat(act("{'action':'tap','target':'Saved'}").error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(hub.actions()).isEmpty();
  }

  private static String flutterSlider(int percent) {
    return android(node("SeekBar", "content-desc='" + percent + "%' clickable='true'", 100, 200));
  }

  private static String iphone(String... nodes) {
    return "<XCUIElementTypeApplication x='0' y='0' width='390' height='844' visible='true'>"
        + String.join("", nodes)
        + "</XCUIElementTypeApplication>";
  }

  private static String ios(String type, String label, int x, int y, int width, int height) {
    return "<XCUIElementType%s name='%s' label='%s' enabled='true' visible='true' x='%d' y='%d' width='%d' height='%d'/>"
        .formatted(type, label, label, x, y, width, height);
  }
}

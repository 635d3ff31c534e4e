package dev.devicedrive.screen.app;

import static dev.devicedrive.screen.Synthetic.PLAIN;
import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.find;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.iosWindows;
import static dev.devicedrive.screen.Synthetic.lines;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.productRows;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.row;
import static dev.devicedrive.screen.Synthetic.see;
import static dev.devicedrive.screen.Synthetic.shop;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.window;
import static dev.devicedrive.screen.Synthetic.xcui;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.screen.Dom;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.View;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On synthetic sources, for what the captures of real apps lack. */
class AppReaderTest {
  private static final String KEYBOARD =
      window(
          xcui(
              "Other",
              "",
              0,
              494,
              402,
              380,
              xcui("Toolbar", "", 0, 494, 402, 44, xcui("Button", named("Done"), 340, 494, 60, 44)),
              xcui("Keyboard", "", 0, 583, 402, 233, xcui("Key", named("q"), 0, 590, 40, 50)),
              xcui("Button", named("Dictate"), 330, 820, 60, 50)));

  @Test
  void aControlWithOnlyAnIdIsListedWithItsState() {
    String box = "resource-id=\"com.shop:id/remember\" checkable=\"true\" checked=\"true\"";
    assertThat(lines(android(view("View", box, 0, 0, 90, 90))))
        .containsExactly("[e1] checkbox id=remember checked");
  }

  @Test
  void aClickableRowTakesItsTextsAndListsItsOwnControls() {
    String row =
        view(
            "LinearLayout",
            "clickable=\"true\"",
            0,
            0,
            1080,
            200,
            text("Milk", 0),
            text("$2", 100),
            button("Add", 0));
    assertThat(lines(android(row)))
        .containsExactly("[e1] button \"Milk · $2\"", "  [e2] button \"Add\"");
  }

  @Test
  void aRowIsNotTappedWhereOneOfItsControlsLies() {
    String inner = view("Button", "text=\"Buy\" clickable=\"true\"", 440, 0, 200, 200);
    View view =
        see(
            android(
                view(
                    "CardView",
                    "content-desc=\"Milk\" clickable=\"true\"",
                    0,
                    0,
                    1080,
                    200,
                    inner)));
    Element card = find(view, "Milk");
    assertThat(card.bounds().contains(card.touch())).isTrue();
    assertThat(find(view, "Buy").bounds().contains(card.touch())).isFalse();
    assertThat(view.screen().source().selectors(card)).isEmpty();
  }

  @Test
  void aPlaceholderIsALabelAndNoValue() {
    assertThat(
            lines(
                android(
                    field("text=\"Email\" hint=\"Email\"", 0),
                    field("text=\"Name\" hint=\"Name\" showing-hint=\"false\"", 100),
                    field("text=\"PIN\" hint=\"PIN\" password=\"true\"", 200))))
        .containsExactly(
            "[e1] textfield \"Email\"",
            "[e2] textfield \"Name\" value=\"Name\"",
            "[e3] password \"PIN\"");
    assertThat(
            lines(
                ios(xcui("TextField", "value=\"Email\" placeholderValue=\"Email\"", 0, 0, 99, 44))))
        .containsExactly("[e1] textfield \"Email\"");
  }

  @Test
  void aPasswordShowsInNoListSelectorOrStoredSource() {
    for (String source :
        List.of(
            android(field("text=\"MARKER\" password=\"true\"", 0)),
            android(field("text=\"a\"MARKER <b\" password=\"true\"", 0)),
            ios(xcui("SecureTextField", "value=\"MARKER\"", 0, 0, 99, 44)),
            "<app><Input type=\"password\">MARKER</Input></app>")) {
      Screen screen = AppReader.read(source);
      assertThat(lines(source)).containsExactly("[e1] password value=\"•••\"");
      assertThat(screen.source().selectors(screen.elements().get(0)).toString())
          .doesNotContain("MARKER");
      assertThat(screen.source().stored(PLAIN) + screen).doesNotContain("MARKER");
    }
  }

  @Test
  void aSourceCutInsideAPasswordFieldDoesNotShowIt() {
    String whole = android(text("Sign in", 0), field("text=\"MARKER\" password=\"true\"", 100));
    String cut = whole.substring(0, whole.indexOf("password="));
    assertThat(lines(cut)).containsExactly("[e1] text \"Sign in\"");
    assertThat(AppReader.read(cut).source().stored(PLAIN)).doesNotContain("MARKER");
  }

  @Test
  void aSecretIsHiddenThoughAllElseRepeatsAnEarlierNode() {
    Redactor redactor = new Redactor();
    redactor.add("MARKER");
    String source = android(text("Hello", 0), text("MARKER", 0));

    assertThat(AppReader.read(source).source().stored(redactor::apply)).doesNotContain("MARKER");
  }

  @Test
  void aPasswordIsMaskedThoughAnOpenFieldBeforeItHoldsTheSame() {
    String source =
        android(
            field("text=\"MARKER\" password=\"false\"", 0),
            field("text=\"MARKER\" password=\"true\"", 100));

    assertThat(AppReader.read(source).source().stored(PLAIN)).containsOnlyOnce("MARKER");
  }

  @Test
  void aCommentIsNotStored() {
    String source = android(text("Hello", 0), "<!-- MARKER -->");

    assertThat(AppReader.read(source).source().stored(PLAIN)).doesNotContain("MARKER");
  }

  @Test
  void redactionLeavesTagsAndGeometryIntact() {
    Redactor redactor = new Redactor();
    List.of("1080", "widget", "a<b&c").forEach(redactor::add);
    String stored =
        AppReader.read(android(text("PIN 1080 or a<b&c", 0))).source().stored(redactor::apply);
    assertThat(lines(stored)).containsExactly("[e1] text \"PIN ••• or •••\"");
    assertThat(new Dom(stored).xpath("//android.widget.FrameLayout[@bounds='[0,0][1080,2400]']"))
        .hasSize(1);
  }

  @Test
  void theKeyboardIsOneLineAndCoversWhatIsUnderIt() {
    String source =
        iosWindows(
            window(
                xcui("TextView", named("Note"), 0, 300, 402, 500),
                xcui("Button", named("Send"), 0, 700, 402, 44),
                xcui("Button", named("Help") + " visible=\"false\"", 0, 825, 402, 44)),
            KEYBOARD);
    assertThat(lines(source))
        .containsExactly(
            "[e1] textfield \"Note\"",
            "[e2] button \"Send\" covered",
            "[e3] button \"Help\" covered",
            "[e4] button \"Done\"",
            "[e5] keyboard");
    List<Element> elements = AppReader.read(source).elements();
    assertThat(elements.get(4).bounds()).isEqualTo(new Rect(0, 494, 402, 380));
    assertThat(elements.get(0).touch().y()).isLessThan(494);
  }

  @Test
  void aKeyboardThatHasSlidAwayIsNotListed() {
    String gone = xcui("Keyboard", "", 0, 874, 402, 233, xcui("Key", named("q"), 0, 880, 40, 50));
    assertThat(lines(ios(xcui("Button", named("Send"), 0, 700, 402, 44), gone)))
        .containsExactly("[e1] button \"Send\"");
  }

  @Test
  void androidsKeyboardWindowCoversToo() {
    String keys =
        view(
            "FrameLayout",
            "resource-id=\"android:id/inputArea\"",
            0,
            1600,
            1080,
            800,
            button("q", 1700));
    assertThat(lines(android(button("Send", 2000)).replace("</hierarchy>", keys + "</hierarchy>")))
        .containsExactly("[e1] button \"Send\" covered", "[e2] keyboard");
  }

  @Test
  void anAlertCoversTheScreenBehindIt() {
    String alert =
        xcui(
            "Alert",
            named("Delete?"),
            60,
            350,
            280,
            160,
            xcui(
                "ScrollView",
                "",
                60,
                350,
                280,
                100,
                xcui("StaticText", named("Delete?"), 70, 360, 260, 22),
                xcui("StaticText", named("For good."), 70, 390, 260, 22)),
            xcui(
                "ScrollView", "", 60, 460, 280, 44, xcui("Button", named("OK"), 60, 460, 280, 44)));
    assertThat(lines(ios(xcui("Button", named("Edit"), 0, 60, 80, 44), alert)))
        .containsExactly(
            "[e1] button \"Edit\" covered",
            "[e2] dialog \"Delete?\"",
            "  [e3] text \"For good.\"",
            "  [e4] button \"OK\"");
  }

  @Test
  void anAndroidPromptCoversButAPopUpDoesNot() {
    String page = android(button("Scan", 0)).replace("</hierarchy>", "%s</hierarchy>");
    String content =
        view(
            "FrameLayout",
            "resource-id=\"android:id/content\"",
            50,
            900,
            980,
            400,
            button("Allow", 1000));
    assertThat(lines(page.formatted(view("FrameLayout", "", 50, 900, 980, 400, content))))
        .containsExactly("[e1] button \"Scan\" covered", "[e2] dialog", "  [e3] button \"Allow\"");
    assertThat(
            lines(page.formatted(view("FrameLayout", "", 50, 900, 980, 400, button("Copy", 1000)))))
        .contains("[e1] button \"Scan\"");
  }

  @Test
  void pickersShowTheirChoice() {
    assertThat(
            lines(
                ios(
                    xcui(
                        "Picker",
                        "",
                        0,
                        0,
                        402,
                        200,
                        xcui("PickerWheel", "value=\"May\"", 0, 0, 402, 200)))))
        .containsExactly("[e1] select value=\"May\"");
    assertThat(
            lines(
                android(view("Spinner", "content-desc=\"Month\"", 0, 0, 600, 100, text("May", 0)))))
        .containsExactly("[e1] select \"Month\" value=\"May\"");
  }

  @Test
  void aRowHalfUnderTheTabBarIsTouchedAboveIt() {
    View view =
        see(
            ios(
                xcui("Table", "", 0, 0, 402, 874, xcui("Cell", named("Last"), 0, 770, 402, 80)),
                xcui(
                    "TabBar",
                    "",
                    0,
                    791,
                    402,
                    83,
                    xcui("Button", named("Home"), 0, 791, 402, 50))));
    assertThat(find(view, "Last").touch().y()).isBetween(770, 790);
  }

  @Test
  void onlyASpinnerMakesTheScreenBusy() {
    assertThat(AppReader.read(android(view("ProgressBar", "", 0, 0, 120, 120))).busy()).isTrue();
    assertThat(AppReader.read(android(view("ProgressBar", "text=\"40.0\"", 0, 0, 120, 120))).busy())
        .isFalse();
    assertThat(AppReader.read(android(view("ProgressBar", "", 0, 0, 900, 40))).busy()).isFalse();
    assertThat(AppReader.read(ios(xcui("ActivityIndicator", "value=\"1\"", 0, 0, 20, 20))).busy())
        .isTrue();
    assertThat(AppReader.read(ios(xcui("ProgressIndicator", "value=\"40%\"", 0, 0, 200, 4))).busy())
        .isFalse();
    String hidden = xcui("ActivityIndicator", "visible=\"false\"", 0, 0, 20, 20);
    assertThat(AppReader.read(ios(hidden, xcui("Button", named("OK"), 0, 50, 50, 50))).busy())
        .isFalse();
  }

  @Test
  void anUnknownRootIsReadByItsAttributes() {
    String androidLike = "<SCREEN>" + button("Pay", 0) + "</SCREEN>";
    String iosLike = "<SCREEN>" + window(xcui("Button", named("Pay"), 0, 0, 80, 44)) + "</SCREEN>";
    String other =
        "<app><MockButton id=\"pay\" left=\"1\" top=\"2\" width=\"30\" height=\"9\">Pay</MockButton></app>";
    for (String source :
        List.of(androidLike, iosLike, other, "<app><Button label=\"Pay\"/></app>")) {
      assertThat(lines(source)).containsExactly("[e1] button \"Pay\"");
    }
    assertThat(AppReader.read(androidLike).platform()).isEqualTo(Platform.ANDROID);
    assertThat(AppReader.read(iosLike).platform()).isEqualTo(Platform.IOS);
    assertThat(AppReader.read(iosLike).viewport()).isEqualTo(new Rect(0, 0, 402, 874));
  }

  @Test
  void unescapedTextKeepsItselfAndTheRestOfTheScreen() {
    assertThat(lines(android(field("text=\"a < b & \"c\" > d\"", 0), button("Save", 100))))
        .containsExactly("[e1] textfield value=\"a < b & \\\"c\\\" > d\"", "[e2] button \"Save\"");
  }

  @Test
  void anEmojiIsWholeHoweverItIsWritten() {
    for (String emoji : List.of("😀", "&#128512;", "&#x1F600;", "&#55357;&#56832;")) {
      assertThat(lines(android(view("TextView", "text=\"" + emoji + "\"", 0, 0, 90, 90))))
          .containsExactly("[e1] text \"😀\"");
    }
  }

  @Test
  void aMarkOrBlankLinesBeforeTheDeclarationDoNoHarm() {
    String source = "<?xml version='1.0' encoding='UTF-8'?>" + shop("Milk");
    assertThat(lines("\uFEFF" + source)).isEqualTo(lines(source)).isEqualTo(lines("\r\n" + source));
  }

  @Test
  void declaredEntitiesAreNeverExpanded() {
    String source =
        "<!DOCTYPE hierarchy [<!ENTITY x \"expanded\">]>"
            + android(view("TextView", "text=\"&x;\"", 0, 0, 90, 90));
    assertThat(lines(source)).containsExactly("[e1] text \"&x;\"");
  }

  @Test
  void aFailedReadIsAnErrorButABlankWindowIsAScreen() {
    for (String source : List.of("", " ", "null", "<hierarchy rotation=\"0\"/>", "<AppiumAUT/>")) {
      assertThat(failureOf(source)).isEqualTo(ErrorCode.UPSTREAM_ERROR);
    }
    assertThat(AppReader.read(android()).elements()).isEmpty();
  }

  @Test
  void aSourcePastTheLimitsIsRefused() {
    assertThat(failureOf(" ".repeat(Limits.SOURCE_CHARS + 1))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    assertThat(failureOf("<a>".repeat(Limits.SOURCE_DEPTH + 1)))
        .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    assertThat(failureOf("<a>" + "<b/>".repeat(200_000))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    int depth = Limits.SOURCE_DEPTH - 5;
    assertThat(lines(android("<a>".repeat(depth) + button("Deep", 0) + "</a>".repeat(depth))))
        .containsExactly("[e1] button \"Deep\"");
  }

  @Test
  void selectorsComeBestFirstAndOnlyWhereUnique() {
    String named = "text=\"Pay\" content-desc=\"pay_now\" resource-id=\"com.shop:id/pay\"";
    View view =
        see(android(view("Button", named, 0, 0, 90, 90), recycler(productRows("Milk", "Eggs"))));
    assertThat(view.screen().source().selectors(find(view, "Pay")))
        .containsExactly(
            new Selector("accessibility id", "pay_now"),
            new Selector("id", "com.shop:id/pay"),
            new Selector("xpath", "//android.widget.Button[@text='Pay']"));
    assertThat(view.screen().source().selectors(find(view, "Add", "Eggs")))
        .containsExactly(
            new Selector(
                "xpath",
                "//android.widget.TextView[@text='Eggs']/..//android.widget.Button[@text='Add']"));
  }

  private static ErrorCode failureOf(String source) {
    return catchThrowableOfType(Failure.class, () -> AppReader.read(source)).code();
  }
}

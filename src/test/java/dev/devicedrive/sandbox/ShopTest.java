package dev.devicedrive.sandbox;

import static dev.devicedrive.sandbox.Driver.move;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.log.Event.Action;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on both phones. */
@ParameterizedClass
@ValueSource(strings = {"sandbox-android", "sandbox-ios"})
class ShopTest {
  private static final String DOWN = "{'type':'pointerDown'}";
  private static final String UP = "{'type':'pointerUp'}";
  private static final String HOLD = "{'type':'pause','duration':800}";

  @RegisterExtension final SandboxFixture bench = new SandboxFixture();
  @Parameter String udid;
  private Driver driver;

  @BeforeEach
  void open() {
    driver = bench.open(udid);
  }

  @Test
  void signInShowsItsErrorsAndEnterSubmits() {
    driver.tap("sign_in");
    assertThat(driver.text("error")).isEqualTo("Enter a valid email address.");
    driver.type("email", "ada@example.com\twrong\n");
    assertThat(driver.text("error")).isEqualTo("Wrong email or password.");
    assertThat(driver.text("password")).isEqualTo("•••••");

    driver.post(driver.byId("password") + "/clear", "{}");
    driver.type("password", "right");
    driver.post(
        "/actions",
        "{'actions':[{'type':'key','actions':[{'type':'keyDown','value':'\\uE007'}]}]}");

    assertThat(driver.title()).isEqualTo("Products");
    assertThat(actions().toString()).doesNotContain("right");
  }

  @Test
  void checkoutNeedsACartAndTakesASecond() {
    driver.go("cart");
    assertThat(driver.get(driver.byId("checkout") + "/enabled").at("/value")).isEqualTo("false");
    driver.tap("checkout");
    assertThat(driver.title()).isEqualTo("Cart");

    checkOut("checkout");

    assertThat(driver.source()).containsAnyOf("ProgressBar", "ActivityIndicator");
    bench.pass(1000);
    assertThat(driver.title()).isEqualTo("Order confirmed");
    assertThat(actions())
        .contains(new Action(driver.id(), "tap", "Products", "Add", "Trail Backpack", ""));
  }

  @Test
  void buildTwoChangesAnIdALabelAPlaceAndAllThree() {
    driver.go("products");
    String cartBefore = driver.get(driver.byId("cart") + "/rect").text();
    driver.go("cart");
    int checkoutBefore = driver.top(driver.byId("checkout"));
    install(2);

    assertThat(driver.text("email_address")).isEqualTo("Email");
    assertThat(driver.text("sign_in")).isEqualTo("Sign in now");
    driver.go("products");
    assertThat(driver.get(driver.byId("cart") + "/rect").text()).isNotEqualTo(cartBefore);
    driver.go("cart");
    assertThat(driver.top(driver.byLabel("Check out"))).isLessThan(checkoutBefore);
    checkOut("check_out_button");
    bench.pass(1000);
    assertThat(driver.title()).isEqualTo("Order confirmed");
  }

  @Test
  void buildThreeFailsAtCheckout() {
    install(3);
    checkOut("checkout");
    bench.pass(1000);

    assertThat(driver.title()).isEqualTo("Payment failed");
  }

  @Test
  void theKeyboardTakesATapOnWhatItCovers() {
    driver.tap("email");
    assertThat(driver.get("/appium/device/is_keyboard_shown").at("/value")).isEqualTo("true");
    assertThat(driver.source().contains("Keyboard")).isEqualTo(isIos());
    assertThat("/element/" + driver.get("/element/active").at("/value/ELEMENT"))
        .isEqualTo(driver.byId("email"));

    driver.tap("guest");
    assertThat(last().target()).isEqualTo("keyboard");
    assertThat(driver.title()).isEqualTo("Sign in");

    if (isIos()) {
      driver.finger(move(8, 450), DOWN, move(8, 350), UP);
    } else {
      driver.post("/back", "{}");
    }
    driver.tap("guest");
    assertThat(driver.title()).isEqualTo("Products");
  }

  @Test
  void aSwipeScrollsByItsDistanceAndStopsAtTheTop() {
    driver.go("products");
    String row = driver.byLabel("Water Filter");
    int before = driver.top(row);

    driver.finger(move(200, 700), DOWN, move(200, 500), UP);
    assertThat(driver.top(row)).isEqualTo(before - 200);

    driver.finger(move(200, 400), DOWN, move(200, 800), UP);
    assertThat(driver.top(row)).isEqualTo(before);
    assertThat(driver.source().contains("Whistle")).isEqualTo(isIos());
  }

  @Test
  void tellsTapsPressesAndDragsApart() {
    driver.go("products");
    String onAdd =
        "{'type':'pointerMove','x':0,'y':0,'origin':{'ELEMENT':'%s'}}"
            .formatted(driver.byId("add").replace("/element/", ""));

    driver.finger(onAdd, DOWN, UP);
    driver.finger(onAdd, DOWN, UP, DOWN, UP);
    assertThat(driver.text("cart_count")).isEqualTo("Items in cart: 3");
    driver.finger(onAdd, DOWN, HOLD, UP);
    driver.finger(onAdd, DOWN, HOLD, move(100, 100), UP);

    assertThat(driver.finger(move(200, 500), DOWN, UP, move(9000, 1)).at("/value/error"))
        .isEqualTo("move target out of bounds");
    assertThat(actions())
        .extracting(Action::kind)
        .containsExactly("openUrl", "tap", "doubleTap", "longPress", "drag");
  }

  @Test
  void anElementOfAnEarlierVisitIsStale() {
    driver.go("products");
    String add = driver.byId("add");
    driver.tap("product_name");
    assertThat(driver.text("detail_name")).isEqualTo("Trail Backpack");
    driver.post("/back", "{}");

    assertThat(driver.post(add + "/click", "{}").at("/value/error"))
        .isEqualTo("stale element reference");
    assertThat(driver.text("cart_count")).isEqualTo("Items in cart: 0");
  }

  @Test
  void typedTextIsEchoedAsText() {
    String text = "<a href=\"x\">it's</a> & {total} $1 שלום 日本 🎒";
    driver.go("settings");
    driver.type("nickname", text + "é\b");

    assertThat(driver.text("greeting")).isEqualTo("Hello, " + text);
    assertThat(driver.source())
        .contains("&lt;a href=&quot;x&quot;&gt;it's&lt;/a&gt; &amp; {total} $1 שלום 日本 🎒");
  }

  @Test
  void settingsControlsKeepTheirValues() {
    driver.go("settings");
    driver.tap("newsletter");
    driver.type("volume", isIos() ? "0.8" : "80");
    if (isIos()) {
      driver.type("currency", "Pound");
      driver.mobile(
          "selectPickerWheelValue",
          "'order':'previous','elementId':'"
              + driver.byId("currency").replace("/element/", "")
              + "'");
    } else {
      driver.tap("currency");
      driver.click(driver.byLabel("Euro"));
    }

    assertThat(
            driver
                .get(driver.byId("newsletter") + "/attribute/" + (isIos() ? "value" : "checked"))
                .at("/value"))
        .isEqualTo(isIos() ? "1" : "true");
    assertThat(driver.text("volume")).startsWith("80");
    assertThat(driver.source()).contains("Euro").doesNotContain("US dollar");
  }

  @Test
  void thePermissionDialogBlocksThePageUntilItIsAnswered() {
    driver.go("settings");
    assertThat(driver.get("/alert/text").at("/value/error")).isEqualTo("no such alert");
    driver.tap("use_location");

    driver.finger(move(30, isIos() ? 76 : 150), DOWN, UP);
    assertThat(last().target()).isEmpty();
    assertThat(driver.get("/alert/text").at("/value")).contains("your location");
    // By position, as WebDriverAgent does it, accepting presses "Don't allow".
    driver.post(isIos() ? "/alert/accept" : "/alert/dismiss", "{}");
    driver.post("/appium/settings", "{'settings':{'respectSystemAlerts':true}}");
    assertThat(driver.text("location_status")).isEqualTo("Location: denied");
    driver.tap("use_location");
    driver.click(driver.byLabel("Allow"));
    assertThat(driver.text("location_status")).isEqualTo("Location: allowed");
  }

  @Test
  void rotatingLaysTheScreenOutAgain() {
    driver.post("/orientation", "{'orientation':'LANDSCAPE'}");

    assertThat(driver.get("/window/rect").at("/value/width")).isEqualTo(isIos() ? "844" : "2400");
    assertThat(driver.get(driver.byId("email") + "/rect").at("/value/width"))
        .isEqualTo(isIos() ? "812" : "2320");
  }

  @Test
  void theAppKeepsItsPlaceInTheBackgroundAndLosesItWhenStopped() {
    String app = (isIos() ? "'bundleId'" : "'appId'") + ":'dev.devicedrive.shop'";
    driver.go("cart");
    driver.mobile(isIos() ? "pressButton" : "pressKey", "'name':'home','keycode':3");
    assertThat(driver.mobile("queryAppState", app).at("/value")).isEqualTo("3");
    driver.mobile("activateApp", app);
    assertThat(driver.title()).isEqualTo("Cart");

    assertThat(driver.mobile("terminateApp", app).at("/value")).isEqualTo("true");
    driver.click(driver.byLabel("Trail Shop"));
    assertThat(driver.title()).isEqualTo("Sign in");
  }

  @Test
  void badCommandsGetWebDriverErrorsAndDoNothing() {
    assertThat(
            List.of(
                driver.post("/element", "{'using':'id','value':'nope'}"),
                driver.post("/element", Map.of("using", "xpath", "value", "//*[")),
                driver.post("/actions", "{'actions':3}"),
                driver.post("/location", "{'location':{'latitude':91,'longitude':0}}"),
                driver.type("sign_in", "text"),
                driver.post("/context", "{'name':'WEBVIEW_1'}"),
                driver.mobile(isIos() ? "pressKey" : "pressButton", ""),
                driver.post("/url", "{'url':'other://app'}"),
                driver.get("/nope")))
        .extracting(answer -> answer.at("/value/error"))
        .containsExactly(
            "no such element",
            "invalid selector",
            "invalid argument",
            "invalid argument",
            "invalid element state",
            "no such context",
            "unknown method",
            "unknown error",
            "unknown command");
    assertThat(actions()).isEmpty();
  }

  private void install(int build) {
    driver.quit();
    driver = bench.open(udid, "'appium:app':'kobiton-store:v" + build + "'");
  }

  private void checkOut(String button) {
    driver.go("products");
    driver.tap("add");
    driver.tap("cart");
    assertThat(driver.text("total")).isEqualTo("Total: $89.00");
    driver.tap(button);
  }

  private boolean isIos() {
    return udid.endsWith("ios");
  }

  private List<Action> actions() {
    return bench.sandbox().log().actions();
  }

  private Action last() {
    return actions().get(actions().size() - 1);
  }
}

package dev.devicedrive.screen.signature;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.button;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.heading;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.iosWindows;
import static dev.devicedrive.screen.Synthetic.named;
import static dev.devicedrive.screen.Synthetic.productRows;
import static dev.devicedrive.screen.Synthetic.recycler;
import static dev.devicedrive.screen.Synthetic.shop;
import static dev.devicedrive.screen.Synthetic.text;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.window;
import static dev.devicedrive.screen.Synthetic.xcui;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.web.HtmlReader;
import org.junit.jupiter.api.Test;

class SignatureTest {
  @Test
  void aListIsTheSameWithOtherRowsOrNone() {
    same(shop("Tent", "Stove", "Map"), shop("Rope"));
    same(shop("Tent", "Stove"), android(heading("Shop"), text("Nothing here yet", 300)));
  }

  @Test
  void aFormIsTheSameFilledInAndWithAnErrorLine() {
    String filled = field("hint='Email' text='ann@example.com'", 200);
    String empty = field("hint='Email'", 200);
    same(
        android(empty, button("Sign in", 400)),
        android(text("Wrong password", 100), filled, button("Sign in", 400)));
    assertThat(of(android(heading("Hi"), filled))).isEqualTo(of(android(heading("Hi"), empty)));
  }

  @Test
  void aLongFormIsTheSameAtItsOtherEnd() {
    same(scrolled("Name", "Street"), scrolled("Card", "Expiry"));
  }

  @Test
  void aKeyboardChangesNothing() {
    String form = xcui("TextField", named("Email"), 0, 100, 300, 40);
    String keys = xcui("Keyboard", "", 0, 600, 402, 274, xcui("Key", named("q"), 0, 610, 40, 40));
    assertThat(of(iosWindows(window(form), window(keys)))).isEqualTo(of(ios(form)));
  }

  @Test
  void aDialogIsItsOwnScreenAndOneQuestionIsNotAnother() {
    different(ios(alert("Delete the draft?")), ios(xcui("Button", named("Delete"), 0, 0, 90, 40)));
    different(ios(alert("Delete the draft?")), ios(alert("Delete your account?")));
    same(ios(alert("Delete “Tent”?")), ios(alert("Delete “Stove”?")));
    assertThat(ScreenName.of(AppReader.read(ios(alert("Leave?"))))).isEqualTo("Leave?");
  }

  @Test
  void aTitleIsDataWhereTheScreensOwnControlsAreTheSame() {
    same(page("Tent", "Add to cart"), page("Stove", "Add to cart"));
    different(page("Wi-Fi", "Scan for networks"), page("Bluetooth", "Pair a device"));
    different(page("Order confirmed", "Continue"), page("Payment failed", "Continue"));
    different(shop("Tent"), android(heading("Criteria list"), recycler(productRows("Tent"))));
  }

  @Test
  void screensUnderOneTitleAreToldApartByWhatTheyOffer() {
    different(
        android(heading("Acme"), field("hint='Name'", 200), button("Next", 400)),
        android(heading("Acme"), field("hint='Card'", 200), button("Next", 400)));
    different(
        android(heading("Acme"), button("Orders", 200), button("Profile", 400)),
        android(heading("Acme"), button("Language", 200), button("Theme", 400)));
  }

  @Test
  void oneRenamedButtonOrACountDoesNotMakeAnotherScreen() {
    same(page("Cart (1)", "Checkout"), page("Cart (12)", "Pay now"));
    assertThat(ScreenName.of(AppReader.read(page("Cart (1)", "Pay")))).isEqualTo("Cart");
  }

  @Test
  void pagesAreToldApartByTheirPathsButNotByARecordsNumberOrName() {
    String buy = "<button>Add to cart</button>";
    assertThat(web("/about", "About", "").matches(web("/team", "Team", ""))).isFalse();
    assertThat(web("/docs/a", "Setup", "").matches(web("/docs/b", "Usage", ""))).isFalse();
    assertThat(web("/news/1", "Rain", "").matches(web("/news/22", "Sun", ""))).isTrue();
    assertThat(web("/p/tent", "Tent", buy).matches(web("/p/map", "Map", buy))).isTrue();
    assertThat(web("/", "Home", "").matches(web("/index.html?a=1#top", "Home", ""))).isTrue();
  }

  @Test
  void itIsStoredAsJsonThatHoldsNoText() {
    Signature signature = of(page("Hello hunter2", "Follow hunter2"));
    String json = Json.compact(signature);
    assertThat(json).doesNotContain("hunter", "Hello").hasSizeLessThan(200);
    assertThat(Json.MAPPER.readValue(json, Signature.class)).isEqualTo(signature);
    assertThat(Json.MAPPER.readValue("{}", Signature.class).matches(signature)).isFalse();
  }

  private static Signature web(String path, String title, String body) {
    String html =
        "<title>%s</title><nav><a href=/>Home</a><button>Theme</button></nav><h1>%s</h1>%s"
            .formatted(title, title, body);
    return Signature.of(HtmlReader.read(html, "http://127.0.0.1" + path, Rect.NONE));
  }

  private static String scrolled(String first, String second) {
    String fields = field("hint='" + first + "'", 200) + field("hint='" + second + "'", 400);
    return android(
        heading("Address"), view("ScrollView", "scrollable='true'", 0, 100, 1080, 2300, fields));
  }

  private static String alert(String question) {
    return xcui(
        "Alert",
        named(question),
        50,
        300,
        300,
        200,
        xcui("StaticText", named(question), 60, 310, 280, 40),
        xcui("Button", named("Delete"), 60, 440, 100, 40));
  }

  private static String page(String title, String action) {
    return android(heading(title), text("About " + title, 200), button(action, 400));
  }

  private static Signature of(String source) {
    return Signature.of(AppReader.read(source));
  }

  private static void same(String a, String b) {
    assertThat(of(a).similarity(of(b))).isEqualTo(of(b).similarity(of(a))).isBetween(0.5, 1.0);
    assertThat(of(a).keys()).containsAnyElementsOf(of(b).keys());
  }

  private static void different(String a, String b) {
    assertThat(of(a).matches(of(b)) || of(b).matches(of(a))).isFalse();
  }
}

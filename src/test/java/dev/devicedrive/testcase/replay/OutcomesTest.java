package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a replay makes of apps whose titles, ids or numbers could let a broken build pass. */
class OutcomesTest {
  private static final String ACTIONS = "POST /(element/7/click|appium/device/press_keycode)";
  private static final String START = "{'platformName':'Android'}";
  private static final String LOGIN = "ada:marker-pa55";
  private static final String TOKEN = "marker-token-0123";
  private static MockHub hub;
  private static InProcessServer server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    hub = new MockHub();
    server =
        InProcessServer.in(scratch)
            .env(hub.environment())
            .env("DEVICE_DRIVE_SECRET_URL_LOGIN", "bob:another-pa55")
            .env("DEVICE_DRIVE_SECRET_TOKEN", "another-token-4567")
            .startInProcess();
  }

  @AfterAll
  static void stop() {
    server.close();
    hub.close();
  }

  @Test
  void anAppWithOneTitleIsToldApartByItsControls() {
    String form = screen("Shop", "Pay");
    String thanks = screen("Shop", "Track parcel");
    record("one-title", List.of(form, thanks), tap("Pay"));

    assertThat(status("one-title", form, thanks)).isEqualTo("passed");
    assertThat(status("one-title", screen("Shop", "Pay now"), thanks)).isEqualTo("healed");
    assertThat(replay("one-title", form, screen("Shop", "Try again")).path("message").asString())
        .endsWith("Expected the screen \"Shop (2)\", but it is another one titled \"Shop\".");
  }

  @Test
  void aWizardThatDoesNotAdvanceFailsAndIsNotTappedAgain() {
    String[] steps = {
      screen("Step 1 of 3", "Next"), screen("Step 2 of 3", "Next"), screen("Step 3 of 3", "Next")
    };
    record("wizard", List.of(steps), tap("Next"), tap("Next"));

    assertThat(status("wizard", steps)).isEqualTo("passed");
    assertThat(status("wizard", steps[0])).isEqualTo("failed");
    assertThat(hub.commands(ACTIONS)).hasSize(1);
  }

  @Test
  void anOrderNumberInATitleMayDiffer() {
    String cart = screen("Cart", "Pay");
    record("order", List.of(cart, screen("Order 4411", "Track")), tap("Pay"));

    assertThat(status("order", cart, screen("Order 5208", "Track"))).isEqualTo("passed");
  }

  @Test
  void theOppositeControlUnderTheOldIdIsNotTapped() {
    String saved = screen("Notes", "Edit");
    record("save", List.of(screen("Note", "Save"), saved), tap("Save"));
    String turned = screen("Note", "Save").replace("text='Save'", "text='Do not save'");

    assertThat(status("save", turned, saved)).isEqualTo("failed");
    assertThat(hub.commands(ACTIONS)).isEmpty();
  }

  @Test
  void whatIsGoneDoesNotStandInForTheScreenThatMustFollow() {
    String cart = screen("Cart", "Pay");
    record(
        "gone",
        List.of(cart, screen("Thanks", "Track")),
        tap("Pay"),
        "{'action':'expect','target':'Pay','state':'gone'}");

    assertThat(status("gone", cart, screen("Declined", "Retry"))).isEqualTo("failed");
  }

  @Test
  void aKeyThatSubmitsHasAScreenToFollowIt() throws IOException {
    record(
        "enter",
        List.of(screen("Search", "Go"), screen("Results", "Filter")),
        "{'action':'key','text':'enter'}");

    assertThat(text("enter")).contains("\"then\": \"Results\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Total: $10.99|Total: $10|false",
        "5,000 points|5|false",
        "5,000 points|000 points|false",
        "11 items|1 item|false",
        "You have 5.|have 5|true",
        "Sizes 5, 6|5|true"
      })
  void expectedTextIsNotPartOfALongerNumber(String shown, String expected, boolean holds) {
    show(screen(shown, "Pay"));
    server.call("startSession", START).ok();

    ToolResult reply =
        server.call(
            "act", "{'steps':{'action':'expect','text':'%s','timeoutMs':0}}".formatted(expected));
    server.call("control", Shopping.DONE).ok();

    assertThat(reply.json().has("error")).isEqualTo(!holds);
  }

  @Test
  void credentialsInUrlsAreStoredNowhereAndReplayedFromSecrets() throws IOException {
    show(screen("Home", "Go"));
    String start = "{'platformName':'Android','url':'https://%s@shop.test/?key=price'}";
    String id = server.call("startSession", start.formatted(LOGIN)).ok().field("sessionId");
    Shopping.act(server, "{'action':'openUrl','text':'shop://in?token=%s&to=1'}".formatted(TOKEN));
    save(id, "urls");

    assertThat(text("urls"))
        .contains(
            "https://${DEVICE_DRIVE_SECRET_URL_LOGIN}@shop.test/?key=price",
            "shop://in?token=${DEVICE_DRIVE_SECRET_TOKEN}&to=1");
    assertThat(status("urls", screen("Home", "Go"))).isEqualTo("passed");
    assertThat(hub.commands("POST .*").toString())
        .contains("https://bob:another-pa55@shop.test/", "token=another-token-4567&to=1");
    for (String secret : List.of("marker-pa55", TOKEN, "another-pa55", "another-token")) {
      assertThat(StoredText.holding(server.workspace(), secret)).isEmpty();
      assertThat(server.stdout()).doesNotContain(secret);
    }
  }

  @Test
  void aTokenInAUrlThatRawOpensIsStoredNowhere() {
    String token = "marker-raw-token-89";
    show(screen("Home", "Go"));
    server.call("startSession", START).ok();

    Shopping.act(
        server,
        "{'action':'raw','method':'POST','path':'/url','body':{'url':'shop://in?token=%s'}}"
            .formatted(token));
    server.call("control", Shopping.DONE).ok();

    assertThat(hub.commands("POST /url").toString()).contains(token);
    assertThat(StoredText.holding(server.workspace(), token)).isEmpty();
  }

  private static void record(String name, List<String> screens, String... steps) {
    show(screens.toArray(String[]::new));
    String id = server.call("startSession", START).ok().field("sessionId");
    Shopping.act(server, steps);
    save(id, name);
  }

  private static void save(String id, String name) {
    server.call("control", Shopping.DONE).ok();
    server.call("saveTestCase", "{'sessionId':'%s','name':'%s'}".formatted(id, name)).ok();
  }

  private static String status(String name, String... screens) {
    return replay(name, screens).path("status").asString();
  }

  private static JsonNode replay(String name, String... screens) {
    show(screens);
    return server.call("runTestCase", "{'name':'%s'}".formatted(name)).ok().json().at("/results/0");
  }

  /** Each tap or key leads to the next of these, and the last one stays. */
  private static void show(String... screens) {
    Iterator<String> next = List.of(screens).iterator();
    hub.reset();
    hub.shows(next.next());
    hub.on(
        ACTIONS,
        command -> {
          if (next.hasNext()) {
            hub.shows(next.next());
          }
          return MockHub.value(null);
        });
  }

  private static String text(String name) throws IOException {
    return Files.readString(Shopping.file(server.workspace(), name));
  }

  private static String tap(String label) {
    return "{'action':'tap','target':'%s'}".formatted(label);
  }

  /** The button's id is the first word of its label. */
  private static String screen(String title, String button) {
    String id = button.split(" ", -1)[0].toLowerCase(Locale.ROOT);
    return android(
        node("TextView", "heading='true' text='" + title + "'", 0, 100),
        node(
            "Button",
            "clickable='true' text='%s' resource-id='app:id/%s'".formatted(button, id),
            300,
            400));
  }
}

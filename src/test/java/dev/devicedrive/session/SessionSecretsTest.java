package dev.devicedrive.session;

import static dev.devicedrive.testing.MockHub.android;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets through a session's whole life: replies, the store, a restart, a test and its run. */
class SessionSecretsTest {
  private static final String VALUE = "POST /element/7/value";
  private static final String CLICK = "POST .*/click";
  private static final String SHOW = node("Button", "text='Show' clickable='true'", 900, 1000);
  private static final String REAL = "Qa-Passw0rd-77";

  @TempDir Path scratch;
  private final MockHub hub = new MockHub();
  private InProcessServer server;
  private String id;

  @BeforeEach
  void startServer() {
    server = launch().startInProcess();
  }

  @AfterEach
  void stop() {
    server.close();
    hub.close();
  }

  @Test
  void aReformattedSecretReachesNoReplyGraphTestExportReportOrJUnitFile() {
    String grouped = "4111 2222 3333 4444";
    String paid =
        android(
            text("Paid by " + grouped, 100),
            node("Button", "text='Mail ada.l@example.com' clickable='true'", 300, 400),
            SHOW);
    hub.shows(android(field("hint='Card'"), SHOW))
        .after(VALUE, android(field("hint='Card' text='%s'".formatted(grouped)), SHOW))
        .after(CLICK, paid);
    start("");
    act("{'action':'type','target':'Card','secret':'CARD'}");
    assertThat(act("{'action':'tap','target':'Show'}").list()).contains("Paid by •••", "Mail •••");
    save("pay");
    hub.shows(paid);

    Finished run = launch().run("run", "pay", "--junit", "junit.xml");
    String printed = run.stdout() + run.stderr();
    for (String format : List.of("java", "webdriverio")) {
      Finished export = launch().runInProcess("export", "pay", "--format", format);
      assertThat(export.stdout()).contains("DEVICE_DRIVE_SECRET_CARD");
      printed += export.stdout();
    }

    assertThat(StoredText.of(server.workspace().resolve("junit.xml"))).contains("<failure", "•••");
    assertThat(printed).doesNotContain("2222 3333", "ada.l@");
    assertNowhere("2222 3333", "ada.l@");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hint='Card'", "resource-id='app:id/card'", ""})
  void aFieldThatWasGivenASecretIsMaskedWhateverItShowsAlsoAfterARestart(String name)
      throws IOException {
    String plain = node("EditText", "hint='Note' text='open words'", 500, 600);
    hub.shows(android(plain, field(name)))
        .after(VALUE, android(plain, field(name + " text='cut-4111'")));
    String ref =
        start("'keepAlive':true")
            .list()
            .replaceAll("(?s).*\\[(e\\d+)] textfield(?! \"Note).*", "$1");

    assertThat(act("{'action':'type','ref':'%s','secret':'CARD'}".formatted(ref)).list())
        .contains("value=\"•••\"");
    hub.shows(android(plain, field(name + " text='rewritten once'")));
    assertThat(list()).contains("value=\"•••\"", "open words");
    assertNowhere("cut-4111", "rewritten");

    restart();
    hub.shows(android(plain, field(name + " text='rewritten twice'")));
    assertThat(list()).contains("value=\"•••\"", "open words");
    assertThat(act("{'action':'raw','path':'/source'}").field("value")).contains("open words");
    assertNowhere("rewritten");
  }

  @Test
  void aCodeThatTheAppSpreadsOverBoxesIsMaskedInEach() {
    String second = "resource-id='app:id/second'";
    hub.shows(android(field("hint='Code'"), node("EditText", second, 500, 600)))
        .after(
            VALUE,
            android(
                field("hint='Code' text='4'"), node("EditText", second + " text='1'", 500, 600)));
    start("");
    act("{'action':'type','target':'Code','secret':'CARD'}");

    assertThat(list()).contains("\"Code\" value=\"•••\"", "id=second value=\"•••\"");
  }

  @Test
  void aFieldShowsAgainOncePlainTextHasReplacedItsSecret() {
    hub.shows(android(field("hint='Search'")))
        .after(VALUE, android(field("hint='Search' text='4111'")));
    start("");
    act("{'action':'type','target':'Search','secret':'CARD'}");
    hub.after(VALUE, android(field("hint='Search' text='tents'")));

    assertThat(act("{'action':'type','target':'Search','text':'tents'}").list())
        .contains("value=\"tents\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tr1cky pass!", "wrong"})
  void aPasswordGivenAsTextStaysMaskedWhenItIsShownAfterARestart(String password)
      throws IOException {
    typePassword(password, "'keepAlive':true");
    restart();
    hub.after(CLICK, android(field("hint='Password' text='%s'".formatted(password)), SHOW));

    assertThat(act("{'action':'tap','target':'Show'}").list())
        .contains("textfield \"Password\" value=\"•••\"");
    assertNowhere(password);
  }

  @Test
  void aDamagedListOfSecretsMasksEveryFilledFieldAndTheSessionStillEnds() throws IOException {
    typePassword("Tr1cky pass!", "'keepAlive':true");
    restart();
    Files.writeString(
        server.workspace().resolve(".kobiton/sessions/" + id + "/.secrets.json"), "{");
    hub.shows(android(field("hint='Password' text='Tr1cky pass!'"), SHOW));

    assertThat(list()).contains("value=\"•••\"");
    end();
    assertNowhere("Tr1cky");
  }

  @Test
  void aNewServerKnowsAnEchoByAHashThatGoesWithTheSession() throws IOException {
    typePassword("Tr1cky pass!", "'keepAlive':true");
    restart();
    hub.shows(android(text("Not TR1CKY%20PASS!, sorry", 100)));

    assertThat(list()).contains("Not •••, sorry");
    assertNowhere("Tr1cky", "TR1CKY", "tr1cky");
    assertThat(StoredText.holding(server.workspace(), "\"salt\"")).hasSize(1);
    end();
    assertThat(StoredText.holding(server.workspace(), "\"salt\"")).isEmpty();
  }

  @Test
  void anOrdinaryWordAsAPasswordRewritesNothingInThisSessionOrAnother() {
    typePassword("wrong", "");
    hub.after(CLICK, android(text("Something went wrong", 100), SHOW));
    assertThat(act("{'action':'tap','target':'Show'}").list()).contains("Something went wrong");
    act("{'action':'expect','text':'Something went wrong'}");
    act("{'action':'openUrl','text':'app://help/wrong?why=wrong'}");
    Path test = Path.of(save("wrong/login").field("path"));

    assertThat(StoredText.of(test))
        .contains("\"text\": \"Something went wrong\"", "app://help/wrong?why=wrong")
        .doesNotContain("•••", "\"wrong\"");
    assertThat(start("").list()).contains("Something went wrong");
    assertThat(server.readJson("automobile:navigation/graph").toString())
        .contains("Something went wrong");
  }

  @Test
  void aWrongPasswordThatIsSetForItsTestRewritesNothingEither() {
    server.close();
    server = launch().env("DEVICE_DRIVE_SECRET_BAD_PASSWORD", "wrong").startInProcess();
    typePassword("wrong", "");
    hub.shows(android(text("Something went wrong", 100), field("hint='Search'"))).reactsToText();
    assertThat(list()).contains("Something went wrong");
    act("{'action':'type','target':'Search','text':'wrong'}");

    assertThat(StoredText.of(Path.of(save("bad").field("path"))))
        .containsOnlyOnce("\"secret\": \"BAD_PASSWORD\"")
        .contains("\"Search\", \"text\": \"wrong\"");
  }

  @Test
  void aVariablesValueGivenAsTextMakesAPlainFieldSecret() {
    hub.shows(android(field("hint='Card'")))
        .after(VALUE, android(field("hint='Card' text='Visa 4444'")));
    start("");

    assertThat(act("{'action':'type','target':'Card','text':'4111222233334444'}").list())
        .contains("value=\"•••\"");
    assertThat(secrets(save("pay"))).containsExactly("CARD");
  }

  @Test
  void aWordThatTheScreenShowsIsOrdinaryInAnyLanguage() {
    String form = android(text("Kirjaudu sisään", 100), field("hint='Password' password='true'"));
    hub.shows(form).reactsToText();
    start("");
    act("{'action':'type','target':'Password','text':'kirjaudu'}");

    assertThat(list()).contains("Kirjaudu sisään");
  }

  @Test
  void aPinIsMaskedInItsOwnSessionButInNoOtherStepAndNoOtherSession() {
    typePassword("2580", "'url':'app://orders/2580'");
    hub.shows(android(text("Order 2580", 100)));
    assertThat(list()).contains("Order •••");
    act("{'action':'expect','text':'Order 2580'}");

    assertThat(StoredText.of(Path.of(save("pin").field("path"))))
        .contains("app://orders/2580", "\"text\": \"Order 2580\"", "\"secret\": \"PIN_PASSWORD\"");
    assertThat(start("").list()).contains("Order 2580");
  }

  @Test
  void aTypedPasswordIsSavedUnderANameThatNoVariableAndNoOtherTestHas() {
    typePassword("wrong", "");

    assertThat(secrets(save("bad-login"))).containsExactly("BAD_LOGIN_PASSWORD");
    assertThat(secrets(save("bad-login"))).containsExactly("BAD_LOGIN_PASSWORD");
    assertThat(secrets(save("bad/login"))).containsExactly("BAD_LOGIN_PASSWORD_2");
    assertThat(secrets(save("admin"))).containsExactly("ADMIN_PASSWORD_2");
    assertThat(secrets(save("2fa"))).containsExactly("TEST_2FA_PASSWORD");
  }

  @Test
  void aPasswordThatSignedInIsNamedAfterItsFieldOnlyWhileThatNameIsFree() {
    server.close();
    server = InProcessServer.in(scratch).env(hub.environment()).startInProcess();
    typePassword("wrong", "");
    assertThat(secrets(save("refused"))).containsExactly("REFUSED_PASSWORD");
    typePassword(REAL, "");
    hub.after(CLICK, android(text("Your orders", 100)));
    act("{'action':'tap','target':'Show'}");

    assertThat(secrets(save("ann"))).containsExactly("PASSWORD");
    assertThat(secrets(save("bob"))).containsExactly("BOB_PASSWORD");
  }

  @Test
  void theVeryValueOfAVariableIsSavedUnderItsName() {
    typePassword(REAL, "");

    assertThat(secrets(save("login"))).containsExactly("PASSWORD");
    assertNowhere(REAL);
  }

  @Test
  void aCapabilityThatHoldsASecretIsSentButNeverReachesATest() {
    start(
        """
        'capabilities':{'kobiton:passcodeKey':'mark-1','my:options':{'signingKey':'mark-2','simPin':90417,
          'clientSecretValue':'mark-3','tokenUrl':'app://plain-1','keyAlias':'plain-2','cookies':2},
          'appium:optionalIntentArguments':'--es user plain-3 --es password mark-4',
          'appium:processArguments':{'args':['-api-token','mark-5','--pwd=mark-6','-lang','plain-4']}}""");
    act("{'action':'expect','target':'Pay'}");
    ToolResult saved = save("caps");

    assertThat(hub.commands("POST /session").get(0).body().toString())
        .contains("mark-1", "mark-4", "mark-6", "90417");
    assertThat(StoredText.of(Path.of(saved.field("path"))))
        .contains(
            "${DEVICE_DRIVE_SECRET_PASSCODE_KEY}",
            "plain-1",
            "plain-2",
            "plain-3",
            "plain-4",
            "\"cookies\": 2")
        .doesNotContain("90417");
    assertNowhere("mark-");
  }

  @Test
  void aCapabilityThatAnEarlierReleaseStoredInPlainReachesNoTest() throws IOException {
    Path record =
        Path.of(start("'capabilities':{'my:plain':'mark-1'}").field("sessionDir"), "session.json");
    act("{'action':'expect','target':'Pay'}");
    end();
    Files.writeString(record, StoredText.of(record).replace("my:plain", "kobiton:passcodeKey"));

    assertThat(StoredText.of(Path.of(save("old").field("path"))))
        .contains("PASSCODE_KEY")
        .doesNotContain("mark-1");
  }

  @Test
  void aPasswordThatIsLikeANameRewritesNoStepThatOnlyResemblesIt() {
    typePassword("Summer2024", "");
    hub.shows(android(text("Summer 2024 sale", 100), field("hint='Email'"))).reactsToText();

    act("{'action':'expect','text':'Summer 2024 sale'}");
    act("{'action':'type','target':'Email','text':'summer2024@example.com'}");
    act("{'action':'openUrl','text':'app://shop/summer2024/all'}");

    assertThat(StoredText.of(Path.of(save("sale").field("path"))))
        .contains("\"Summer 2024 sale\"", "summer2024@example.com", "app://shop/summer2024/all")
        .doesNotContain("Summer2024");
    start("");
    assertThat(act("{'action':'expect','text':'sale'}").field("matched")).contains("Summer 2024");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "Tr1cky pass!"})
  void anExpectThatHoldsAPasswordIsSavedMaskedAndStillDecides(String password) {
    typePassword(password, "");
    hub.shows(android(text("Not " + password + ", sorry", 100)));

    act("{'action':'expect','text':'Not %s, sorry'}".formatted(password));
    act("{'action':'expect','text':'Not •••, sorry'}");
    ToolResult gone =
        server.call("act", "{'steps':[{'action':'expect','text':'Not •••','state':'gone'}]}");

    assertThat(gone.error()).isEqualTo("EXPECTATION_FAILED");
    save("echo");
    assertNowhere(password);
  }

  @Test
  void noHashIsStoredOfAVariableAndAFailedExpectShowsNoSecretField() {
    hub.shows(android(field("hint='Card'")))
        .after(VALUE, android(field("hint='Card' text='4111 2222 3333 4444'")));
    start("");
    act("{'action':'type','target':'Card','secret':'CARD'}");
    assertThat(StoredText.holding(server.workspace(), "\"salt\"")).isEmpty();
    hub.shows(android(field("hint='Card' text='Visa-ending'")));

    assertThat(act("{'action':'expect','target':'Card','text':'•••'}").field("matched"))
        .contains("•••");
    for (String check :
        List.of(
            "'target':'Card','state':'empty'", "'target':'Card','text':'Vis'", "'text':'ending'")) {
      assertThat(
              server
                  .call("act", "{'steps':[{'action':'expect',%s}]}".formatted(check))
                  .field("message"))
          .contains("value=\"•••\"");
    }
    assertNowhere("Visa-ending");
  }

  @Test
  void theHashesGoAlsoWithASessionWhoseRecordIsDamaged() throws IOException {
    typePassword("Tr1cky pass!", "'keepAlive':true");
    restart();
    Files.writeString(server.workspace().resolve(".kobiton/sessions/" + id + "/session.json"), "{");

    ToolResult ended =
        server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Seen"));

    assertThat(ended.field("state")).isEqualTo("ended");
    assertThat(StoredText.holding(server.workspace(), "\"salt\"")).isEmpty();
  }

  private Launch launch() {
    return InProcessServer.in(scratch)
        .env(hub.environment())
        .env("DEVICE_DRIVE_SECRET_CARD", "4111222233334444")
        .env("DEVICE_DRIVE_SECRET_EMAIL", "Ada.L@Example.com")
        .env("DEVICE_DRIVE_SECRET_PASSWORD", REAL)
        .env("DEVICE_DRIVE_SECRET_ADMIN_PASSWORD", "an0ther-one");
  }

  private void restart() throws IOException {
    server.close();
    // The lock would go with the server's process, which here is the test's own.
    Files.delete(server.workspace().resolve(".kobiton/sessions/" + id + "/.lock"));
    startServer();
  }

  private ToolResult start(String more) {
    ToolResult started =
        server
            .call(
                "startSession",
                "{'platformName':'Android'%s}".formatted(more.isEmpty() ? "" : "," + more))
            .ok();
    id = started.field("sessionId");
    return started;
  }

  private void typePassword(String password, String start) {
    hub.shows(android(field("hint='Password' password='true'"), SHOW))
        .after(VALUE, android(field("hint='Password' password='true' text='•••••'"), SHOW));
    start(start);
    act("{'action':'type','target':'Password','text':'%s'}".formatted(password));
  }

  private ToolResult act(String step) {
    return server.call("act", "{'sessionId':'%s','steps':[%s]}".formatted(id, step)).ok();
  }

  private String list() {
    return server.call("screen", Map.of("sessionId", id)).ok().list();
  }

  private void end() {
    server.call("control", Map.of("sessionId", id, "status", "done", "reason", "Seen")).ok();
  }

  private ToolResult save(String name) {
    end();
    return server.call("saveTestCase", Map.of("sessionId", id, "name", name)).ok();
  }

  private static List<String> secrets(ToolResult saved) {
    return saved
        .json()
        .path("secrets")
        .valueStream()
        .map(name -> name.asString().replace("DEVICE_DRIVE_SECRET_", ""))
        .toList();
  }

  private void assertNowhere(String... markers) {
    assertThat(server.messages().toString()).doesNotContain(markers);
    for (String marker : markers) {
      assertThat(StoredText.holding(server.workspace(), marker)).as(marker).isEmpty();
    }
  }

  private static String field(String attributes) {
    return node("EditText", attributes, 700, 800);
  }

  private static String text(String words, int top) {
    return node("TextView", "text='%s'".formatted(words), top, top + 100);
  }
}

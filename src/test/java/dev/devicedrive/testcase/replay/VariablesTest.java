package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.button;
import static dev.devicedrive.testcase.replay.ScriptedApp.field;
import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static dev.devicedrive.testcase.replay.ScriptedApp.tap;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code read} and variables, live and in tests, and what saving makes of them. */
class VariablesTest {
  private static final String NOTE = field("Note", "text=''");
  private static final String READ_ORDER =
      "{'action':'read','pattern':'Order (\\\\d+)','as':'ORDER'}";

  private final ScriptedApp app;

  VariablesTest(@TempDir Path scratch) {
    app = new ScriptedApp(scratch);
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void aValueThatWasReadNamesATargetInALaterCallAndInTheSavedTest() throws IOException {
    app.start(order("9592"), screen("Shipped"));

    assertThat(app.act(READ_ORDER).ok().json().path("variables").path("ORDER").asString())
        .isEqualTo("9592");
    app.act(tap("Order ${ORDER}"), "{'action':'expect','text':'Shipped'}").ok();

    assertThat(app.save().has("warnings")).isFalse();
    assertThat(app.savedStep(2)).contains("'target':'Order ${ORDER}'");
    assertThat(app.status(order("17"), screen("Shipped"))).isEqualTo("passed");
  }

  @Test
  void aSavedReadDoesNotNameItsTargetByTheValueAndATapOnThatValueFollowsIt() throws IOException {
    app.start(order("9592"), screen("Shipped"));
    app.act(
            "{'action':'read','target':'Order 9592','pattern':'\\\\d+','as':'N'}",
            tap("Order 9592"),
            "{'action':'expect','text':'Shipped'}")
        .ok();

    assertThat(app.save().path("warnings").toString()).contains("Step 2", "Order ${N}");
    assertThat(app.savedStep(1)).doesNotContain("9592");
    assertThat(app.status(order("4401"), screen("Shipped"))).isEqualTo("passed");
  }

  @Test
  void anExpectKeepsTheValueThatItSpellsOut() throws IOException {
    app.start(order("9592")).act(READ_ORDER, "{'action':'expect','text':'Order 9592'}").ok();

    assertThat(app.save().path("warnings").toString()).contains("made up", "${ORDER}");
    assertThat(app.status(order("4401"))).isEqualTo("failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Order 9592       | true
      Ticket #12       | true
      Today at 14:05   | true
      Due 2031-12-24   | true
      Dec 31           | true
      5 minutes ago    | true
      Code A7F3KQ      | true
      Pay $129.00      | false
      Top 10           | false
      Zoom 100%        | false
      Pixel 8a         | false
      """)
  void savingWarnsOfATargetThatTheAppMayHaveMadeUp(String label, boolean warns) {
    app.drive(
        List.of(screen("Shop", button(label, "")), screen("Done")),
        tap(label),
        "{'action':'expect','text':'Done'}");

    assertThat(app.save().path("warnings").toString().contains("may have made up"))
        .isEqualTo(warns);
  }

  @Test
  void uniqueIsTheSameWithinARunAndDiffersBetweenRuns() {
    app.write("t", type("a-${unique}"), type("b-${unique}"));

    List<String> first = typedBy("{'name':'t'}");
    List<String> second = typedBy("{'name':'t'}");

    assertThat(first.get(0)).matches("a-[a-z][a-z0-9]{8}").isNotEqualTo(second.get(0));
    assertThat(first.get(1)).isEqualTo(first.get(0).replace("a-", "b-"));
  }

  @Test
  void aValueIsNeverExpandedAgainNotEvenToASecretInAUrl() {
    String shown = "${unique} ${DEVICE_DRIVE_SECRET_CODE}";
    app.write(
        "t",
        "{'action':'read','pattern':'^Say (.*)','as':'X'}",
        type("${X}"),
        "{'action':'openUrl','text':'shop://${X}'}");

    app.runWith("{'name':'t'}", screen("Shop", NOTE, line("Say " + shown))).ok();

    assertThat(app.typed()).containsExactly(shown);
    assertThat(app.hub.commands("POST .*").toString()).contains("shop://").doesNotContain("marker");
  }

  @ParameterizedTest
  @CsvSource({"'1.5 (net)', passed", "'1x5 net', failed"})
  void aValueInAPatternIsLiteralText(String shown, String status) {
    app.write(
        "t",
        "{'action':'expect','text':'^Sum ${V}$','match':'pattern'}",
        "{'action':'read','pattern':'(Sum) ${V}','as':'W'}");

    ToolResult run =
        app.runWith("{'name':'t','vars':{'V':'1.5 (net)'}}", screen("Shop", line("Sum " + shown)));

    assertThat(run.field("status")).isEqualTo(status);
  }

  @Test
  void aValueCannotEndItsOwnQuotingInAPattern() {
    app.write("t", "{'action':'expect','text':'^${V}$','match':'pattern','timeoutMs':0}");
    String run = Json.compact(Map.of("name", "t", "vars", Map.of("V", "\\E.*")));

    assertThat(app.runWith(run, screen("Shop")).field("status")).isEqualTo("failed");
    assertThat(app.runWith(run, screen("Shop", line("\\E.*"))).field("status")).isEqualTo("passed");
  }

  @Test
  void anEmptyValueDoesNotWidenATarget() {
    app.start(screen("Shop", button("Delete", "delete"), NOTE));

    ToolResult reply =
        app.act(
            "{'action':'read','target':'Note','as':'ROW'}",
            "{'action':'tap','target':'Delete','near':'${ROW}'}");

    assertThat(reply.error()).isEqualTo("BAD_INPUT");
    assertThat(reply.field("done")).isEqualTo("1");
    assertThat(app.taps()).isZero();
  }

  @Test
  void anUndefinedNameIsTextInALiveStepAndStaysTextWhenSaved() {
    app.start(screen("Shop", NOTE)).hub.reactsToText();
    app.act(type("${HOME} $${HOME} $${unique}")).ok();
    assertThat(app.typed()).containsExactly("${HOME} $${HOME} ${unique}");
    app.save();

    assertThat(typedBy("{'name':'t','vars':{'HOME':'x'}}"))
        .containsExactly("${HOME} $${HOME} ${unique}");
  }

  @Test
  void anUndefinedNameIsTextInFormatOneAndAMistakeInFormatTwo() {
    app.writeWith(
        "old", "'formatVersion':1,'start':{'platformName':'Android'},", type("${USER} $${USER}"));
    app.write("new", type("$${USER} $$${PRICE}"), type("${USRE}"));

    ToolResult refused =
        app.runWith("{'name':'new','vars':{'USER':'a','PRICE':'5'}}", screen("Shop", NOTE));

    assertThat(refused.error()).isEqualTo("BAD_INPUT");
    assertThat(refused.text()).contains("new.json, line 3", "${USRE}", "$${USRE}");
    assertThat(app.hub.commands(".*")).isEmpty();
    assertThat(typedBy("{'name':'old'}")).containsExactly("${USER} $${USER}");
    assertThat(typedBy("{'name':'new','vars':{'USRE':'a','PRICE':'5'}}"))
        .containsExactly("${USER} $5", "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'target':'Password'",
        "'pattern':'^Code .*'",
        "'pattern':'^Code (.)'",
        "'target':'hint'"
      })
  void aSecretIsNeverRead(String what) {
    app.start(
        screen(
            "Shop",
            field("Password", "password='true' text='hunter-22x'"),
            node("TextView", "resource-id='app:id/hint' text='Code marker code 77'", 900, 1000)));

    ToolResult reply = app.act("{'action':'read','as':'X',%s}".formatted(what));

    assertThat(reply.error()).isEqualTo("UNSUPPORTED");
    assertThat(reply.text()).doesNotContain("marker", "hunter");
    assertThat(List.of("marker", "hunter"))
        .allMatch(secret -> StoredText.holding(app.server.workspace(), secret).isEmpty());
  }

  @Test
  void theTextAroundAVariableInAPasswordIsNotStored() {
    app.start(screen("Shop", field("Password", "password='true' text=''"))).hub.reactsToText();
    app.act("{'action':'type','target':'Password','text':'Zq8-marker-${unique}'}").ok();

    assertThat(app.save().path("secrets")).hasSize(1);
    assertThat(StoredText.holding(app.server.workspace(), "Zq8")).isEmpty();
  }

  @Test
  void aServerThatTakesASessionUpHasItsVariables(@TempDir Path folder) {
    Launch launch = InProcessServer.in(folder).env(app.hub.environment());
    app.hub.shows(screen("Shop", NOTE, line("Order 9592"))).reactsToText();
    String id;
    try (ServerClient first = launch.startInProcess()) {
      id =
          first
              .call("startSession", "{'platformName':'Android','keepAlive':true}")
              .field("sessionId");
      first.call("act", "{'steps':[%s,%s]}".formatted(READ_ORDER, type("${ORDER} ${unique}"))).ok();
    }

    try (InProcessServer second = launch.startInProcess()) {
      second
          .call("act", "{'sessionId':'%s','steps':[%s]}".formatted(id, type("${ORDER} ${unique}")))
          .ok();
    }

    assertThat(app.typed())
        .hasSize(2)
        .containsOnly(app.typed().get(0))
        .allMatch(text -> text.startsWith("9592 u"));
  }

  @Test
  void twoDifferentValuesAreAmbiguous() {
    app.start(screen("Shop", button("Order 1", ""), line("Order 2")));

    assertThat(app.act(READ_ORDER).error()).isEqualTo("AMBIGUOUS");
  }

  @Test
  void eachRowIsItsOwnResult() {
    Path file =
        app.writeWith(
            "shop/t",
            "'formatVersion':2,'start':{'platformName':'Android'},'data':'rows.csv',",
            "{'action':'expect','text':'Sum ${Unit price}'}");
    Fixtures.write(
        file.resolveSibling("rows.csv"), "\uFEFFName;Unit price\r\nTent;1,50\r\nRope;2\r\n;\r\n");
    app.writeWith(
        "shop/u",
        "'formatVersion':2,'start':{'platformName':'Android'},'data':[{'P':1.50}],",
        "{'action':'expect','text':'Net ${P}'}");

    JsonNode run =
        app.runWith("{'name':'shop'}", screen("Shop", line("Sum 1,50"), button("Net 1.50", "")))
            .json();

    assertThat(
            run.path("results")
                .valueStream()
                .map(
                    row ->
                        row.path("test").asString()
                            + row.path("row")
                            + row.path("status").asString()))
        .containsExactly("shop/t2failed", "shop/t1passed", "shop/u1passed");
    assertThat(Path.of(run.path("report").asString())).content().contains("shop/t [row 2]");
  }

  private List<String> typedBy(String arguments) {
    ToolResult run = app.runWith(arguments, screen("Shop", NOTE));
    assertThat(run.field("status")).as(run.text()).isEqualTo("passed");
    return app.typed();
  }

  private static String type(String text) {
    return "{'action':'type','target':'Note','text':'%s'}".formatted(text);
  }

  private static String order(String number) {
    return screen("Shop", button("Order " + number, ""), line("Thanks"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'action':'expect','text':'^${V}','match':'pattern'",
        "'action':'expect','text':'${V}','url':'/cart'",
        "'action':'expect','target':'Note','text':'${V}','state':'gone'",
        "'action':'expect','target':'${V}','state':'gone'",
        "'action':'clearApp','text':'${V}'"
      })
  void anEmptyOrInvisibleValueIsRefusedWhereItWouldFitAnything(String step) {
    app.write("t", "{" + step + "}");

    for (String value : List.of("", "\u00a0\u200b")) {
      ToolResult run =
          app.runWith(
              Json.compact(Map.of("name", "t", "vars", Map.of("V", value))), screen("Shop"));

      assertThat(run.field("message")).contains("t.json, line 2", "${V}, whose value is empty");
    }
    assertThat(app.hub.commands(".*")).isEmpty();
  }

  @Test
  void anEmptyValueDoesNotStartATestWithoutItsApp() {
    app.writeWith(
        "t", "'formatVersion':2,'start':{'platformName':'Android','app':'${APP}'},", tap("Cart"));

    assertThat(app.runWith("{'name':'t','vars':{'APP':''}}", screen("Shop")).field("message"))
        .contains("t.json, line 1", "${APP}, whose value is empty");
    assertThat(app.hub.commands(".*")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Note, passed", "total, failed", "Pay 5, failed", "Thanks, failed"})
  void anEmptyValueAsATargetsTextPassesOnlyIfTheTargetIsEmpty(String target, String status) {
    app.write(
        "t", "{'action':'expect','target':'%s','text':'${V}','timeoutMs':0}".formatted(target));

    ToolResult run =
        app.runWith(
            "{'name':'t','vars':{'V':''}}",
            screen("Shop", NOTE, button("Pay 5", "total"), line("Thanks")));

    assertThat(run.field("status")).as(run.text()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"Password, Welcome", "Nowhere, Shop"})
  void aPasswordFromDataOrVarsIsInNoResultOfAFailedRun(String target, String expected) {
    app.write(
        "in",
        "{'action':'type','target':'%s','text':'${PW}'}".formatted(target),
        "{'action':'expect','text':'%s','timeoutMs':0}".formatted(expected));
    app.writeWith(
        "t",
        "'formatVersion':2,'start':{'platformName':'Android'},'data':[{'A':'Zq8-row'}],",
        "{'action':'use','text':'in','with':{'PW':'${A}${B}'}}");

    ToolResult run =
        app.runWith(
            "{'name':'t','vars':{'B':'Zq8-var'}}",
            screen("Shop", field("Password", "password='true' text=''")));

    assertThat(run.field("status")).isEqualTo("failed");
    assertThat(run.text()).doesNotContain("Zq8");
    for (String folder : List.of(".kobiton/runs", ".kobiton/sessions")) {
      assertThat(StoredText.holding(app.server.workspace().resolve(folder), "Zq8")).isEmpty();
    }
  }
}

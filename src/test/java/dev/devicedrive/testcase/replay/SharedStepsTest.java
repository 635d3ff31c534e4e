package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.button;
import static dev.devicedrive.testcase.replay.ScriptedApp.field;
import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static dev.devicedrive.testcase.replay.ScriptedApp.tap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code use}, live and in tests. */
class SharedStepsTest {
  private static final String USE = "{'action':'use','text':'shared/open','with':{'WHAT':'Cart'}}";
  private static final String[] SCREENS = {
    screen("Shop", button("Cart", "cart")), screen("Basket", line("Order 12"))
  };

  private final ScriptedApp app;

  SharedStepsTest(@TempDir Path scratch) {
    app = new ScriptedApp(scratch);
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void aLiveUseIsOneStepAndTheSavedTestKeepsTheReference() throws IOException {
    writeShared();

    ToolResult reply = app.start(SCREENS).act(USE, "{'action':'expect','text':'Order ${N}'}").ok();

    assertThat(reply.field("done")).isEqualTo("2");
    assertThat(app.save().path("steps").asInt()).isEqualTo(2);
    assertThat(app.savedStep(1)).isEqualTo(USE);
    assertThat(app.status(SCREENS)).isEqualTo("passed");
  }

  @Test
  void aFailureNamesTheSharedFilesStepAndASuiteDoesNotRunThatFileAlone() {
    writeShared();
    app.write("t", "{'action':'wait','durationMs':1}", USE);

    JsonNode results = app.run(".", screen("Shop")).path("results");

    assertThat(results).hasSize(1);
    assertThat(results.at("/0/step").asInt()).isEqualTo(2);
    assertThat(results.at("/0/message").asString())
        .startsWith("Step 2 (line 3): In shared/open, step 1 (line 2): ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'action':'use','text':'t'}          | t uses b uses t
      {'action':'use','text':'nowhere'}    | There is no test "nowhere"
      {'action':'tap','target':'${WHO}'}   | Nothing defines ${WHO}
      {'action':'use','text':'../outside'} | is not a name
      """)
  void aMistakeIsNamedWithItsFileAndLineBeforeAnySession(String step, String cause) {
    app.write("t", "{'action':'use','text':'b'}");
    app.write("b", tap("Cart"), step);

    ToolResult run = app.runWith("{'name':'t'}", SCREENS);

    assertThat(run.error()).isEqualTo("BAD_INPUT");
    assertThat(run.field("message")).contains("t.json, line 2", "b.json, line 3", cause);
    assertThat(app.hub.commands(".*")).isEmpty();
  }

  @Test
  void aMistakeInAUsedTestStopsALiveBatchBeforeItsFirstStep() {
    writeShared();

    ToolResult reply = app.start(SCREENS).act(tap("Cart"), "{'action':'use','text':'shared/open'}");

    assertThat(reply.field("message")).contains("Step 2", "open.json, line 2", "${WHAT}");
    assertThat(app.taps()).isZero();
  }

  @Test
  void whatWithGivesIsSeenOnlyByTheUsedSteps() {
    writeShared();
    app.write("t", USE, tap("${WHAT}"));

    assertThat(app.runWith("{'name':'t'}", SCREENS).field("message"))
        .contains("t.json, line 3", "${WHAT}");
  }

  @Test
  void aRepairIsWrittenToTheFileThatHoldsTheStep() throws IOException {
    app.drive(List.of(screen("Shop", button("Checkout", "pay")), screen("Paid")), tap("Checkout"))
        .save();
    Path user = app.write("user", "{'action':'use','text':'t'}");
    String before = Files.readString(user);

    JsonNode run =
        app.runWith(
                "{'name':'user','update':true}",
                screen("Shop", button("Check out now", "pay")),
                screen("Paid"))
            .json();

    assertThat(run.path("status").asString()).isEqualTo("healed");
    assertThat(run.at("/results/0/repairs/0").asString()).contains("(step 1 of t)");
    assertThat(app.savedStep(1)).contains("Check out now");
    assertThat(user).hasContent(before);
  }

  @Test
  void aRepairNeverReplacesAVariable() throws IOException {
    app.drive(List.of(screen("Shop", button("Checkout", "pay")), screen("Paid")), tap("Checkout"))
        .save();
    Path file = Shopping.file(app.server.workspace(), "t");
    Files.writeString(
        file, Files.readString(file).replace("\"target\": \"Checkout\"", "\"target\": \"${B}\""));

    ToolResult run =
        app.runWith(
            "{'name':'t','update':true,'vars':{'B':'Checkout'}}",
            screen("Shop", button("Check out now", "pay")),
            screen("Paid"));

    assertThat(run.json().path("warnings").toString()).contains("with a variable");
    assertThat(app.savedStep(1)).contains("${B}");
  }

  @Test
  void aLastUseThatChecksNothingIsWarnedOf() {
    app.write("open", tap("Cart"));
    app.start(SCREENS).act("{'action':'use','text':'open'}").ok();
    assertThat(app.save().path("warnings").toString()).contains("No expect follows");

    app.write("open", tap("Cart"), "{'action':'expect','text':'Basket'}");
    assertThat(app.saveAgain(false).has("warnings")).isFalse();
  }

  @Test
  void aSecretStaysHiddenWhenAPatternEscapesIt(@TempDir Path folder) {
    try (InProcessServer server =
        InProcessServer.in(folder).env("DEVICE_DRIVE_SECRET_KEY", "Zq8.$(w)!+7").startInProcess()) {
      Shopping.write(
          server.workspace(),
          "in",
          "{'action':'expect','text':'^${K}','match':'pattern','timeoutMs':0}");
      Shopping.write(
          server.workspace(),
          "t",
          "{'action':'use','text':'in','with':{'K':'${DEVICE_DRIVE_SECRET_KEY}'}}");

      ToolResult run = server.call("runTestCase", "{'name':'t'}");

      assertThat(run.text()).contains("EXPECTATION_FAILED").doesNotContain("Zq8");
      assertThat(StoredText.holding(server.workspace(), "Zq8")).isEmpty();
    }
  }

  @Test
  void aSessionIsNotSavedOverATestThatItUsed() throws IOException {
    Path shared = app.write("t", tap("Cart"));
    String before = Files.readString(shared);
    app.start(SCREENS).act("{'action':'use','text':'t'}").ok();

    assertThatThrownBy(app::save).hasMessageContaining("Nothing was saved");
    assertThat(shared).hasContent(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Zq8-marker-pw", "${DEVICE_DRIVE_SECRET_CODE}"})
  void aPasswordThatWithGivesIsSavedAsANamedSecret(String password) throws IOException {
    app.write("in", "{'action':'type','target':'Password','text':'${PW}'}");
    app.start(screen("Shop", field("Password", "password='true' text=''"))).hub.reactsToText();

    ToolResult reply =
        app.act("{'action':'use','text':'in','with':{'PW':'%s'}}".formatted(password)).ok();

    assertThat(app.typed()).singleElement().asString().contains("marker");
    assertThat(app.save().path("secrets")).hasSize(1);
    assertThat(app.savedStep(1)).contains("'PW':'${DEVICE_DRIVE_SECRET_");
    assertThat(reply.text()).doesNotContain("marker");
    assertThat(StoredText.holding(app.server.workspace(), "marker")).isEmpty();
  }

  @Test
  void anOptionalUseIsSkippedWholeWhereItsFirstTargetIsNotThere() {
    writeShared();
    app.write(
        "t",
        "{'action':'use','text':'shared/open','with':{'WHAT':'Cart'},'optional':true}",
        "{'action':'expect','text':'Shop'}");

    JsonNode result = app.replay(screen("Shop"));

    assertThat(result.path("status").asString()).isEqualTo("passed");
    assertThat(result.path("skipped").toString()).contains("Step 1: use");
  }

  private void writeShared() {
    app.writeWith(
        "shared/open",
        "'formatVersion':2,",
        tap("${WHAT}"),
        "{'action':'read','pattern':'Order (.+)','as':'N'}");
  }

  @Test
  void anOptionalUseIsNotSkippedForAStepThatIsOptionalItself() {
    app.write(
        "open",
        "{'action':'tap','target':'Accept cookies','optional':true}",
        tap("Cart"),
        "{'action':'expect','text':'Basket'}");
    app.write("t", "{'action':'use','text':'open','optional':true}");

    assertThat(app.status(SCREENS)).isEqualTo("passed");
    assertThat(app.taps()).isOne();
    assertThat(app.replay(screen("Shop")).path("skipped").toString()).contains("Step 1: use");
  }

  @Test
  void aUsedTestWithAStartIsNotLeftOutOfASuiteWithoutAWord() {
    app.writeWith(
        "open",
        "'formatVersion':2,'start':{'platformName':'Android','app':'${APP}'},",
        tap("Cart"));
    app.write("t", "{'action':'use','text':'open'}");

    assertThat(app.run(".", SCREENS).path("warnings").toString())
        .contains("open has a start, and was not run", "${APP}");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRepairGoesToTheFileBehindALink() throws IOException {
    app.drive(List.of(screen("Shop", button("Checkout", "pay")), screen("Paid")), tap("Checkout"))
        .save();
    Path link =
        Files.createSymbolicLink(Shopping.file(app.server.workspace(), "link"), Path.of("t.json"));

    app.runWith(
            "{'name':'link','update':true}",
            screen("Shop", button("Check out now", "pay")),
            screen("Paid"))
        .ok();

    assertThat(link).isSymbolicLink();
    assertThat(app.savedStep(1)).contains("Check out now");
  }
}

package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.button;
import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static dev.devicedrive.testcase.replay.ScriptedApp.tap;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** An optional step is skipped only where a whole reading of a running app lacks its target. */
class OptionalStepsTest {
  private static final String ACCEPT = "{'action':'tap','target':'Accept','optional':true}";
  private static final String EXPECT_SHOP = "{'action':'expect','text':'Shop'}";
  private static final String BANNER = screen("Cookies", button("Accept", "accept"));
  private static final String SHOP = screen("Shop", button("Cart", "cart"));

  private final ScriptedApp app;

  OptionalStepsTest(@TempDir Path scratch) {
    app = new ScriptedApp(scratch);
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void aStepThatWasSkippedIsSavedAndRunsWhenItsTargetComes() {
    ToolResult reply =
        app.start(SHOP)
            .act(ACCEPT, "{'action':'alert','text':'accept','optional':true}", EXPECT_SHOP)
            .ok();

    assertThat(reply.json().path("skipped")).hasToString("[1,2]");
    assertThat(reply.field("done")).isEqualTo("3");
    app.save();
    assertThat(app.status(BANNER, SHOP)).isEqualTo("passed");
    assertThat(app.taps()).isOne();
  }

  @Test
  void aStepThatWasTakenIsSkippedWhenItsScreenNeverComesAndTheReportSaysSo() {
    app.drive(List.of(BANNER, SHOP), ACCEPT, EXPECT_SHOP).save();

    JsonNode run = app.run("t", SHOP);

    assertThat(run.path("status").asString()).isEqualTo("passed");
    assertThat(run.at("/results/0/skipped/0").asString()).isEqualTo("Step 1: tap \"Accept\"");
    assertThat(Path.of(run.path("report").asString()))
        .content()
        .contains("Skipped", "its target was not there");
    assertThat(app.taps()).isZero();
  }

  @Test
  void itsTargetOnAnotherScreenIsNotTapped() {
    app.drive(List.of(BANNER, SHOP), ACCEPT, EXPECT_SHOP).save();
    String offer =
        screen(
            "Loan offer",
            line("Borrow at a high rate"),
            node("Button", "clickable='true' text='Accept' resource-id='app:id/loan'", 1500, 1600),
            node("Switch", "checkable='true' clickable='true' text='Insurance'", 1200, 1300));

    assertThat(app.status(offer, SHOP)).isEqualTo("failed");
    assertThat(app.taps()).isZero();
  }

  @Test
  void theStepBeforeItMustStillLeadWhereItLed() {
    app.write("t", "{'action':'tap','target':'Cart','then':'Basket'}", ACCEPT);

    assertThat(app.status(SHOP, screen("Basket"))).isEqualTo("passed");
    assertThat(app.status(SHOP, BANNER, screen("Basket"))).isEqualTo("passed");
    assertThat(app.status(SHOP, screen("Server error"))).isEqualTo("failed");
  }

  @Test
  void skippingItMustEndWhereTakingItDid() {
    app.drive(List.of(SHOP, BANNER, screen("Basket")), tap("Cart"), ACCEPT).save();

    assertThat(app.status(SHOP, screen("Basket"))).isEqualTo("passed");
    assertThat(app.status(SHOP, screen("Server error", line("Try later")))).isEqualTo("failed");
  }

  @Test
  void whatWasNeverTypedMayBeAPasswordAndIsNotStored() {
    app.write("in", "{'action':'type','target':'PIN','text':'${PASSWORD}'}");
    app.start(SHOP)
        .act(
            "{'action':'type','target':'Promo code','text':'Zq8-one','optional':true}",
            "{'action':'use','text':'in','with':{'PASSWORD':'Zq8-two'},'optional':true}")
        .ok();

    JsonNode saved = app.save();

    assertThat(saved.path("secrets").toString()).contains("T_PROMO_CODE", "T_PASSWORD");
    assertThat(saved.path("warnings").toString()).contains("Step 1 was skipped");
    assertThat(StoredText.holding(app.server.workspace(), "Zq8")).isEmpty();
  }

  @Test
  void anAmbiguousOrDisabledTargetIsNotSkipped() {
    String second = node("Button", "clickable='true' text='Accept'", 900, 1000);
    assertThat(app.start(screen("Shop", button("Accept", ""), second)).act(ACCEPT).error())
        .isEqualTo("AMBIGUOUS");

    app.hub.shows(
        screen(
            "Shop", node("Button", "clickable='true' enabled='false' text='Accept'", 900, 1000)));
    assertThat(app.act(ACCEPT).error()).isEqualTo("NOT_INTERACTABLE");
  }

  @Test
  void aSourceThatStopsShortOrStillLoadsProvesNothing() {
    app.start(SHOP).hub.shows(SHOP.substring(0, SHOP.indexOf("</android.widget.FrameLayout>")));
    assertThat(app.act(ACCEPT).isError()).isTrue();

    app.hub.shows(screen("Shop", node("ProgressBar", "", 900, 1000)));
    assertThat(app.act(ACCEPT).error()).isEqualTo("NOT_FOUND");
  }

  @Test
  void aCrashIsNotSkipped() {
    app.start(SHOP)
        .hub
        .on("POST .*(app_state|execute/sync)", MockHub.value(1))
        .shows(
            screen("Clock")
                .replace("package='app'", "package='com.google.android.apps.nexuslauncher'"));

    assertThat(app.act(ACCEPT).error()).isEqualTo("APP_CRASHED");
    assertThat(app.act(ACCEPT).error()).isEqualTo("APP_CRASHED");
  }

  @Test
  void anOptionalExpectStillChecksATargetThatIsThere() {
    app.start(SHOP);

    assertThat(
            app.act("{'action':'expect','target':'Cart','state':'disabled','optional':true}")
                .error())
        .isEqualTo("EXPECTATION_FAILED");
  }
}

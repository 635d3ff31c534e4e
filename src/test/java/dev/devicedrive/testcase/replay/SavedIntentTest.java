package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.ScriptedApp.button;
import static dev.devicedrive.testcase.replay.ScriptedApp.line;
import static dev.devicedrive.testcase.replay.ScriptedApp.screen;
import static dev.devicedrive.testcase.replay.ScriptedApp.tap;
import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.testing.StoredText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A saved test keeps what its steps were for: a switch's state, and the last action's result. */
class SavedIntentTest {
  private static final String SAVE = button("Save", "save");
  private static final String FORM = screen("Note", SAVE);
  private static final String SWITCH =
      "<android.widget.Switch class='android.widget.Switch' checkable='true' checked='ON' enabled='true' %s bounds='[840,500][1040,600]'/>";
  private static final String CAPTION =
      "<android.widget.TextView class='android.widget.TextView' text='Alerts' enabled='true' bounds='[40,500][800,600]'/>";
  private static final Map<String, String> TOGGLES =
      Map.of(
          "switch", SWITCH.formatted("text='Alerts' clickable='true'"),
          "checkbox",
              node(
                  "CheckBox",
                  "text='Alerts' checkable='true' clickable='true' checked='ON'",
                  500,
                  600),
          "row",
              "<android.widget.LinearLayout class='android.widget.LinearLayout' resource-id='app:id/row' clickable='true' enabled='true' bounds='[0,500][1080,600]'>"
                  + CAPTION
                  + SWITCH.formatted("resource-id='app:id/widget'")
                  + "</android.widget.LinearLayout>",
          "label", CAPTION + SWITCH.formatted("resource-id='app:id/widget' clickable='true'"),
          "pressable label",
              CAPTION.replace("enabled=", "clickable='true' enabled=")
                  + SWITCH.formatted("resource-id='app:id/widget' clickable='true'"));

  private static ScriptedApp app;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    app = new ScriptedApp(scratch);
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"switch", "checkbox", "row", "label", "pressable label"})
  void aTapThatTurnedSomethingOffNeverTurnsItOn(String kind) throws IOException {
    String on = settings(kind, true);
    String off = settings(kind, false);
    JsonNode saved = app.drive(List.of(on, off), tap("Alerts")).save();

    assertThat(app.savedStep(1)).contains("'state':'unchecked'");
    assertThat(saved.has("warnings")).isFalse();
    assertThat(app.status(off, on)).isEqualTo("passed");
    assertThat(app.taps()).isZero();
    assertThat(app.status(on, off)).isEqualTo("passed");
    assertThat(app.taps()).isOne();
    assertThat(app.status(on)).isEqualTo("failed");
  }

  @Test
  void aRunWarnsOfAFormatOneTapThatFlipsASwitch() throws IOException {
    String on = settings("switch", true);
    String off = settings("switch", false);
    Path file = Path.of(app.drive(List.of(on, off), tap("Alerts")).save().path("path").asString());
    assertThat(app.run("t", on, off).has("warnings")).isFalse();
    ObjectNode test =
        Json.MAPPER.readTree(Files.readString(file)).asObject().put("formatVersion", 1);
    test.at("/steps/0").asObject().remove("state");
    Files.writeString(file, Json.pretty(test));

    assertThat(app.run("t", off, on).at("/warnings/0").asString()).startsWith("t, step 1, flips");
  }

  @Test
  void aTapOnASwitchsPointIsSavedByItsName() throws IOException {
    app.drive(
            List.of(settings("switch", false), settings("switch", true)),
            "{'action':'tap','x':94,'y':55}")
        .save();

    assertThat(app.savedStep(1)).isEqualTo("{'action':'tap','target':'Alerts','state':'checked'}");
  }

  @Test
  void aButtonThatAlsoTurnsASwitchStaysATapOnThatButton() throws IOException {
    String both = screen("Settings", button("Reset", "reset"), TOGGLES.get("switch"));
    app.drive(List.of(both.replace("ON", "true"), both.replace("ON", "false")), tap("Reset"))
        .save();

    assertThat(app.savedStep(1)).isEqualTo("{'action':'tap','target':'Reset'}");
  }

  @Test
  void aSwitchThatDidNotTurnIsSavedWithAWarning() throws IOException {
    JsonNode saved = app.drive(List.of(settings("switch", true)), tap("Alerts")).save();

    assertThat(app.savedStep(1)).doesNotContain("state");
    assertThat(saved.at("/warnings/0").asString()).startsWith("Step 1 taps a switch");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Draft|Saved|Saved|Error: could not save",
        "Draft|Saved|Saved|Not Saved",
        "Not Saved|Saved|Saved|Not Saved",
        "Draft|Order 4411 was placed|Order 5208 was placed|Order 5208 failed",
        "Notes: 1|Notes: 2|Notes: 2|Notes: 1"
      })
  void theProposedCheckPassesOnTheResultAndFailsOnAnErrorOrADeadButton(
      String before, String after, String nextTime, String error) {
    String form = screen("Note", SAVE, line(before));
    JsonNode saved =
        app.drive(
                List.of(form, screen("Note", SAVE, line(after))),
                tap("Save"),
                "{'action':'wait','durationMs':10}")
            .save();

    assertThat(saved.at("/warnings/0").asString())
        .contains("last action, step 1", Json.compact(saved.get("proposedCheck")));
    assertThat(app.saveAgain(true).has("warnings")).isFalse();
    assertThat(app.status(form, screen("Note", SAVE, line(nextTime)))).isEqualTo("passed");
    assertThat(app.status(form, screen("Note", SAVE, line(error)))).isEqualTo("failed");
    assertThat(app.status(form)).isEqualTo("failed");
  }

  @Test
  void aResultThatCameAfterTheReplyIsProposedAndNotWhatItReplaced() {
    app.drive(List.of(FORM, screen("Note", SAVE, line("Saving"))), tap("Save"));
    app.hub.shows(screen("Note", SAVE, line("Saved")));

    assertThat(app.save().at("/proposedCheck/target").asString()).isEqualTo("Saved");
  }

  @Test
  void whereNothingAppearedWhatWentIsProposed() {
    JsonNode saved =
        app.drive(List.of(screen("Note", SAVE, line("Unsaved")), FORM), tap("Save")).save();

    assertThat(Json.compact(saved.get("proposedCheck")).replace('"', '\''))
        .isEqualTo("{'action':'expect','target':'Unsaved','state':'gone'}");
  }

  @Test
  void aLineThatShowsASecretIsNotProposed() {
    JsonNode saved =
        app.drive(List.of(FORM, screen("Note", SAVE, line("marker code 77"))), tap("Save")).save();

    assertThat(saved.has("proposedCheck")).isFalse();
    assertThat(saved.at("/warnings/0").asString()).contains("last action").doesNotContain("marker");
    assertThat(StoredText.holding(app.server.workspace(), "marker")).isEmpty();
  }

  @Test
  void anExpectCountsOnlyAfterTheLastAction() {
    List<String> screens = List.of(FORM, screen("Note", SAVE, line("Saved")));

    assertThat(
            app.drive(screens, tap("Save"), "{'action':'expect','text':'Saved'}")
                .save()
                .has("warnings"))
        .isFalse();
    assertThat(
            app.drive(screens, "{'action':'expect','text':'Note'}", tap("Save"))
                .save()
                .at("/warnings/0")
                .asString())
        .contains("last action, step 2");
  }

  private static String settings(String kind, boolean on) {
    return screen("Settings", TOGGLES.get(kind).replace("ON", String.valueOf(on)));
  }
}

package dev.devicedrive.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.log.Event.Action;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * What holds on any phone that runs the shop, judged by the phone's own log. It runs on the sandbox
 * and through each real driver.
 */
abstract class PhoneContract {
  static final String APP = "dev.devicedrive.shop";
  static final String NOTES = "{'action':'openUrl','text':'trailshop://notes'}";
  static final String SETTINGS = "{'action':'openUrl','text':'trailshop://settings'}";
  static final String CRASH = "{'action':'tap','target':'Crash the app'}";
  static final String SAVE_NOTE =
      "{'action':'type','target':'Note','text':'Buy rope'},{'action':'tap','target':'Save note'},"
          + "{'action':'expect','text':'Saved: Buy rope'}";

  ServerClient server;

  abstract boolean isIos();

  /** The arguments of a start that name the phone. */
  abstract String device();

  /** The input that has reached the phone in this test. */
  abstract List<Action> actions();

  @Test
  void aStartKeepsTheAppsDataAndLaunchesItAfresh() {
    start();
    act(NOTES, SAVE_NOTE);
    end();

    assertThat(start().list()).contains("Welcome to Trail Shop");
    act(NOTES, "{'action':'expect','text':'Saved: Buy rope'}");
    assertThat(actions()).extracting(Action::kind).doesNotContain("erase");
  }

  @Test
  void backLeavesAScreenWhoseOnlyBarButtonDeletes() {
    start();
    act(NOTES, SAVE_NOTE, NOTES);

    assertThat(act("{'action':'back'}").list()).contains("Nickname");
    assertThat(act("{'action':'key','text':'back'}").list()).contains("Trail Backpack");
    act(NOTES, "{'action':'expect','text':'Saved: Buy rope'}");
    assertThat(taps()).doesNotContain("Delete All");
  }

  @Test
  void aSystemAlertIsListedAndAnsweredByMeaningOrLabel() {
    String ask = "{'action':'tap','target':'Use my location'}";
    start();

    assertThat(act(SETTINGS, ask).list()).contains("button \"Allow\"").doesNotContain("Nickname");
    act("{'action':'alert','text':'accept'},{'action':'expect','text':'Location: allowed'}");
    act(ask, "{'action':'alert','text':'dismiss'},{'action':'expect','text':'Location: denied'}");
    act(ask, "{'action':'alert','text':'allow'},{'action':'expect','text':'Location: allowed'}");
    assertThat(attempt("{'action':'alert','text':'accept'}").error()).isEqualTo("NOT_FOUND");
    assertThat(taps())
        .filteredOn(label -> !label.startsWith("Use"))
        .containsExactly("Allow", "Don't allow", "Allow");
  }

  @Test
  void theAppsOwnDialogOutlastsItsKeyboardAndIsAccepted() {
    start();
    act(
        NOTES,
        "{'action':'tap','target':'Rename'},{'action':'type','target':'New name','text':'Alps'}");

    ToolResult hidden = attempt("{'action':'hideKeyboard'}");

    assertThat(hidden.isError()).as("nothing but Done would close it").isEqualTo(isIos());
    act("{'action':'alert','text':'accept'},{'action':'expect','text':'Notebook: Alps'}");
    assertThat(taps()).containsExactly("Rename", "OK");
  }

  @Test
  void aTargetUnderTheKeyboardIsScrolledClearWithNoKeyPressed() {
    start();
    act(NOTES, "{'action':'type','target':'Note','text':'Buy rope'}");
    int before = actions().size();

    act("{'action':'tap','target':'Save note'},{'action':'expect','text':'Saved: Buy rope'}");

    assertThat(
            actions().stream()
                .skip(before)
                .map(
                    action ->
                        action.kind() + " " + (action.kind().equals("tap") ? action.target() : "")))
        .containsExactly("swipe ", "tap Save note");
  }

  @Test
  void aFooterUnderTheKeyboardIsReachedWithoutSubmittingTheForm() {
    start();
    act("{'action':'type','target':'Password','text':'hunter22'}");

    assertThat(act("{'action':'tap','target':'Browse as guest'}").list())
        .contains("Trail Backpack");
    assertThat(taps()).containsExactly("Browse as guest");
  }

  @Test
  void aFieldThatIgnoresTheTextStopsTheBatch() {
    start();
    act(NOTES);

    ToolResult reply =
        attempt(
            "{'action':'type','target':'Days to keep','text':'many'},{'action':'tap','target':'Help'}");

    assertThat(reply.error()).isEqualTo("NOT_INTERACTABLE");
    assertThat(reply.field("done")).isEqualTo("0");
    assertThat(taps()).doesNotContain("Help");
    act(
        "{'action':'type','target':'Days to keep','text':'7'},{'action':'type','target':'Days to keep','text':'7'}");
  }

  @Test
  void aBackslashAndAnNAreTypedAndPressNothing() {
    start();
    act(NOTES);

    Map<String, String> step = Map.of("action", "type", "target", "Note", "text", "C:\\n");
    ToolResult reply = server.call("act", Map.of("steps", List.of(step))).ok();

    assertThat(reply.list()).contains("value=\"C:\\\\n\"").doesNotContain("Saved:");
  }

  @Test
  void aSliderIsSetByNumberOrByShare() {
    start();
    act(SETTINGS);

    assertThat(act("{'action':'select','target':'Volume','text':'80'}").list())
        .contains("value=\"80");
    assertThat(taps()).isEmpty();
    assertThat(act("{'action':'select','target':'Volume','text':'25%'}").list())
        .contains("value=\"25");
    assertThat(act("{'action':'type','target':'Volume','text':'60'}").list())
        .contains("value=\"60");
    assertThat(attempt("{'action':'select','target':'Volume','text':'loud'}").error())
        .isEqualTo("BAD_INPUT");
  }

  @Test
  void anotherAppsLinkOpensAndAnUnknownOneIsNotInDoubt() {
    start();

    assertThat(act("{'action':'openUrl','text':'tel:112'}").list()).contains("112");
    assertThat(attempt("{'action':'openUrl','text':'nothing://here'}").error())
        .isEqualTo("NOT_FOUND");
  }

  @Test
  void aDeepElementIsListedAndAToastToo() {
    start();
    assertThat(act(NOTES).list()).contains("Never synced");

    ToolResult saved = act(SAVE_NOTE);

    assertThat(saved.list().contains("toast \"Note saved\"")).as(saved.list()).isEqualTo(!isIos());
  }

  @Test
  void theCallersDepthWinsAndTheCutIsTold() {
    start("'app':'" + APP + "','capabilities':{'settings[snapshotMaxDepth]':30}");

    ToolResult reply = act(NOTES);

    assertThat(reply.list()).doesNotContain("Never synced");
    assertThat(reply.field("hint")).contains("snapshotMaxDepth");
  }

  @Test
  void aCrashIsToldByTheStepThatCausedItAndByTriage() {
    String session = start().field("sessionId");

    ToolResult reply = attempt(NOTES, CRASH, "{'action':'back'}");

    assertThat(reply.error()).isEqualTo("APP_CRASHED");
    assertThat(reply.field("done")).isEqualTo("2");
    assertThat(isIos() ? reply.image().isPresent() : reply.list().contains("Trail Shop")).isTrue();
    assertThat(attempt("{'action':'expect','text':'Notes','state':'gone'}").error())
        .isEqualTo("APP_CRASHED");
    act("{'action':'launchApp','text':'" + APP + "'},{'action':'expect','text':'Welcome'}");
    assertThat(act("{'action':'key','text':'home'}").field("app")).isNotEqualTo(APP);
    end();
    assertThat(server.call("triageSession", Map.of("sessionId", session)).field("cause"))
        .isEqualTo("app_crashed");
  }

  @Test
  void aReplayWhoseLastStepCrashesFails() throws IOException {
    assertThat(
            replay(
                "{'formatVersion':2,'start':{%s,'app':'%s'},'steps':[%s,%s]}"
                    .formatted(device(), APP, NOTES, CRASH)))
        .isEqualTo("failed");
  }

  ToolResult start() {
    return start("'app':'" + APP + "'");
  }

  ToolResult start(String arguments) {
    return tryStart(arguments).ok();
  }

  ToolResult tryStart(String arguments) {
    return server.call("startSession", "{" + device() + "," + arguments + "}");
  }

  /** Runs a test, written with single quotes, and gives its status. */
  String replay(String test) throws IOException {
    Path tests = Files.createDirectories(server.workspace().resolve(".kobiton/tests"));
    Files.writeString(tests.resolve("written.json"), test.replace('\'', '"'));
    return server
        .call("runTestCase", "{'name':'written'}")
        .ok()
        .json()
        .at("/results/0/status")
        .asString();
  }

  ToolResult end() {
    return server.call("control", "{'status':'done','reason':'over'}");
  }

  ToolResult act(String... steps) {
    return attempt(steps).ok();
  }

  ToolResult attempt(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  /** What was tapped, but for text fields, which take a tap to get the focus. */
  List<String> taps() {
    Set<String> fields =
        Set.of("Email", "Password", "Nickname", "Note", "Days to keep", "New name");
    return actions().stream()
        .filter(action -> action.kind().equals("tap") && !fields.contains(action.target()))
        .map(Action::target)
        .toList();
  }
}

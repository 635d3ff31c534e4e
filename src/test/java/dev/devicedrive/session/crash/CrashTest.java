package dev.devicedrive.session.crash;

import static dev.devicedrive.testing.MockHub.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An Android app on a mock hub, whose Remove button does whatever a test wants. */
class CrashTest {
  private static final String REMOVE = "{'action':'tap','target':'Remove'}";
  private static final String GONE = "{'action':'expect','target':'Milk','state':'gone'}";
  private static final String CLICK = "POST /(element/7/click|actions)";
  private static final String LIST =
      screen("com.shop", button("text='Remove'", 100), button("text='Milk'", 400));
  private static final String EMPTY_LIST = screen("com.shop", button("text='Remove'", 100));
  private static final String HOME =
      screen("com.google.android.apps.nexuslauncher", button("text='Clock'", 100));
  private static final int NOT_RUNNING = 1;
  private static final int IN_BACKGROUND = 3;

  @TempDir Path scratch;
  private final MockHub hub = new MockHub();
  private InProcessServer server;

  @BeforeEach
  void startServer() {
    hub.shows(LIST);
    server = InProcessServer.in(scratch).env(hub.environment()).startInProcess();
  }

  @AfterEach
  void stopServer() {
    server.close();
    hub.close();
  }

  @Test
  void aTapThatKillsTheAppFailsWithTheScreenAndStopsTheBatch() {
    start();
    appState(NOT_RUNNING).after(CLICK, HOME);

    ToolResult reply = act(REMOVE, "{'action':'tap','target':'Clock'}");

    assertThat(reply.error()).isEqualTo("APP_CRASHED");
    assertThat(reply.field("done")).isEqualTo("1");
    assertThat(reply.field("app")).endsWith("nexuslauncher");
    assertThat(reply.list()).contains("Clock");
    assertThat(hub.commands(CLICK)).hasSize(1);
    assertThat(act(GONE).error()).isEqualTo("APP_CRASHED");
    hub.after("POST .*/activate_app", EMPTY_LIST);
    act("{'action':'launchApp','text':'com.shop'}", GONE).ok();
  }

  @Test
  void aReplayFailsWhereItsLastTapClosesAnAppWhoseProcessLivesOn() {
    start();
    hub.after(CLICK, EMPTY_LIST);
    act(REMOVE).ok();
    server.call("control", "{'status':'done','reason':'Removed'}").ok();
    server.call("saveTestCase", Map.of("sessionId", "s1", "name", "t")).ok();
    appState(IN_BACKGROUND).shows(LIST).after(CLICK, HOME);

    assertThat(server.call("runTestCase", "{'name':'t'}").field("status")).isEqualTo("failed");
  }

  @Test
  void aCrashBetweenCallsStopsTheNextStepBeforeItTaps() {
    start();
    appState(NOT_RUNNING).shows(HOME);

    assertThat(act("{'action':'tap','target':'Clock'}").error()).isEqualTo("APP_CRASHED");
    assertThat(hub.commands(CLICK)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"aerr_wait", "aerr_restart", "aerr_close"})
  void androidsErrorDialogIsACrashInAnyLanguageAndCanBeClosed(String id) {
    start();
    hub.after(CLICK, errorDialog(id));

    ToolResult reply = act(REMOVE);

    assertThat(reply.error()).isEqualTo("APP_CRASHED");
    assertThat(reply.field("message"))
        .contains(id.equals("aerr_wait") ? "stopped responding" : "crashed");
    hub.after(CLICK, HOME);
    act("{'action':'tap','target':'待機'}").ok();
  }

  @ParameterizedTest
  @CsvSource({
    "com.android.systemui, EXPECTATION_FAILED",
    "com.shop, APP_CRASHED",
    "com.shop.ui, APP_CRASHED",
    "org.vendor.ui (com.shop/.Main), APP_CRASHED"
  })
  void theLogTellsWhoseErrorDialogShowsAndNothingIsGoneBehindIt(String frozen, String error) {
    hub.on("POST /se/log", MockHub.value(List.of()));
    start();
    String line = "01-02 03:04:05.000   500   510 E ActivityManager: ANR in " + frozen;
    hub.after(CLICK, errorDialog("aerr_wait"))
        .on("POST /se/log", MockHub.value(List.of(Map.of("level", "ALL", "message", line))));

    assertThat(act(REMOVE, GONE).error()).isEqualTo(error);
  }

  @Test
  void anotherAppsEarlierFreezeDoesNotExplainALaterDialog() {
    String line = "01-02 03:04:05.000   500   510 E ActivityManager: ANR in com.android.systemui";
    hub.on("POST /se/log", MockHub.value(List.of(Map.of("level", "ALL", "message", line))));
    start();
    hub.on("POST /se/log", MockHub.value(List.of())).after(CLICK, errorDialog("aerr_wait"));

    assertThat(act(REMOVE).error()).isEqualTo("APP_CRASHED");
  }

  @Test
  void theRealNotRespondingDialogFailsAReplayAtItsLastTap() throws IOException {
    Path capture = Path.of("../shared/screens/android/dialog-not-responding.xml");
    assumeTrue(Files.exists(capture), "the captures are not at hand");
    hub.after(CLICK, StoredText.of(capture));

    assertThat(replay(REMOVE).text()).contains("\"failed\"", "APP_CRASHED", "stopped responding");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.android.intentresolver",
        "com.google.android.permissioncontroller",
        "com.android.chrome",
        "android"
      })
  void anotherAppThatATapOpensIsNoCrashAndIsNamedOnce(String other) {
    start();
    appState(IN_BACKGROUND).after(CLICK, screen(other, button("text='Allow'", 100)));

    assertThat(act(REMOVE).ok().field("app")).isEqualTo(other);
    assertThat(act("{'action':'tap','target':'Allow'}").ok().json().has("app")).isFalse();
    assertThat(questions()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'action':'back'}",
        "{'action':'key','text':'home'}",
        "{'action':'openUrl','text':'tel:1'}"
      })
  void leavingOnPurposeIsNoCrashEvenIfTheSystemEndsTheAppLater(String step) {
    start();
    appState(IN_BACKGROUND).after("POST /(back|url|.*press_keycode)", HOME);

    assertThat(act(step).ok().field("app")).endsWith("nexuslauncher");
    appState(NOT_RUNNING);
    act("{'action':'tap','target':'Clock'}").ok();
  }

  @Test
  void backThatKillsTheAppIsACrash() {
    start();
    appState(NOT_RUNNING).after("POST /back", HOME);

    assertThat(act("{'action':'back'}").error()).isEqualTo("APP_CRASHED");
  }

  @Test
  void theDeviceIsNotAskedWhileTheAppIsInFront() throws IOException {
    appState(4).after(CLICK, EMPTY_LIST);

    assertThat(replay(REMOVE, GONE).json().at("/results/0/status").asString()).isEqualTo("passed");
    assertThat(questions()).isEmpty();
  }

  @Test
  void goneFailsOnAnAppThatWasStoppedOrClosedItself() {
    start();
    appState(IN_BACKGROUND).after(CLICK, HOME);
    assertThat(act(REMOVE, GONE).error()).isEqualTo("EXPECTATION_FAILED");

    appState(NOT_RUNNING);
    act("{'action':'terminateApp','text':'com.shop'}").ok();
    assertThat(act(GONE).field("message")).contains("The app is closed");
  }

  @Test
  void aReplayFailsWhereItsTapCrashesToTheLauncherAlsoOnAHubThatCannotSay() throws IOException {
    hub.on("POST (/execute/sync|.*/app_state)", MockHub.error(404, "unknown command"))
        .after(CLICK, HOME);

    ToolResult run = replay(REMOVE, GONE);

    assertThat(run.text()).contains("\"failed\"", "APP_CRASHED");
    String session = run.json().at("/results/0/sessionId").asString();
    assertThat(server.call("triageSession", Map.of("sessionId", session)).field("cause"))
        .isEqualTo("app_crashed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",{'action':'launchApp','text':'com.shop'}"})
  void aCrashThatComesAfterTheScreenHasSettledFailsAReplay(String rest) throws IOException {
    AtomicReference<Instant> crash = new AtomicReference<>(Instant.MAX);
    appState(NOT_RUNNING)
        .on(
            CLICK,
            click -> {
              crash.set(server.time().now().plusMillis(800));
              return MockHub.value(null);
            })
        .on(
            "POST .*/activate_app",
            launch -> {
              crash.set(Instant.MAX);
              return MockHub.value(null);
            })
        .on(
            "GET /source",
            read ->
                MockHub.value(
                    server.time().now().isAfter(crash.get())
                        ? HOME
                        : crash.get().equals(Instant.MAX) ? LIST : EMPTY_LIST));

    assertThat(replay(REMOVE + rest).text()).contains("\"failed\"", "APP_CRASHED");
  }

  private void start() {
    assertThat(server.call("startSession", "{'platformName':'Android'}").ok().field("app"))
        .isEqualTo("com.shop");
  }

  private ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  private ToolResult replay(String... steps) throws IOException {
    Path tests = Files.createDirectories(server.workspace().resolve(".kobiton/tests"));
    String test =
        "{'formatVersion':2,'start':{'platformName':'Android'},'steps':["
            + String.join(",", steps)
            + "]}";
    Files.writeString(tests.resolve("remove.json"), test.replace('\'', '"'));
    return server.call("runTestCase", "{'name':'remove'}");
  }

  private MockHub appState(int state) {
    return hub.on(
        "POST /execute/sync", command -> MockHub.value(isQuestion(command) ? state : null));
  }

  private List<MockHub.Command> questions() {
    return hub.commands(".*").stream().filter(CrashTest::isQuestion).toList();
  }

  private static boolean isQuestion(MockHub.Command command) {
    return command.body().toString().contains("queryAppState");
  }

  private static String errorDialog(String id) {
    return screen("android", button("text='待機' resource-id='android:id/" + id + "'", 100));
  }

  private static String button(String attributes, int top) {
    return node("Button", attributes + " clickable='true'", top, top + 200);
  }

  private static String screen(String app, String... nodes) {
    return MockHub.android(nodes).replace("package='app'", "package='" + app + "'");
  }
}

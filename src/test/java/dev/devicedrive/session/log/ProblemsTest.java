package dev.devicedrive.session.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StoredText;
import dev.devicedrive.testing.ToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** An Android app on a mock hub, whose logcat has what a test puts there. */
class ProblemsTest {
  private static final String PAY = "{'action':'tap','target':'Pay'}";
  private static final String NO_PROBLEMS = "{'action':'expect','state':'noProblems'}";
  private static final String LOG = "POST /se/log";
  private static final String CLICK = "POST /element/7/click";
  private static final String STARTED =
      line(600, "I ActivityManager: Start proc 42:app/u0a1 for top-activity");

  @TempDir Path scratch;
  private final MockHub hub = new MockHub();
  private final Queue<Map<String, Object>> unread = new ConcurrentLinkedQueue<>();
  private InProcessServer server;

  @BeforeEach
  void startServer() {
    hub.on(
        LOG,
        request ->
            MockHub.value(Stream.generate(unread::poll).takeWhile(Objects::nonNull).toList()));
    server = launch().startInProcess();
  }

  @AfterEach
  void stopServer() {
    server.close();
    hub.close();
  }

  @Test
  void aQuietFlowHasNoProblemsAndCostsOneRequestACall() {
    start();
    onTap(
        line(700, "E WifiService: scan failed"),
        line(42, "E OpenGLRenderer: Unable to match the swap behavior"));
    log(crash(77, "com.other"));

    assertThat(act(PAY, PAY, PAY).ok().text()).doesNotContainIgnoringCase("problems");
    assertThat(hub.commands(LOG)).hasSize(2);
    act(NO_PROBLEMS).ok();
    assertThat(hub.commands(LOG)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"unknown command", "unknown error"})
  void aHubWithNoLogIsAskedOnceAndCannotPassNoProblems(String error) {
    hub.on(LOG, MockHub.error(error.endsWith("error") ? 500 : 404, error));
    start();

    act(PAY).ok();

    assertThat(act(NO_PROBLEMS).error()).isEqualTo("UNSUPPORTED");
    assertThat(server.call("getLogs").error()).isEqualTo("UNSUPPORTED");
    assertThat(hub.commands(LOG)).hasSize(1);
  }

  @Test
  void threeProblemsAreToldOnceTheWorstFirstAndTheRestAreCounted() {
    start();
    log(
        IntStream.of(1, 1, 2, 3, 4)
            .mapToObj(i -> line(42, "E ReactNativeJS: error " + i))
            .toArray(String[]::new));
    log(
        line(
            42,
            "E flutter : [ERROR:flutter/runtime/dart_vm_initializer.cc(41)] Unhandled Exception: Bad state"));

    JsonNode reply = act(PAY).ok().json();

    assertThat(reply.path("problems").findValuesAsString("text"))
        .containsExactly("Unhandled Exception: Bad state", "error 1", "error 2");
    assertThat(reply.path("moreProblems").asInt()).isEqualTo(2);
    assertThat(act(PAY).text()).doesNotContainIgnoringCase("problems");
  }

  @Test
  void noProblemsFailsOnWhatAnEarlierServerToldAndThenChecksWhatFollows() {
    String session;
    try (InProcessServer earlier = launch().startInProcess()) {
      log(STARTED);
      session =
          earlier
              .call("startSession", "{'platformName':'Android','keepAlive':true}")
              .field("sessionId");
      log(line(42, "E ReactNativeJS: pay failed"));
      earlier.call("screen").ok();
    }

    ToolResult checked =
        server.call("act", "{'sessionId':'%s','steps':[%s]}".formatted(session, NO_PROBLEMS));

    assertThat(checked.error()).isEqualTo("EXPECTATION_FAILED");
    assertThat(checked.field("message")).contains("pay failed");
    act(NO_PROBLEMS).ok();
  }

  @Test
  void noProblemsIsSavedFailsAReplayOnAConsoleErrorAndIsRefusedInAnExport() {
    String session = start().field("sessionId");
    act(PAY, NO_PROBLEMS).ok();
    assertThat(act(NO_PROBLEMS.replace("}", ",'text':'Pay'}")).error()).isEqualTo("BAD_INPUT");
    server.call("control", "{'status':'done','reason':'works'}");
    server.call("saveTestCase", Map.of("sessionId", session, "name", "pay")).ok();
    assertThat(server.call("runTestCase", "{'name':'pay'}").field("status")).isEqualTo("passed");

    onTap(line(42, "E ReactNativeJS: pay failed"));
    JsonNode result = server.call("runTestCase", "{'name':'pay'}").json().at("/results/0");

    assertThat(result.path("status").asString()).isEqualTo("failed");
    assertThat(result.at("/problems/0/text").asString()).isEqualTo("pay failed");
    assertThat(launch().runInProcess("export", "pay", "--format", "java").stderr())
        .contains("step 2", "noProblems");
  }

  @Test
  void anAnrInTheLogFailsTheCallAndACrashOfAHelperProcessIsOnlyAProblem() {
    start();
    log(crash(43, "app:sync"));
    assertThat(act(PAY).ok().json().at("/problems/0/kind").asString()).isEqualTo("crash");

    log(line(600, "E ActivityManager: ANR in app (app/.Main)"));
    ToolResult frozen = act(PAY);

    assertThat(frozen.field("message")).contains("stopped responding");
    assertThat(frozen.json().at("/problems/0/kind").asString()).isEqualTo("anr");
  }

  @Test
  void aCauseThatIsLoggedLateIsToldAndIsNoSecondCrash() {
    start();
    hub.shows(MockHub.android().replace("package='app'", "package='com.android.launcher3'"));
    assertThat(server.call("screen").error()).isEqualTo("APP_CRASHED");
    log(crash(42, "app"));
    hub.after(
        "POST .*/activate_app", MockHub.android(MockHub.node("TextView", "text='Shop'", 0, 99)));

    assertThat(act("{'action':'launchApp','text':'app'}").ok().text())
        .contains("NullPointerException");
  }

  @Test
  void noProblemsDoesNotPassOnALogWithAGap() {
    start();
    log(Collections.nCopies(10_000, line(700, "D Noise: more")).toArray(String[]::new));
    assertThat(act(NO_PROBLEMS).error()).isEqualTo("OUTCOME_UNKNOWN");

    act("{'action':'raw','method':'POST','path':'/se/log','body':{'type':'logcat'}}").ok();
    assertThat(act(NO_PROBLEMS).error()).isEqualTo("OUTCOME_UNKNOWN");

    log("a line in the raw format");
    assertThat(act(NO_PROBLEMS).error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(lines("'kind':'device','find':'raw format'")).hasSize(1);

    hub.on(LOG, MockKobiton.json(503, "busy"));
    assertThat(act(NO_PROBLEMS).error()).isEqualTo("OUTCOME_UNKNOWN");
  }

  @Test
  void aCrashFromBeforeTheSessionIsNeitherToldNorKept() {
    log(line(600, "I ActivityManager: Start proc 41:app/u0a1 for top-activity"));
    log(crash(41, "app"));
    server.time().sleep(Duration.ofMinutes(1));

    assertThat(start().text()).doesNotContain("problems");
    act(NO_PROBLEMS).ok();
    assertThat(lines("'kind':'device'")).singleElement().asString().contains("Start proc 42");
  }

  @Test
  void aCrashThatOnlyTheLogShowsFailsTheCallAndIsReportedOnItsOwnStep() {
    String session = start().field("sessionId");
    onTap(crash(42, "app"));

    ToolResult reply =
        act(PAY, "{'action':'wait','durationMs':10}", "{'action':'key','text':'enter'}");

    assertThat(reply.error()).isEqualTo("APP_CRASHED");
    assertThat(reply.field("message")).contains("NullPointerException: total");
    assertThat(reply.json().at("/problems/0/text").asString()).endsWith("(Cart.kt:7)");
    act(PAY.replace("tap", "expect")).ok();
    Path report =
        Path.of(server.call("control", "{'status':'done','reason':'seen'}").field("report"));
    Document page = Jsoup.parse(StoredText.of(report));
    assertThat(page.select(".card.bad").eachAttr("id")).containsExactly("step-2");
    assertThat(page.select(".stack pre").text())
        .contains("RuntimeException: <b>wrapped", "Cart.kt:7");
    assertThat(server.call("triageSession", Map.of("sessionId", session)).text())
        .contains("app_crashed", "Cart.kt:7");
  }

  @Test
  void aReplayFailsOnACrashThatOnlyTheLogShowsAndItsJUnitXmlHasTheStack() {
    log(STARTED);
    onTap(crash(42, "app"));
    Fixtures.write(
        server.workspace().resolve(".kobiton/tests/pay.json"),
        ("{'formatVersion':2,'start':{'platformName':'Android'},'steps':[" + PAY + "]}")
            .replace('\'', '"'));

    Finished run =
        launch()
            .runInProcess(
                "run",
                "pay",
                "--junit",
                server.workspace().resolve("junit.xml").toString(),
                "--retries",
                "1");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(StoredText.of(server.workspace().resolve("junit.xml")))
        .contains("APP_CRASHED", "Problem (crash)", "Looper.java:294")
        .containsPattern("<stackTrace>[^<]*Problem \\(crash");
  }

  @Test
  void whatIsTypedAndWhatSignsInIsNowhere() {
    hub.shows(
            MockHub.android(
                MockHub.node(
                    "EditText", "content-desc='PIN' password='true' focused='true'", 100, 300)))
        .reactsToText();
    start();
    log(line(42, "I Shop: remembered early-7-marker"));
    server.call("screen");
    log(
        line(50, "I appium: Sending keys: plain-marker"),
        line(50, "D UiObject2: setText(plain-marker)"),
        line(42, "E ReactNativeJS: refused early-7-marker"),
        line(42, "I Http: Authorization: Basic header-marker"),
        line(42, "I Http: {\"Cookie\":\"cookie-marker\"}"),
        line(42, "I Http: {\"refresh_token\":\"json-marker\"} password=pair-marker"),
        line(42, "I okhttp.OkHttpClient: --> POST https://shop.example/pay"),
        line(42, "I okhttp.OkHttpClient: card=body-marker"),
        line(42, "D Api: --> PUT https://shop.example/card"),
        line(42, "D Api: card=own-tag-marker"),
        line(42, "D Api: --> END PUT (19-byte body)"),
        line(42, "D Api: card saved"));

    ToolResult typed = act("{'action':'type','target':'PIN','text':'early-7-marker'}");

    assertThat(typed.text()).contains("refused •••");
    assertThat(String.join("\n", lines("'kind':'device'")))
        .contains("remembered •••", "--> POST", "--> PUT", "card saved")
        .doesNotContain("marker");
    assertThat(StoredText.holding(server.workspace(), "marker")).isEmpty();
  }

  @Test
  void getLogsFiltersAndPagesBackFromTheNewestAlsoAfterTheEnd() {
    String id = "'sessionId':'" + start().field("sessionId") + "',";
    log(line(42, "D Shop: one"), line(42, "W Shop: two"));
    server.time().sleep(Duration.ofMillis(10));
    act(PAY);
    log(line(42, "E Shop: three"), line(700, "E Wifi: four"));
    server.call("control", "{'status':'done','reason':'over'}");

    assertThat(endings(id + "'limit':2")).containsExactly("two", "three");
    assertThat(endings(id + "'limit':1,'offset':2")).containsExactly("one");
    assertThat(endings(id + "'level':'warning','kind':'device'"))
        .containsExactly("two", "three", "four");
    assertThat(endings(id + "'find':'TWO'")).containsExactly("two");
    assertThat(endings(id + "'since':2")).containsExactly("three");
    assertThat(server.call("getLogs", "{" + id + "'limit':3}").field("nextOffset")).isEqualTo("3");
    assertThat(server.call("getLogs", "{" + id + "'kind':'network'}").error())
        .isEqualTo("UNSUPPORTED");
    assertThat(server.call("getLogs", "{'sessionId':'none'}").error()).isEqualTo("NO_SUCH_SESSION");
  }

  @Test
  void aFloodOfAHundredThousandLinesFitsASmallHeapTheStatedSizeAndAShortReply() {
    try (ServerProcess small = launch().jvm("-Xmx96m").start()) {
      log(STARTED);
      Path folder =
          Path.of(small.call("startSession", "{'platformName':'Android'}").field("sessionDir"));
      for (int call = 0; call < 5; call++) {
        int first = call * 20_000;
        log(
            IntStream.range(first, first + 20_000)
                .mapToObj(i -> line(42, "E ReactNativeJS: failure " + i))
                .toArray(String[]::new));
        ToolResult reply = small.call("screen", "{'xmlOnly':true}").ok();
        assertThat(reply.field("moreProblems")).isEqualTo("19997");
        assertThat(reply.text().length()).isLessThan(1000);
      }

      assertThat(small.call("getLogs").ok().text()).contains("failure 99999").hasSizeLessThan(9000);
      assertThat(folder.toFile().listFiles())
          .allMatch(file -> file.length() <= 1 << 20)
          .filteredOn(file -> file.getName().startsWith("app."))
          .hasSize(2);
    }
  }

  private Launch launch() {
    return InProcessServer.in(scratch).env(hub.environment());
  }

  private ToolResult start() {
    log(STARTED);
    return server.call("startSession", "{'platformName':'Android'}").ok();
  }

  private ToolResult act(String... steps) {
    return server.call("act", "{'steps':[" + String.join(",", steps) + "]}");
  }

  private List<String> lines(String arguments) {
    return server
        .call("getLogs", "{" + arguments + "}")
        .ok()
        .json()
        .path("lines")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }

  private List<String> endings(String arguments) {
    return lines(arguments).stream()
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .toList();
  }

  private void onTap(String... lines) {
    hub.on(
        CLICK,
        click -> {
          log(lines);
          return MockHub.value(null);
        });
  }

  private void log(String... lines) {
    long now = server.time().now().toEpochMilli();
    Stream.of(lines)
        .forEach(line -> unread.add(Map.of("timestamp", now, "level", "ALL", "message", line)));
  }

  private static String[] crash(int pid, String app) {
    return Stream.of(
            "FATAL EXCEPTION: main",
            "Process: " + app + ", PID: " + pid,
            "java.lang.RuntimeException: <b>wrapped",
            "\tat android.os.Looper.loop(Looper.java:294)",
            "Caused by: java.lang.NullPointerException: total",
            "\tat app.Cart.pay(Cart.kt:7)")
        .map(text -> line(pid, "E AndroidRuntime: " + text))
        .toArray(String[]::new);
  }

  private static String line(int pid, String rest) {
    return "01-02 03:04:05.678 %5d %<5d %s".formatted(pid, rest);
  }

  @Test
  void readingTheLogsOfASessionThatWasLeftOpenDoesNotTakeItUp(@TempDir Path folder) {
    Launch launch = InProcessServer.in(folder).env(hub.environment());
    String id;
    try (InProcessServer first = launch.startInProcess()) {
      id =
          first
              .call("startSession", "{'platformName':'Android','keepAlive':true}")
              .ok()
              .field("sessionId");
    }
    int sent = hub.commands(".*").size();

    try (InProcessServer second = launch.startInProcess()) {
      second.call("getLogs", Map.of("sessionId", id));

      assertThat(second.call("screen").error()).isEqualTo("NO_SUCH_SESSION");
    }
    assertThat(hub.commands(".*")).hasSize(sent);
  }
}

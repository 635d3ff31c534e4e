package dev.devicedrive.testcase.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Chromedriver;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Fixtures;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.StaticSite;
import dev.devicedrive.testing.TextCase;
import dev.devicedrive.testing.TextCasePhone;
import dev.devicedrive.testing.TodoMvcFlow;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What exported code must do in every language, run for real against the sandbox. */
@Execution(ExecutionMode.CONCURRENT)
abstract class ExportContract {
  private static final String PASSWORD = "correct-horse-9";
  private static final String BUY =
      """
      {'steps':[
        {'action':'type','target':'Email','text':'ada@example.com'},
        {'action':'type','target':'Password','secret':'PASSWORD'},
        {'action':'tap','target':'Sign in'},
        {'action':'tap','target':'Add','near':'Summit Tent'},
        {'action':'tap','target':'Cart'},
        {'action':'tap','target':'Checkout'},
        {'action':'expect','target':'Order confirmed','timeoutMs':4000}]}""";
  private static final String DIALOGS =
      """
      {'steps':[
        {'action':'tap','target':'Wipe'},
        {'action':'expect','text':'12 files'},
        {'action':'expect','text':'2 files','state':'gone'},
        {'action':'tap','target':'OK'},
        {'action':'expect','text':'Confirmed true'},
        {'action':'tap','target':'Wipe'},
        {'action':'tap','target':'Cancel'},
        {'action':'expect','text':'Confirmed false'},
        {'action':'tap','target':'Ask'},
        {'action':'type','text':'Bob'},
        {'action':'tap','target':'OK'},
        {'action':'expect','text':'Hello Bob'},
        {'action':'tap','target':'Ask'},
        {'action':'type','target':'Answer, if it asks for one','text':'Eve','submit':true},
        {'action':'expect','text':'Hello Eve'},
        {'action':'tap','target':'Ask'},
        {'action':'back'},
        {'action':'expect','text':'Hello null'},
        {'action':'type','target':'Day','text':'2031-12-24'},
        {'action':'expect','role':'dialog'},
        {'action':'expect','target':'Booked 2031-12-24'},
        {'action':'tap','target':'OK'},
        {'action':'expect','role':'dialog','state':'gone'}]}""";

  @AutoClose private final Sandbox sandbox = DefaultSandbox.start();
  @TempDir private Path scratch;

  abstract String format();

  /** Saves the source in this empty folder, and runs it with only these variables. */
  abstract Finished execute(String source, Path folder, Map<String, String> environment)
      throws Exception;

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void aRecordedPurchasePassesOnEitherPhone(String platform) throws Exception {
    recordAPurchase();

    assertPassed(run("shop/buy", phone(platform)));

    assertThat(actions())
        .filteredOn(action -> action.startsWith("tap"))
        .containsExactly("tap Sign in", "tap Add Summit Tent", "tap Cart", "tap Checkout");
    assertThat(log().path("openSessions")).isEmpty();
  }

  @Test
  void itFailsOnTheBuildWithABugAndStillEndsItsSession() throws Exception {
    recordAPurchase();
    Map<String, String> environment = phone("Android");
    environment.put("TEST_APP", "kobiton-store:v3");

    Finished run = run("shop/buy", environment);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stdout() + run.stderr())
        .containsPattern("Expected .*Order confirmed.* to be visible")
        .doesNotContain(PASSWORD);
    assertThat(actions()).endsWith("tap Checkout");
    assertThat(log().path("openSessions")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    Android | ,{"action":"expect","target":"Save note","state":"gone"}
    Android | ,{"action":"launchApp","text":"dev.devicedrive.shop"}
    Android | ``
    iOS     | ``
    """)
  void aCrashFailsTheTestWhateverFollows(String platform, String rest) throws Exception {
    save(
        "crash",
        """
    {"formatVersion":2,"start":{"url":"trailshop://notes"},"steps":[{"action":"tap","target":"Crash the app"}%s]}"""
            .formatted(rest));

    assertFailed(run("crash", phone(platform)), " crashed");
  }

  @Test
  void leavingAndStoppingTheAppAreNoCrashButNothingIsGoneFromAStoppedApp() throws Exception {
    save(
        "stopped",
        """
    {"formatVersion":2,"start":{},"steps":[{"action":"key","text":"home"},
     {"action":"expect","target":"Sign in","state":"gone"},
     {"action":"terminateApp","text":"dev.devicedrive.shop"},
     {"action":"expect","target":"Sign in","state":"gone"}]}""");

    assertFailed(run("stopped", phone("Android")), "The app is closed");
    assertThat(actions()).last().asString().startsWith("terminateApp");
  }

  @Test
  void theScreenThatAStepMustLeadToIsAsserted() throws Exception {
    save(
        "then",
        """
        {"formatVersion":1,"start":{},"steps":[
         {"action":"tap","target":"Browse as guest","then":"Products"},
         {"action":"tap","target":"Cart","then":"Order 12 confirmed"}]}""");

    Finished run = run("then", phone("Android"));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stdout() + run.stderr()).containsPattern("confirmed.* to name the screen");
    assertThat(actions()).endsWith("tap Cart");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void everyExportedActionWorks(String platform) throws Exception {
    // An iPhone cannot erase an app.
    String stop = platform.equals("iOS") ? "terminateApp" : "clearApp";
    save("tour-" + stop, resource("tour.json").replace("terminateApp", stop));

    assertPassed(run("tour-" + stop, phone(platform)));

    assertThat(actions())
        .contains("tap Add Hammock", "tap Sign out")
        .anyMatch(action -> action.startsWith(stop.equals("clearApp") ? "erase" : stop))
        .anyMatch(action -> action.startsWith("longPress"))
        .anyMatch(action -> action.startsWith("pinch"))
        .anyMatch(action -> action.startsWith("swipe"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void aNoteSurvivesKeyboardAlertsBackAndRestartsUntilAReset(String platform) throws Exception {
    save("notes", resource("notes.json"));
    save(
        "kept",
        """
        {"formatVersion":2,"start":{"app":"dev.devicedrive.shop",
         "capabilities":{"settings[waitForIdleTimeout]":0,"settings[animationCoolOffTimeout]":0},"url":"trailshop://notes"},"steps":[
         {"action":"expect","target":"Saved: C:\\\\n"},
         {"action":"type","target":"Days to keep","text":"many"}]}""");
    save(
        "reset",
        """
        {"formatVersion":2,"start":{"reset":true,
         "capabilities":{"settings[waitForIdleTimeout]":0,"settings[animationCoolOffTimeout]":0},"url":"trailshop://notes"},
         "steps":[{"action":"expect","target":"No saved note"}]}""");

    assertPassed(run("notes", phone(platform)));
    Finished next = run("kept", phone(platform));

    assertFailed(next, "The field did not take the text");
    assertThat(actions())
        .startsWith("installApp")
        .containsOnlyOnce("installApp", "tap Save note", "tap Cancel", "tap Allow")
        .doesNotContain("erase", "tap Delete All", "tap keyboard", "swipe keyboard", "tap Volume");
    assertThat(log().path("events").valueStream())
        .filteredOn(event -> event.path("target").asString("").equals("Volume"))
        .map(event -> event.path("text").asString())
        .containsExactly("80", "20");
    assertPassed(run("reset", phone(platform)));
    assertThat(log().path("openSessions")).isEmpty();
  }

  @Test
  void androidFindsAToastOpensAnyLinkAndKeepsADialogWithItsKeyboard() throws Exception {
    save(
        "android",
        """
        {"formatVersion":2,"start":{
         "capabilities":{"settings[waitForIdleTimeout]":0,"settings[animationCoolOffTimeout]":0},"url":"trailshop://notes"},"steps":[
         {"action":"type","target":"Note","text":"milk"},
         {"action":"hideKeyboard"},
         {"action":"tap","target":"Save note"},
         {"action":"expect","role":"toast","text":"saved"},
         {"action":"openUrl","text":"tel:1;2 $(3)"},
         {"action":"expect","target":"1%3B2%20%24%283%29"},
         {"action":"openUrl","text":"trailshop://notes"},
         {"action":"tap","target":"Rename"},
         {"action":"tap","target":"New name"},
         {"action":"hideKeyboard"}]}""");

    assertFailed(run("android", phone("Android")), "The keyboard is still up");

    assertThat(actions()).containsOnlyOnce("back").endsWith("tap New name");
  }

  @Test
  void aHubWithoutInstallAppIsLeftToInstallTheBuild() throws Exception {
    save(
        "cloud",
        """
        {"formatVersion":2,"start":{"app":"https://ci.example/shop.apk"},"steps":[{"action":"back"}]}""");
    try (MockHub hub =
        new MockHub().on("POST /execute/sync", MockHub.error(405, "unknown method"))) {
      String url = hub.environment().get("DEVICE_DRIVE_WEBDRIVER_URL");

      assertPassed(
          run("cloud", Map.of("DEVICE_DRIVE_WEBDRIVER_URL", url, "TEST_PLATFORM", "Android")));

      assertThat(hub.commands("DELETE")).hasSameSizeAs(hub.commands("POST /session")).hasSize(2);
    }
  }

  @Test
  void iosBackFailsWhereTheScreenStays() throws Exception {
    save(
        "stays",
        """
        {"formatVersion":2,"start":{"url":"trailshop://products"},"steps":[{"action":"back"}]}""");

    assertFailed(run("stays", phone("iOS")), "The screen stayed after a swipe");
  }

  @Test
  void onAnIosPageARefusedSettingIsPassedOverAndATouchIsNotSent() throws Exception {
    save(
        "page",
        """
        {"formatVersion":2,"start":{"browserName":"safari","capabilities":{"settings[snapshotMaxDepth]":30}},
         "steps":[{"action":"alert","text":"OK"},{"action":"swipe","direction":"up"}]}""");
    List<String> requests = new CopyOnWriteArrayList<>();
    try (MockWebServer hub = new MockWebServer()) {
      hub.setDispatcher(
          new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
              String body = request.getBody() == null ? "" : request.getBody().utf8();
              requests.add(request.getTarget() + " " + body);
              return safariAnswer(request.getTarget(), body);
            }
          });
      hub.start(InetAddress.getLoopbackAddress(), 0);
      String url = "http://127.0.0.1:" + hub.getPort();

      Finished run = run("page", Map.of("DEVICE_DRIVE_WEBDRIVER_URL", url, "TEST_PLATFORM", "iOS"));

      assertFailed(run, "a touch on a page would miss");
    }
    assertThat(requests.get(0)).contains("appium:noReset").doesNotContain("chromeOptions");
    assertThat(String.join("\n", requests.subList(1, requests.size())))
        .contains("respectSystemAlerts")
        .containsPattern("buttonLabel\": ?\"OK")
        .doesNotContain("snapshotMaxDepth", "animationCoolOffTimeout", "/actions", "/alert/accept");
  }

  /** A hub that takes no settings, with a page that has a dialog open. */
  private static MockResponse safariAnswer(String path, String body) {
    boolean refused = path.endsWith("/settings");
    String value =
        Map.of(
                "/settings ", "{'error':'invalid argument','message':'No settings here'}",
                "/session ", "{'sessionId':'1','capabilities':{'platformName':'iOS'}}",
                "getButtons", "['OK','Cancel']",
                "visualViewport", "800",
                "innerWidth", "[400,800]")
            .entrySet()
            .stream()
            .filter(answer -> (path + " " + body).contains(answer.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("'Sure?'");
    return new MockResponse.Builder()
        .code(refused ? 400 : 200)
        .setHeader("Content-Type", "application/json")
        .body("{\"value\":" + value.replace('\'', '"') + "}")
        .build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void everyTextCaseHoldsInAnApp(String platform) throws Exception {
    saveTextCases("texts", Map.of(), TextCasePhone.LINK);
    try (TextCasePhone phone = new TextCasePhone(platform)) {
      Map<String, String> environment = new HashMap<>(phone.environment());
      environment.put("TEST_PLATFORM", platform);

      assertPassed(run("texts", environment));
    }
  }

  @Test
  @Tag("backends")
  void everyTextCaseHoldsInRealChrome() throws Exception {
    try (StaticSite site = TextCase.site()) {
      saveTextCases("page-texts", Map.of("udid", "chrome-phone"), site.url("/"));

      assertPassed(runInChrome("page-texts"));
    }
  }

  @Test
  @Tag("backends")
  void nearPicksNoControlWhereOnlyLayoutTellsTheRows() throws Exception {
    String page =
        Stream.of("Ann", "Bob", "Cy")
            .map("<button>Delete</button><p style='margin:4px 0 90px'>%s</p>"::formatted)
            .collect(Collectors.joining());
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page))) {
      save(
          "flat",
          """
          {"formatVersion":2,"start":{"udid":"chrome-phone","url":"%s"},
           "steps":[{"action":"tap","target":"Delete","near":"Ann"}]}"""
              .formatted(site.url("/")));

      assertFailed(runInChrome("flat"), "3 elements match");
    }
  }

  @Test
  @Tag("backends")
  void everyKindOfExpectHoldsInRealChrome() throws Exception {
    Path pages = Path.of("src/test/resources/pages");
    try (StaticSite site = StaticSite.ofFolder(pages)) {
      // The last step must fail: the box is neither checked nor unchecked.
      String steps =
          Files.readString(pages.resolve("expect-kinds.json"))
              .strip()
              .replaceFirst(
                  "]$",
                  ",{\"action\":\"expect\",\"target\":\"All\",\"state\":\"unchecked\",\"timeoutMs\":0}]");
      save(
          "kinds",
          """
          {"formatVersion":2,"start":{"udid":"chrome-phone","url":"%s"},"steps":%s}"""
              .formatted(site.url("/expect-kinds.html?next=/orders"), steps));
      assertFailed(runInChrome("kinds"), "to be unchecked");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Android", "iOS"})
  void whatAFieldHoldsSatisfiesOnlyAnExpectThatNamesIt(String platform) throws Exception {
    save(
        "typed",
        """
        {"formatVersion":2,"start":{"reset":true,
         "capabilities":{"settings[waitForIdleTimeout]":0,"settings[animationCoolOffTimeout]":0},"url":"trailshop://notes"},"steps":[
         {"action":"expect","target":"Note","role":"textfield","state":"empty"},
         {"action":"expect","target":"Note","role":"textfield","text":"Note","state":"gone"},
         {"action":"type","target":"Note","text":"oat milk"},
         {"action":"expect","role":"textfield","text":"^oat","match":"pattern","count":1},
         {"action":"expect","text":"oat milk","timeoutMs":0}]}""");
    Finished run = run("typed", phone(platform));
    assertThat(run.stdout() + run.stderr()).containsPattern("Expected .*oat milk.* to be visible");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  private void saveTextCases(String name, Map<String, String> start, String urlPrefix) {
    save(
        name,
        Json.compact(
            Map.of("formatVersion", 2, "start", start, "steps", TextCase.allSteps(urlPrefix))));
  }

  @Test
  void aSavedSwitchIsTappedOnlyIfNeededAndAnIdWithOtherWordsNever() throws Exception {
    save(
        "intent",
        """
        {"formatVersion":2,"start":{"url":"trailshop://settings"},"steps":[
         {"action":"tap","target":"Newsletter","state":"unchecked"},
         {"action":"tap","target":"Notifications","state":"unchecked"},
         {"action":"tap","target":"sign_out","label":"Sign out"},
         {"action":"tap","target":"guest","label":"Browse"}]}""");

    assertFailed(run("intent", phone("Android")), "to say Browse");
    assertThat(actions())
        .filteredOn(action -> action.startsWith("tap"))
        .containsExactly("tap Notifications", "tap Sign out");
  }

  @Test
  @Tag("backends")
  void aRecordedRowKeepsItsBoxsStateAndARewordedButtonIsNotTappedInRealChrome() throws Exception {
    String page =
        """
        <title>Terms</title><ul>
        <li onclick='a.click()'><input type=checkbox id=a onclick='event.stopPropagation()' %s><span>Alerts</span>
        <li onclick='b.click()'><input type=checkbox id=b onclick='event.stopPropagation()' checked><span>News</span>
        </ul><button id=accept onclick='said.innerText=`Kept ${a.checked} ${b.checked}`'>%s</button><p id=said>""";
    Map<String, String> pages =
        Map.of(
            "/on", page.formatted("checked", "Accept"),
            "/off", page.formatted("", "Accept"),
            "/none", page.formatted("", "Accept <b>none</b>"));
    try (StaticSite site = StaticSite.ofPages(pages)) {
      record(
          product().env("DEVICE_DRIVE_PROVIDERS", "chrome").start(),
          "on",
          TodoMvcFlow.onChrome(site.url("/on")),
          """
          {'steps':[{'action':'tap','target':'Alerts'},{'action':'tap','target':'Accept'},
           {'action':'expect','text':'Kept false true'}]}""");
      String recorded = Files.readString(product().workspace().resolve(".kobiton/tests/on.json"));
      save("off", recorded.replace("/on", "/off"));
      save("none", recorded.replace("/on", "/none"));

      assertPassed(runInChrome("on"));
      assertPassed(runInChrome("off"));
      assertFailed(runInChrome("none"), "to say Accept");
    }
  }

  @Test
  @Tag("backends")
  void typingFailsInRealChromeUnlessTheFieldOrThePageShowsIt() throws Exception {
    String page =
        """
        <title>Fields</title><p id=tags></p>
        <input aria-label=Tag oninput='tags.append(value); value = ``'>
        <input aria-label=Once oninput='remove()'>
        <input aria-label=Code oninput='alert(`Wrong`)'>
        <input aria-label=Count value=25 oninput='value = value.replace(/[^0-9]/g, ``)'>""";
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page))) {
      record(
          product().env("DEVICE_DRIVE_PROVIDERS", "chrome").start(),
          "taken",
          TodoMvcFlow.onChrome(site.url("/")),
          """
          {'steps':[{'action':'type','target':'Count','text':'777777'},
           {'action':'type','target':'Tag','text':'red'},{'action':'type','target':'Once','text':'1'},
           {'action':'type','target':'Code','text':'1'},{'action':'alert','text':'accept'}]}""");
      String recorded =
          Files.readString(product().workspace().resolve(".kobiton/tests/taken.json"));
      save("refused", recorded.replace("777777", "ab"));

      assertPassed(runInChrome("taken"));
      assertFailed(runInChrome("refused"), "The field did not take the text");
    }
  }

  @Test
  void aTouchReachesItsTargetOrIsNotSent() throws Exception {
    save(
        "covered",
        """
        {"formatVersion":2,"start":{},"steps":[
         {"action":"tap","target":"Wi-Fi"},{"action":"tap","target":"Milk"},
         {"action":"swipe","target":"Bread","direction":"left"},{"action":"tap","target":"Eggs"},
         {"action":"openUrl","text":"app://sheet"},{"action":"tap","target":"Bread"}]}""");
    try (CoveredRowsPhone phone = new CoveredRowsPhone()) {
      Map<String, String> environment = new HashMap<>(phone.environment());
      environment.put("TEST_PLATFORM", "Android");

      assertFailed(run("covered", environment), "to be uncovered");

      assertThat(phone.touches).containsExactly("Wi-Fi · On", "Milk", "Bread", "list", "Eggs");
    }
  }

  @Test
  void aTargetThatTheSourceHasElsewhereIsNotTouched() throws Exception {
    save(
        "sliding",
        "{\"formatVersion\":2,\"start\":{},\"steps\":[{\"action\":\"tap\",\"target\":\"Milk\"}]}");
    try (CoveredRowsPhone phone = new CoveredRowsPhone()) {
      phone.sliding = true;
      Map<String, String> environment = new HashMap<>(phone.environment());
      environment.put("TEST_PLATFORM", "Android");

      assertFailed(run("sliding", environment), "to be uncovered");

      assertThat(phone.touches).isEmpty();
    }
  }

  @Test
  @Tag("backends")
  void aGestureReachesItsTargetOrIsNotSentInRealChrome() throws Exception {
    String page =
        """
        <meta name=viewport content='width=device-width'><style>div { height: 60px }</style>
        <body style='margin:0' onpointerdown='log.append(` ${event.target.id}`)'>
        <div id=milk>Milk</div>
        <div id=bread>Bread<input id=amount type=range style='float:right;width:20%;height:100%'></div>
        <div id=eggs>Eggs</div><h2>Wi-Fi</h2><button id=row>Wi-Fi · On</button><p id=log>Touched</p>
        <i id=floating style='position:fixed;top:0;left:40%;width:20%;height:60px'></i>
        <i id=sheet style='position:fixed;top:120px;left:0;width:100%;height:60px'></i>""";
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page))) {
      save(
          "gestures",
          """
          {"formatVersion":2,"start":{"udid":"chrome-phone","url":"%s"},"steps":[
           {"action":"tap","target":"Wi-Fi"},{"action":"longPress","target":"Milk","durationMs":100},
           {"action":"swipe","target":"Bread","direction":"left"},
           {"action":"expect","text":"Touched row milk bread"},{"action":"doubleTap","target":"Eggs"}]}"""
              .formatted(site.url("/")));

      assertFailed(runInChrome("gestures"), "to be uncovered");
    }
  }

  @Test
  void itNeverPicksOneOfSeveral() throws Exception {
    save(
        "several",
        """
        {"formatVersion":1,"start":{"url":"trailshop://products"},
         "steps":[{"action":"tap","target":"Add"}]}""");

    Finished run = run("several", phone("Android"));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stdout() + run.stderr()).containsPattern("\\d+ elements match");
    assertThat(actions()).noneMatch(action -> action.startsWith("tap"));
  }

  @Test
  void theLoginAndSecretCapabilitiesComeFromTheEnvironment() throws Exception {
    save(
        "login",
        """
        {"formatVersion":1,"steps":[{"action":"back"}],"start":{"platformName":"Android",
         "capabilities":{"noReset":true,"my:options":{"token":"t-${DEVICE_DRIVE_SECRET_PASSWORD}"}}}}""");
    try (MockWebServer hub = new MockWebServer()) {
      hub.enqueue(
          new MockResponse.Builder()
              .code(500)
              .body("{\"value\":{\"error\":\"session not created\",\"message\":\"No phone\"}}")
              .build());
      hub.start();
      String url = "http://ada:k%40y+1@127.0.0.1:" + hub.getPort() + "/wd/hub";

      Finished run = run("login", Map.of("DEVICE_DRIVE_WEBDRIVER_URL", url));

      assertThat(run.stdout() + run.stderr()).contains("No phone").doesNotContain("y+1");
      var request = hub.takeRequest();
      assertThat(request.getHeaders().get("Authorization")).isEqualTo("Basic YWRhOmtAeSsx");
      assertThat(request.getBody().utf8()).contains("appium:noReset", "t-" + PASSWORD);
    }
  }

  @Test
  @Tag("backends")
  void aRecordedWebFlowPassesInRealChrome() throws Exception {
    try (StaticSite site = StaticSite.ofFolder(Backends.todoMvc())) {
      record(
          product().env("DEVICE_DRIVE_PROVIDERS", "chrome").start(),
          "todos",
          TodoMvcFlow.onChrome(site.url(TodoMvcFlow.VANILLA)),
          "{'steps':[%s,{'action':'expect','text':'2 items left'},%s]}"
              .formatted(
                  String.join(",", TodoMvcFlow.STEPS),
                  "{'action':'expect','target':'Walk dog','state':'gone'}"));

      assertPassed(runInChrome("todos"));
    }
  }

  @Test
  @Tag("backends")
  void nothingIsGoneFromAPageThatWentBlank() throws Exception {
    String page = "<p>Milk</p><button onclick='document.body.firstChild.remove()'>Remove</button>";
    try (StaticSite site = StaticSite.ofPages(Map.of("/", page))) {
      save(
          "blank",
          """
          {"formatVersion":2,"start":{"udid":"chrome-phone","url":"%s"},"steps":[
           {"action":"tap","target":"Remove"},{"action":"expect","text":"Milk","state":"gone"},
           {"action":"tap","target":"Remove"},{"action":"expect","text":"Bread","state":"gone","timeoutMs":0}]}"""
              .formatted(site.url("/")));

      assertFailed(runInChrome("blank"), "Bread");
    }
  }

  @Test
  @Tag("backends")
  void formsAndAwkwardLabelsWorkInRealChrome() throws Exception {
    try (StaticSite site = StaticSite.ofPages(Map.of("/", resource("form.html")))) {
      save("form", resource("form.json").replace("SITE", site.url("/")));

      assertPassed(runInChrome("form"));
    }
  }

  @Test
  @Tag("backends")
  void pickedFieldsAndOptionValuesWorkInRealChrome() throws Exception {
    try (StaticSite site = StaticSite.ofPages(Map.of("/", resource("pickers.html")))) {
      save("pickers", resource("pickers.json").replace("SITE", site.url("/")));

      Finished run = runInChrome("pickers");

      // Only the last step, a time in the wrong form, can fail in these words.
      assertThat(run.stdout() + run.stderr()).contains("The time field takes no text of this form");
      assertThat(run.exitCode()).isEqualTo(1);
    }
  }

  @Test
  @Tag("backends")
  void recordedDialogsAreAnsweredInRealChrome() throws Exception {
    try (StaticSite site = StaticSite.ofPages(Map.of("/", resource("dialogs.html")))) {
      record(
          product().env("DEVICE_DRIVE_PROVIDERS", "chrome").start(),
          "dialogs",
          TodoMvcFlow.onChrome(site.url("/")),
          DIALOGS);

      assertPassed(runInChrome("dialogs"));
    }
  }

  @Test
  @Tag("backends")
  void aLateDialogIsAwaitedAndAWrongTextFails() throws Exception {
    try (StaticSite site = StaticSite.ofPages(Map.of("/", resource("dialogs.html")))) {
      save(
          "other",
          """
          {"formatVersion":1,"start":{"udid":"chrome-phone","url":"%s"},"steps":[
           {"action":"tap","target":"Wipe","then":"Wipe 12 files?"},
           {"action":"tap","target":"ok","near":"12 files"},
           {"action":"expect","text":"Confirmed true"},
           {"action":"tap","target":"Later"},
           {"action":"tap","target":"OK","screen":"Really?"},
           {"action":"expect","text":"Late true"},
           {"action":"tap","target":"Wipe"},
           {"action":"expect","text":"2 files","timeoutMs":0}],
           "screens":{"Really?":{"platform":"web","size":"576x1280",
            "controls":[{"role":"textfield","label":"Answer, if it asks for one"}]}}}"""
              .formatted(site.url("/")));

      Finished run = runInChrome("other");

      assertThat(run.stdout() + run.stderr())
          .containsPattern("Expected .*\"2 files.* to be visible");
      assertThat(run.exitCode()).isEqualTo(1);
    }
  }

  @Test
  void eachRowRunsWithSharedStepsAValueThatWasReadAndOptionalSteps() throws Exception {
    save(
        "shared/add",
        """
      {"formatVersion":2,"steps":[{"action":"tap","target":"Add","near":"${WHAT}"}]}""");
    save(
        "rows",
        """
      {"formatVersion":2,"start":{"app":{"android":"kobiton-store:v1"},"reset":true},
       "data":[{"kind":"Tent"},{"kind":"Backpack"}],"steps":[
       {"action":"type","target":"Email","text":"${unique}+$${kind}"},
       {"action":"read","target":"Email","as":"MAIL"},
       {"action":"expect","target":"Email","text":"^${MAIL}$","match":"pattern"},
       {"action":"expect","target":"Email","text":"+$${kind}","match":"contains"},
       {"action":"tap","target":"No thanks","optional":true},
       {"action":"alert","text":"accept","optional":true},
       {"action":"tap","target":"Browse as guest","optional":true},
       {"action":"read","pattern":"^((?:Summit|Trail) ${kind})$","as":"NAME"},
       {"action":"use","text":"shared/add","with":{"WHAT":"${NAME}"}}]}""");

    assertPassed(run("rows", phone("Android")));

    assertThat(actions())
        .filteredOn(action -> action.startsWith("tap Add"))
        .containsExactly("tap Add Summit Tent", "tap Add Trail Backpack");
    assertThat(log().path("openSessions")).isEmpty();
  }

  @Test
  void anEmptyVariableDoesNotWidenATarget() throws Exception {
    save(
        "empty",
        """
      {"formatVersion":2,"start":{},"data":[{"ROW":"Sign in"}],"steps":[{"action":"tap","target":"Browse as guest","near":"${ROW}"}]}""");
    Map<String, String> environment = phone("Android");
    environment.put("TEST_VAR_ROW", "");

    assertFailed(run("empty", environment), "is empty");
    assertThat(actions()).noneMatch(action -> action.startsWith("tap"));
  }

  @Test
  void anEmptyVariableAsATextHoldsOnlyOfAnEmptyTarget() throws Exception {
    save(
        "empty-value",
        """
      {"formatVersion":2,"start":{"app":"kobiton-store:v1","reset":true},"data":[{"V":""}],"steps":[
       {"action":"expect","target":"Email","text":"${V}"},
       {"action":"expect","target":"Browse as guest","text":"${V}","timeoutMs":0}]}""");

    Finished run = run("empty-value", phone("Android"));

    assertFailed(run, "to be empty");
    assertThat(run.stdout() + run.stderr()).containsPattern("Browse as guest.* to be empty");
  }

  @Test
  @Tag("backends")
  void anOrderNumberIsReadFromAPageAndAnOptionalUseIsSkipped() throws Exception {
    try (StaticSite site =
        StaticSite.ofPages(Map.of("/", resource("../replay/order-number.html")))) {
      save(
          "shared/cookies",
          """
        {"formatVersion":2,"steps":[{"action":"tap","target":"Accept"},{"action":"tap","target":"Never there"}]}""");
      save(
          "order",
          """
        {"formatVersion":2,"start":{"udid":"chrome-phone"},"data":[{"BASE":"%s"}],"steps":[
         {"action":"openUrl","text":"${BASE}"},
         {"action":"use","text":"shared/cookies","optional":true},
         {"action":"tap","target":"Buy","optional":true},
         {"action":"read","role":"link","pattern":"Order (\\\\d+)","as":"N"},
         {"action":"tap","target":"Order ${N}"},
         {"action":"expect","text":"Shipped","url":"${BASE}"}]}"""
              .formatted(site.url("/")));

      assertPassed(runInChrome("order"));
    }
  }

  private Finished runInChrome(String test) throws Exception {
    try (Chromedriver driver = new Chromedriver()) {
      String flags = String.join(" ", Backends.chromiumFlags());
      return run(
          test, Map.of("DEVICE_DRIVE_WEBDRIVER_URL", driver.url(), "TEST_CHROME_FLAGS", flags));
    }
  }

  private Launch product() {
    return ServerProcess.in(scratch).env("DEVICE_DRIVE_SECRET_PASSWORD", PASSWORD);
  }

  private void recordAPurchase() {
    record(
        product().startInProcess(),
        "shop/buy",
        "{'udid':'sandbox-android','intent':'Buy a tent'}",
        BUY);
  }

  private static void record(ServerClient server, String name, Object start, String steps) {
    try (server) {
      String id = server.call("startSession", start).ok().field("sessionId");
      server.call("act", steps).ok();
      server.call("control", "{'status':'done','reason':'Recorded'}").ok();
      server.call("saveTestCase", Map.of("sessionId", id, "name", name, "cloud", false)).ok();
    }
  }

  private void save(String name, String json) {
    Fixtures.write(product().workspace().resolve(".kobiton/tests/" + name + ".json"), json);
  }

  private Finished run(String test, Map<String, String> environment) throws Exception {
    Finished export = product().runInProcess("export", test, "--format", format());
    assertPassed(export);
    assertThat(export.stdout()).doesNotContain(PASSWORD);
    Map<String, String> whole = new HashMap<>(environment);
    whole.put("HOME", product().home().toString());
    whole.put("DEVICE_DRIVE_SECRET_PASSWORD", PASSWORD);
    return execute(export.stdout(), Files.createTempDirectory(scratch, "code"), whole);
  }

  private Map<String, String> phone(String platform) {
    return new HashMap<>(
        Map.of(
            "DEVICE_DRIVE_WEBDRIVER_URL",
            sandbox.baseUrl() + "/wd/hub",
            "TEST_PLATFORM",
            platform,
            "TEST_UDID",
            platform.equals("iOS") ? "sandbox-ios" : "sandbox-android"));
  }

  private static void assertPassed(Finished run) {
    assertThat(run.exitCode()).as("%s", run.stdout() + run.stderr()).isZero();
  }

  private static void assertFailed(Finished run, String message) {
    assertThat(run.stdout() + run.stderr()).contains(message);
    assertThat(run.exitCode()).isEqualTo(1);
  }

  private List<String> actions() throws IOException {
    return log()
        .path("events")
        .valueStream()
        .filter(event -> event.path("type").asString().equals("Action"))
        .map(
            event ->
                String.join(
                        " ",
                        event.path("kind").asString(),
                        event.path("target").asString(),
                        event.path("row").asString())
                    .strip())
        .toList();
  }

  private JsonNode log() throws IOException {
    try (InputStream in = URI.create(sandbox.baseUrl() + "/sandbox/log").toURL().openStream()) {
      return Json.MAPPER.readTree(in);
    }
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(ExportContract.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

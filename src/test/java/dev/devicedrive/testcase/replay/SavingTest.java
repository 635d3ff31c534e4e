package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.Shopping.DONE;
import static dev.devicedrive.testcase.replay.Shopping.GUEST;
import static dev.devicedrive.testcase.replay.Shopping.act;
import static dev.devicedrive.testcase.replay.Shopping.ref;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event.Fault;
import dev.devicedrive.sandbox.log.Event.Moment;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.FakeTime;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** saveTestCase over stdio, with the sandbox as Kobiton. */
class SavingTest {
  private static final String ANDROID = "{'udid':'sandbox-android','app':'kobiton-store:v1'}";
  private static final String REMEMBER = "{'action':'tap','target':'Remember me'}";
  private static Path folder;
  private static Sandbox sandbox;
  private static final FakeTime TIME = new FakeTime();
  private static InProcessServer server;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    folder = scratch;
    Map<String, String> twoPhones =
        Map.of("DEVICE_DRIVE_SANDBOX_DEVICES", "2", "DEVICE_DRIVE_SANDBOX_SCREENSHOT_PX", "1280");
    sandbox = Sandbox.start(DefaultSandbox.options(twoPhones), TIME);
    server = InProcessServer.in(scratch).against(sandbox).startInProcess(TIME);
  }

  @AfterAll
  static void stop() {
    server.close();
    sandbox.close();
  }

  @Test
  void anOpenSessionIsSavedLocallyAndInTheCloudOnceItHasEnded() throws IOException {
    String id = server.call("startSession", ANDROID).field("sessionId");
    assertThat(save(id, "open").field("message")).contains("no step");
    act(server, REMEMBER);

    ToolResult early = save(id, "open").ok();
    server.call("control", DONE).ok();
    ToolResult late = save(id, "open").ok();

    assertThat(early.json().at("/cloud/saved").asBoolean()).isFalse();
    assertThat(early.json().at("/cloud/message").asString()).contains("control done");
    assertThat(late.json().at("/cloud/testCaseId").asString()).hasSize(36);
    assertThat(late.json().path("cloud").has("warning")).isFalse();

    Path file = Path.of(late.field("path"));
    Files.writeString(file, "my edits");
    assertThat(save(id, "open").field("next")).contains("overwrite");
    assertThat(file).hasContent("my edits");
    ToolResult replaced =
        server.call(
            "saveTestCase",
            "{'sessionId':'%s','name':'open','overwrite':true,'cloud':false}".formatted(id));
    assertThat(replaced.ok().json().has("cloud")).isFalse();
    assertThat(file).content().contains("Remember me");
  }

  @Test
  void aTerminatedSessionIsSavedOnlyLocally() {
    String id =
        server.call("startSession", ANDROID.replace("android", "android-2")).field("sessionId");
    act(server, REMEMBER);
    server.call("terminateSession", "{'sessionId':'%s'}".formatted(id)).ok();

    ToolResult saved = save(id, "terminated").ok();

    assertThat(saved.json().at("/cloud/message").asString()).contains("was terminated");
    assertThat(steps(saved)).hasSize(1);
  }

  @Test
  void aCloudFailureKeepsTheFileAndAnUnrecordedStepIsNamed() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    act(server, REMEMBER, "{'action':'openUrl','text':'trailshop://cart'}");
    server.call("control", DONE).ok();
    ToolResult whole = save(id, "link").ok();

    ToolResult lost;
    try (InProcessServer refused =
        InProcessServer.in(folder)
            .against(sandbox)
            .env("KOBITON_API_KEY", "wrong")
            .startInProcess(TIME)) {
      lost = refused.call("saveTestCase", "{'sessionId':'%s','name':'again'}".formatted(id)).ok();
    }

    assertThat(whole.json().at("/cloud/warning").asString()).contains("did not record step 2");
    assertThat(lost.json().at("/cloud/error").asString()).as(lost.text()).isEqualTo("AUTH_FAILED");
    assertThat(steps(lost)).hasSize(2);
  }

  @Test
  void aStepOfUnknownOutcomeIsKeptOnlyIfTheScreenChanged() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    sandbox.failNext(Fault.GATEWAY, Moment.BEFORE, "/click");
    assertThat(server.call("act", "{'steps':" + REMEMBER + "}").error())
        .isEqualTo("OUTCOME_UNKNOWN");
    sandbox.failNext(Fault.GATEWAY, Moment.AFTER, "/click");
    assertThat(server.call("act", "{'steps':" + GUEST + "}").error()).isEqualTo("OUTCOME_UNKNOWN");
    server.call("control", DONE).ok();

    ToolResult saved = save(id, "doubt").ok();

    assertThat(steps(saved)).singleElement().asString().contains("Browse as guest");
    assertThat(saved.json().path("warnings").toString())
        .contains("iteration 2 is left out", "Step 1 had an unknown outcome");
  }

  @Test
  void aSelectThatOnlyOpenedItsOptionsIsSavedAsATapAndReplays() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    act(server, GUEST, "{'action':'tap','target':'Settings'}");
    ToolResult missed =
        server.call("act", "{'steps':{'action':'select','target':'Currency','text':'Euros'}}");
    act(server, "{'action':'tap','target':'Euro'}");
    server.call("control", DONE).ok();

    ToolResult saved = save(id, "menu").ok();

    assertThat(missed.field("tapped")).isEqualTo("true");
    assertThat(steps(saved).get(2)).startsWith("{\"action\": \"tap\", \"target\": \"Currency\"");
    ToolResult run = server.call("runTestCase", "{'name':'menu'}");
    assertThat(run.json().at("/results/0/status").asString()).as(run.text()).isEqualTo("passed");
  }

  @Test
  void aFailedStepIsLeftOutWithAWarningOnlyIfItChangedTheScreen() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    act(server, GUEST);
    String absent = "{'steps':{'action':'%s','target':'Canoe'%s}}";
    assertThat(server.call("act", absent.formatted("tap", "")).error()).isEqualTo("NOT_FOUND");
    assertThat(server.call("act", absent.formatted("scrollTo", ",'direction':'down'")).error())
        .isEqualTo("NOT_FOUND");
    server.call("control", DONE).ok();

    ToolResult saved = save(id, "scrolled").ok();

    assertThat(steps(saved)).hasSize(1);
    assertThat(saved.json().path("warnings").toString())
        .contains("scrollTo of iteration 4 is left out")
        .doesNotContain("iteration 3");
  }

  @Test
  void aPointIsKeptAndReplaysOnlyOnAScreenOfItsSize() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    act(server, "{'action':'tap','x':288,'y':1200}");
    server.call("control", DONE).ok();

    assertThat(save(id, "point").ok().text()).contains("Step 1 names a point");

    ToolResult run =
        server.call("runTestCase", "{'name':'point','udids':['sandbox-android','sandbox-ios']}");
    assertThat(run.json().at("/results/1/status").asString()).isEqualTo("passed");
    assertThat(run.json().at("/results/0/message").asString()).contains("a 576x1280 screen");
    assertThat(Shopping.taps(sandbox, run.json().at("/results/0/sessionId").asString())).isEmpty();
  }

  @Test
  void credentialsAndEachPasswordGetANameAndAGoneRefItsWords() {
    ToolResult first =
        server.call(
            "startSession",
            ANDROID.replace("}", ",'capabilities':{'appium:unlockKey':'marker-unlock'}}"));
    String guest = ref(first, "button \"Browse as guest\"");
    act(
        server,
        "{'action':'type','target':'Password','text':'marker-first'}",
        "{'action':'type','target':'Password','text':'marker-second'}",
        Shopping.tap(guest),
        "{'action':'expect','ref':'%s','state':'gone'}".formatted(guest));
    server.call("control", DONE).ok();

    ToolResult saved = save(first.field("sessionId"), "secrets").ok();

    assertThat(saved.json().path("secrets").valueStream().map(name -> name.asString()))
        .containsExactly(
            "DEVICE_DRIVE_SECRET_PASSWORD",
            "DEVICE_DRIVE_SECRET_SECRETS_PASSWORD",
            "DEVICE_DRIVE_SECRET_UNLOCK_KEY");
    assertThat(Path.of(saved.field("path")))
        .content()
        .contains("${DEVICE_DRIVE_SECRET_UNLOCK_KEY}")
        .doesNotContain("marker-", "•••");
    assertThat(steps(saved).get(3))
        .isEqualTo(
            "{\"action\": \"expect\", \"target\": \"Browse as guest\", \"state\": \"gone\"}");
  }

  @Test
  void aRouteIsSavedAsItsHops() {
    String id = server.call("startSession", ANDROID).field("sessionId");
    act(
        server,
        GUEST,
        "{'action':'tap','target':'Settings'}",
        "{'action':'back'}",
        "{'action':'goTo','text':'Settings'}");
    server.call("control", DONE).ok();

    assertThat(steps(save(id, "route").ok()).get(3))
        .isEqualTo(
            "{\"action\": \"tap\", \"target\": \"Settings\", \"screen\": \"Products\", \"then\": \"Settings\"}");
  }

  private static ToolResult save(String id, String name) {
    return server.call("saveTestCase", "{'sessionId':'%s','name':'%s'}".formatted(id, name));
  }

  private static List<String> steps(ToolResult saved) {
    try {
      return Files.readAllLines(Path.of(saved.field("path"))).stream()
          .filter(line -> line.contains("\"action\""))
          .map(String::strip)
          .toList();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}

package dev.devicedrive.testcase.replay;

import static dev.devicedrive.testcase.replay.Shopping.GUEST;
import static dev.devicedrive.testcase.replay.Shopping.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Json;
import dev.devicedrive.sandbox.Sandbox;
import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.sandbox.log.Event.Fault;
import dev.devicedrive.sandbox.log.Event.Moment;
import dev.devicedrive.testing.DefaultSandbox;
import dev.devicedrive.testing.ServerClient;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One recording, replayed by another server on each build, and judged by the sandbox's log. */
@Order(1)
class ReplayTest {
  private static final String BOTH = "'udids':['sandbox-android','sandbox-ios']";
  private static Sandbox sandbox;
  private static ServerClient server;
  private static ToolResult saved;
  private static String recorded;

  @BeforeAll
  static void record(@TempDir Path scratch) throws IOException {
    // In real time: on one fake clock, each of two phones would use up the other's waits.
    sandbox = DefaultSandbox.start();
    try (ServerClient recorder = ServerProcess.in(scratch).against(sandbox).startInRealTime()) {
      String id =
          Shopping.recordPurchase(recorder, "{'udid':'sandbox-android','app':'kobiton-store:v1'}");
      saved = recorder.call("saveTestCase", "{'sessionId':'%s','name':'shop/buy'}".formatted(id));
    }
    recorded = Files.readString(Path.of(saved.ok().field("path")));
    server =
        ServerProcess.in(scratch)
            .against(sandbox)
            .env("DEVICE_DRIVE_SECRET_PASSWORD", PASSWORD)
            .env("MAX_ITERS", "2")
            .startInRealTime();
  }

  @AfterEach
  void noSessionIsLeftAndTheRecordingIsAsItWas() {
    assertThat(sandbox.openSessions()).isEmpty();
    assertThat(file("shop/buy")).hasContent(recorded);
    assertThat(server.stdout()).doesNotContain(PASSWORD);
  }

  @AfterAll
  static void stop() {
    server.close();
    sandbox.close();
  }

  @Test
  void theFileHasOneLineForEachStepThatSucceededAndNoRefOrPassword() {
    assertThat(recorded.lines().filter(line -> line.contains("\"action\"")).map(String::strip))
        .map(line -> line.replace('"', '\''))
        .containsExactly(
            "{'action': 'type', 'target': 'Email', 'text': 'ada@example.com', 'screen': 'Sign in'},",
            "{'action': 'type', 'target': 'Password', 'secret': 'PASSWORD', 'screen': 'Sign in'},",
            "{'action': 'tap', 'target': 'Sign in', 'screen': 'Sign in', 'then': 'Products'},",
            "{'action': 'tap', 'target': 'Add', 'near': 'Trail Backpack', 'screen': 'Products'},",
            "{'action': 'tap', 'target': 'Cart', 'screen': 'Products', 'then': 'Cart'},",
            "{'action': 'tap', 'target': 'Checkout', 'screen': 'Cart', 'then': 'Order confirmed'}");
    assertThat(recorded).doesNotContain(PASSWORD, "Summit Tent");
    assertThat(saved.json().path("secrets")).hasToString("[\"DEVICE_DRIVE_SECRET_PASSWORD\"]");
    assertThat(saved.json().at("/cloud/saved").asBoolean()).isTrue();
  }

  @Test
  void itPassesOnTheFirstBuildOnAndroidAndIosAndIsRecorded() throws IOException {
    int call = server.send("runTestCase", "{'name':'shop/buy'," + BOTH + "}");
    ToolResult run = server.await(call).ok();

    assertThat(statuses(run)).containsExactly("passed", "passed");
    for (JsonNode result : run.json().path("results")) {
      assertThat(taps(result)).containsExactly("Sign in", "Add Trail Backpack", "Cart", "Checkout");
      assertThat(result.path("simulated").asBoolean()).isTrue();
    }
    assertThat(server.progress(call).toString()).contains("shop/buy on sandbox-");
    Path report = Path.of(run.field("report"));
    assertThat(report).isNotEmptyFile();
    JsonNode stored = Json.MAPPER.readTree(Files.readString(report.resolveSibling("run.json")));
    assertThat(stored.path("formatVersion").asInt()).isEqualTo(1);
    assertThat(stored.at("/results/1/device/platformName").asString()).isEqualToIgnoringCase("iOS");
    assertThat(stored.at("/results/1/appVersion").asString()).isEqualTo("v1");
    assertThat(stored.at("/results/1/done").asInt()).isEqualTo(6);
  }

  @Test
  void itIsHealedOnTheSecondBuildAndSaysWhatChanged() {
    ToolResult run = run("{'name':'shop/buy','app':'kobiton-store:v2'," + BOTH + "}");

    assertThat(statuses(run)).containsExactly("healed", "healed");
    assertThat(taps(only(run)))
        .containsExactly("Sign in now", "Add Trail Backpack", "Cart", "Check out");
    assertThat(only(run).path("repairs").valueStream().map(JsonNode::asString))
        .satisfiesExactly(
            id ->
                assertThat(id)
                    .isEqualTo("Step 1, \"Email\": id \"email\" is now \"email_address\""),
            label -> assertThat(label).endsWith("label \"Sign in\" is now \"Sign in now\""),
            place -> assertThat(place).startsWith("Step 5, \"Cart\": moved from"),
            all -> assertThat(all).contains("\"Check out\"", "\"check_out_button\"", "moved"));
  }

  @Test
  void itFailsOnTheThirdBuildByItsLastScreenAlone() {
    ToolResult run = run("{'name':'shop/buy','app':'kobiton-store:v3'," + BOTH + "}");

    assertThat(statuses(run)).containsExactly("failed", "failed");
    assertThat(only(run).path("message").asString())
        .isEqualTo(
            "Step 6 (line 12): Expected the screen \"Order confirmed\", but it is \"Payment failed\".");
  }

  @Test
  void updateChangesOnlyWhatHealedAndThenTheTestPasses() throws IOException {
    String edited =
        recorded
            .replace("\"steps\": [", "\"steps\": [ // Ada's own café ☕")
            .replace("\"then\": \"Cart\"}", "\"then\": \"Cart\",   \"note\": \"mine\",}")
            .replace("\n", "\r\n");
    Files.writeString(file("edited"), edited);

    ToolResult run = run("{'name':'edited','app':'kobiton-store:v2','update':true}");

    assertThat(run.json().at("/updated/0").asString()).isEqualTo(file("edited").toString());
    String updated = Files.readString(file("edited"));
    assertThat(updated.substring(0, updated.indexOf("\"screens\"")))
        .isEqualTo(
            edited
                .substring(0, edited.indexOf("\"screens\""))
                .replace("\"target\": \"Sign in\"", "\"target\": \"Sign in now\"")
                .replace("\"target\": \"Checkout\"", "\"target\": \"Check out\""));
    assertThat(statuses(run("{'name':'edited','app':'kobiton-store:v2'}")))
        .containsExactly("passed");
  }

  @Test
  void aRepairThatLeadsElsewhereFailsAndIsNotWritten() throws IOException {
    String astray =
        recorded
            .replace("\"then\": \"Products\"", "\"then\": \"Welcome\"")
            .replace("\"screen\": \"Products\"", "\"screen\": \"Welcome\"");
    Files.writeString(file("astray"), astray);

    JsonNode result = only(run("{'name':'astray','app':'kobiton-store:v2','update':true}"));

    assertThat(result.path("status").asString()).isEqualTo("failed");
    assertThat(result.path("message").asString())
        .contains("\"Sign in now\" was taken for \"Sign in\", but led elsewhere");
    assertThat(file("astray")).hasContent(astray);
  }

  @Test
  void anotherControlInTheOldPlaceIsNotTapped() throws IOException {
    Files.writeString(
        file("opposite"),
        recorded
            .replace("\"target\": \"Sign in\"", "\"target\": \"Sign up\"")
            .replace("\"label\": \"Sign in\"", "\"label\": \"Sign up\""));

    JsonNode result = only(run("{'name':'opposite'}"));

    assertThat(result.path("status").asString()).isEqualTo("failed");
    assertThat(result.path("message").asString()).contains("Step 3", "Sign up", "Nearest");
    assertThat(taps(result)).isEmpty();
  }

  @Test
  void aTestWithoutARecordingScrollsToItsRowAndFollowsACheckboxIntoASwitch() {
    Shopping.write(
        server.workspace(),
        "unrecorded",
        "{'action':'tap','target':'Remember me','role':'checkbox'}",
        "{'action':'expect','target':'Remember me','role':'checkbox','state':'checked'}",
        GUEST,
        "{'action':'tap','target':'Add','near':'Hammock'}",
        "{'action':'expect','text':'Items in cart: 1'}");

    ToolResult run = run("{'name':'unrecorded'," + BOTH + "}");

    assertThat(statuses(run)).containsExactly("passed", "passed");
    assertThat(taps(only(run))).containsExactly("Remember me", "Browse as guest", "Add Hammock");
  }

  @Test
  void aStepWhoseAnswerIsLostIsNeverSentAgain() {
    Shopping.write(server.workspace(), "proved", GUEST.replace("}", ",'then':'Products'}"));
    Shopping.write(server.workspace(), "unproved", "{'action':'tap','target':'Remember me'}");

    sandbox.failNext(Fault.GATEWAY, Moment.AFTER, "/click");
    JsonNode proved = only(run("{'name':'proved'}"));
    sandbox.failNext(Fault.GATEWAY, Moment.AFTER, "/click");
    JsonNode unproved = only(run("{'name':'unproved'}"));

    assertThat(proved.path("status").asString()).isEqualTo("passed");
    assertThat(taps(proved)).containsExactly("Browse as guest");
    assertThat(unproved.path("status").asString()).isEqualTo("error");
    assertThat(unproved.path("error").asString()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(taps(unproved)).containsExactly("Remember me");
  }

  @Test
  void aMissingSecretOrAMistakeStopsASuiteBeforeAnySessionStarts() {
    int before = sandbox.log().of(Event.SessionCreated.class).size();
    Shopping.write(server.workspace(), "unset/a", GUEST);
    Shopping.write(server.workspace(), "unset/b", "{'action':'type','secret':'PIN'}");
    Shopping.write(server.workspace(), "wrong/a", GUEST);
    Shopping.write(server.workspace(), "wrong/b", GUEST, "{'action':'tapp','target':'Cart'}");

    assertThat(server.call("runTestCase", "{'name':'unset'}").field("message"))
        .startsWith("DEVICE_DRIVE_SECRET_PIN is not set");
    assertThat(server.call("runTestCase", "{'name':'wrong'}").field("message"))
        .contains("b.json, line 3", "tapp");
    assertThat(sandbox.log().of(Event.SessionCreated.class)).hasSize(before);
  }

  @Test
  void cancellingEndsEverySessionAndStartsNoOther(@TempDir Path scratch) {
    try (Sandbox cloud = DefaultSandbox.start();
        ServerClient waiting = ServerProcess.in(scratch).against(cloud).startInRealTime()) {
      Shopping.write(waiting.workspace(), "slow/a", "{'action':'wait','durationMs':60000}");
      Shopping.write(waiting.workspace(), "slow/b", GUEST);
      int call = waiting.send("runTestCase", "{'name':'slow'}");
      waiting.claim("the wait", message -> message.toString().contains("step 1 of 1, wait"));

      waiting.cancel(call);

      for (int calls = 0; calls < 20_000 && !cloud.openSessions().isEmpty(); calls++) {
        waiting.request("ping", "{}");
      }
      assertThat(cloud.openSessions()).isEmpty();
      assertThat(cloud.log().of(Event.SessionCreated.class)).hasSize(1);
    }
  }

  private static ToolResult run(String arguments) {
    return server.call("runTestCase", arguments).ok();
  }

  private static JsonNode only(ToolResult run) {
    return run.json().at("/results/0");
  }

  private static List<String> statuses(ToolResult run) {
    return run.json()
        .path("results")
        .valueStream()
        .map(result -> result.path("status").asString())
        .toList();
  }

  private static List<String> taps(JsonNode result) {
    return Shopping.taps(sandbox, result.path("sessionId").asString());
  }

  private static Path file(String name) {
    return Shopping.file(server.workspace(), name);
  }
}

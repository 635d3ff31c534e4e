package dev.devicedrive.device.kobiton;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.sandbox.log.Event;
import dev.devicedrive.testing.ToolResult;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** From a session to a finished run, with the sandbox as Kobiton. */
class SandboxTestRunsTest extends OnKobiton {
  private static final String PURCHASE =
      """
      {'action':'type','target':'Email','text':'ada@example.com'},
      {'action':'type','target':'Password','text':'marker-s3cret','submit':true},
      {'action':'scrollTo','target':'Add','near':'Whistle'},
      {'action':'tap','target':'Add','near':'Whistle'},{'action':'tap','target':'Cart'},
      {'action':'tap','target':'Checkout'},{'action':'tap','target':'Continue shopping'}""";

  @BeforeEach
  void serve() {
    serveSandbox(Map.of("DEVICES", "2"));
  }

  @ParameterizedTest
  @CsvSource({"sandbox-android,sandbox-android-2", "sandbox-ios,sandbox-ios"})
  void aSavedCaseIsReallyReplayed(String recordedOn, String runOn) {
    String testCase = save(recordedOn, PURCHASE);
    List<String> recorded = actions();

    JsonNode run = finish(create(testCase, runOn, ""));

    assertThat(run.path("status").asString()).as("%s", run).isEqualTo("passed");
    assertThat(actions().subList(recorded.size(), actions().size()))
        .isEqualTo(recorded)
        .contains("tap Add Whistle");
    assertThat(sandbox.openSessions()).isEmpty();
    assertThat(server.call("listTestCases", "{'keyword':'FLOW'}").text()).contains(testCase);
    assertThat(server.call("getTestCase", Map.of("testCaseId", testCase)).text())
        .contains("click")
        .doesNotContain("marker");
  }

  @Test
  void aBrokenBuildFailsAtItsStepAndItsSessionCanBeTriaged() {
    JsonNode run =
        finish(create(save("sandbox-android", PURCHASE), "sandbox-android", ",'appVersionId':3"));

    JsonNode failed = run.at("/executions/0");
    assertThat(run.path("status").asString()).isEqualTo("failed");
    assertThat(failed.path("failure_type").asString()).isEqualTo("TARGET_ELEMENT_NOT_FOUND");
    assertThat(
            server
                .call("triageSession", Map.of("sessionId", failed.path("execution_session_id")))
                .ok()
                .text())
        .contains("no such element");
  }

  @Test
  void aRunWaitsForItsDeviceAndCanBeTerminatedOnceOrTwice() {
    String testCase = save("sandbox-android", "{'action':'tap','target':'Browse as guest'}");
    start("sandbox-android");
    Map<String, String> run = Map.of("testRunId", create(testCase, "sandbox-android", ""));

    assertThat(server.call("getTestRun", run).field("status")).isEqualTo("queued");
    assertThat(server.call("terminateTestRun", run).ok().field("status")).isEqualTo("terminated");
    assertThat(server.call("terminateTestRun", run).ok().field("status")).isEqualTo("terminated");
    assertThat(sandbox.openSessions()).hasSize(1);
  }

  @Test
  void aRunWhoseReplyWasLostIsFoundByItsMark() {
    String testCase = save("sandbox-android", "{'action':'tap','target':'Browse as guest'}");
    // Two hosted calls of three requests each: the test case is read, then the run is created.
    // Outside a session VANISH does nothing, so it lets the first five pass.
    for (int request = 1; request < 6; request++) {
      sandbox.failNext(Event.Fault.VANISH, Event.Moment.AFTER, "/mcp");
    }
    sandbox.failNext(Event.Fault.RESET, Event.Moment.AFTER, "/mcp");

    assertThat(
            finish(create(testCase, "sandbox-android", ",'name':'nightly'"))
                .path("status")
                .asString())
        .isEqualTo("passed");
    assertThat(sandbox.log().of(Event.SessionCreated.class)).hasSize(2);
  }

  @Test
  void aTapInTheLiveViewReachesTheDeviceAndTheAgent() throws Exception {
    ToolResult started = start("sandbox-android");
    Map<String, String> session = Map.of("sessionId", started.field("sessionId"));
    assertThat(server.call("getUserInputEvents", session).json().path("events")).isEmpty();

    HttpRequest tap =
        HttpRequest.newBuilder(URI.create(started.field("liveViewUrl")))
            .POST(HttpRequest.BodyPublishers.ofString("{\"x\":0.5,\"y\":0.25}"))
            .build();
    HttpClient.newHttpClient().send(tap, HttpResponse.BodyHandlers.discarding());

    assertThat(server.call("getUserInputEvents", session).json().at("/events/0/y").asDouble())
        .isEqualTo(0.25);
    assertThat(actions()).singleElement().asString().startsWith("tap");
  }

  private String save(String udid, String steps) {
    String id = start(udid).field("sessionId");
    act(steps).ok();
    server.call("control", DONE).ok();
    return server
        .call("saveTestCase", Map.of("sessionId", id, "name", "flow"))
        .json()
        .at("/cloud/testCaseId")
        .asString();
  }

  private String create(String testCase, String udid, String more) {
    return server
        .call(
            "createTestRun", "{'testCaseId':'%s','udids':['%s']%s}".formatted(testCase, udid, more))
        .ok()
        .field("testRunId");
  }

  private JsonNode finish(String run) {
    return server.call("getTestRun", Map.of("testRunId", run, "waitSeconds", 120)).ok().json();
  }

  private List<String> actions() {
    return sandbox.log().actions().stream()
        .map(action -> String.join(" ", action.kind(), action.target(), action.row()))
        .toList();
  }
}

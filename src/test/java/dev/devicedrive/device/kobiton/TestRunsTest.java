package dev.devicedrive.device.kobiton;

import static dev.devicedrive.testing.MockKobiton.UDID;
import static dev.devicedrive.testing.MockKobiton.text;
import static dev.devicedrive.testing.MockKobiton.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockKobiton;
import dev.devicedrive.testing.ToolResult;
import java.time.Instant;
import java.util.List;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools for test cases, runs and touches, against the documented bodies. */
class TestRunsTest extends OnKobiton {
  private static final String RUN = "GET /v2/test-runs/r1";
  private static final String CREATE = "{'testCaseId':'c1','udids':['FAKE0001']}";
  private static final String WAIT = "{'testRunId':'r1','waitSeconds':600}";

  @BeforeEach
  void serve() {
    kobiton.tool(
        "getTestCase",
        text(
            "{'id':'c1','version':3,'app':{'app_package':'com.example.demo','app_version_id':71}}"));
    kobiton.tool("createTestRun", text("{'id':'r1','sessions':[7]}"));
    serveMock();
  }

  @Test
  void theToolsAreListedOnlyWhereKobitonIsConfigured() {
    List<String> names =
        List.of(
            "listTestCases",
            "getTestCase",
            "createTestRun",
            "getTestRun",
            "terminateTestRun",
            "getUserInputEvents");

    assertThat(server.tools().valueStream().map(tool -> tool.path("name").asString()))
        .containsAll(names);
    for (Launch launch :
        List.of(
            InProcessServer.in(scratch), InProcessServer.in(scratch).env(kobiton.environment()))) {
      try (InProcessServer sandboxOnly = launch.startInProcess()) {
        assertThat(sandboxOnly.tools().toString()).doesNotContain(names);
      }
    }
  }

  @Test
  void testCasesComeBackWholeInAnyShape() {
    kobiton.tool(
        "listTestCases",
        text("{'rows':[{'id':'c1','odd':{'x':null}}],'total':1}"),
        text("[{'id':'c1'}]"));

    assertThat(
            server
                .call("listTestCases", "{'platformName':'ios','keyword':'pay','teamId':4}")
                .json())
        .isEqualTo(tree("{'rows':[{'id':'c1','odd':{'x':null}}],'total':1}"));
    assertThat(server.call("listTestCases").json()).isEqualTo(tree("{'testCases':[{'id':'c1'}]}"));
    assertThat(
            server
                .call("getTestCase", "{'testCaseId':'c1'}")
                .json()
                .at("/app/app_version_id")
                .asInt())
        .isEqualTo(71);
    assertThat(kobiton.sent("listTestCases").get(0))
        .isEqualTo(
            tree(
                "{'platformName':'IOS','keyword':'pay','teamId':4,'userIntent':'Find a test case'}"));
  }

  @Test
  void aReplyInSeveralBlocksLosesNone() {
    ObjectNode blocks = text("{'id':'c1'}");
    blocks
        .withArray("content")
        .add(text("{'id':'c2'}").at("/content/0"))
        .add(text("Page 1 of 3").at("/content/0"));
    kobiton.tool("listTestCases", blocks);

    assertThat(server.call("listTestCases").json())
        .isEqualTo(tree("{'id':'c1','otherContent':[{'id':'c2'},'Page 1 of 3']}"));
  }

  @Test
  void capabilitiesInAReplyAreMaskedAndNothingElseIs() {
    String body =
        "{'steps':[{'key':'BACK'}],'session':{'desired_caps':{'kobiton:passcodeKey':'%s'}}}";
    kobiton.tool("getTestCase", text(body.formatted("482913")));
    kobiton.on(RUN, body.formatted("570264"));

    assertThat(server.call("getTestCase", "{'testCaseId':'c1'}").json())
        .isEqualTo(tree(body.formatted("•••")));
    assertThat(server.call("getTestRun", "{'testRunId':'r1'}").json().path("kobiton"))
        .isEqualTo(tree(body.formatted("•••")));
  }

  @Test
  void aRunIsCreatedInKobitonsNestedFormWithWhatTheCaseAndTheDevicesTell() {
    kobiton.on(
        "GET /v1/devices",
        "{'privateDevices':[{'udid':'FAKE0001'}],'cloudDevices':[{'udid':'public'}]}");

    ToolResult created =
        server
            .call(
                "createTestRun",
                "{'testCaseId':'c1','udids':['FAKE0001','public'],'name':'nightly','userIntent':'rerun login'}")
            .ok();

    assertThat(created.field("testRunId")).isEqualTo("r1");
    assertThat(created.json().path("kobiton")).isEqualTo(tree("{'id':'r1','sessions':[7]}"));
    assertThat(kobiton.sent("createTestRun").get(0).asObject().without("description"))
        .isEqualTo(
            tree(
                """
        {'userIntent':'rerun login','name':'nightly',
         'testSelection':{'type':'TEST_CASE','testCaseSelections':[{'testCaseId':'c1','version':3}]},
         'deviceSelection':{'type':'INDIVIDUAL_DEVICES','specificDevices':[{'udid':'FAKE0001','isCloud':false},{'udid':'public','isCloud':true}]},
         'appSelections':[{'appPackage':'com.example.demo','appVersionId':71}],
         'deviceAllocationStrategy':'CROSS_DEVICE'}"""));
  }

  @Test
  void aSuiteIsRunByItsId() {
    server.call("createTestRun", "{'testSuiteId':'s1','udids':'FAKE0001'}").ok();

    assertThat(kobiton.sent("createTestRun").get(0).path("testSelection"))
        .isEqualTo(tree("{'type':'TEST_SUITE','testSuiteId':'s1'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'udids':['FAKE0001']}",
        "{'testCaseId':'c1','testSuiteId':'s1','udids':['FAKE0001']}",
        "{'testCaseId':'c1','udids':[]}",
        "{'testCaseId':'c1','udids':['nobody']}",
        "{'testSuiteId':'s1','udids':['FAKE0001'],'appVersionId':72}"
      })
  void aRunThatCannotBeMeantIsNotSent(String arguments) {
    assertThat(server.call("createTestRun", arguments).error()).isIn("BAD_INPUT", "NOT_FOUND");
    assertThat(kobiton.requests("createTestRun")).isEmpty();
  }

  @Test
  void aLostCreationIsNeverSentAgainAndAnotherRunIsNotTakenForIt() {
    kobiton.on("createTestRun", MockKobiton.dropped());
    kobiton.tool("listTestRuns", text("{'test_runs':[{'id':'r0','name':'nightly'}]}"));

    assertThat(server.call("createTestRun", CREATE.replace("}", ",'name':'nightly'}")).error())
        .isEqualTo("OUTCOME_UNKNOWN");
    assertThat(kobiton.requests("createTestRun")).hasSize(1);
  }

  @Test
  void aWaitGoesThroughEveryStageAndOutagesAndPutsFailuresFirst() {
    MockResponse outage = MockKobiton.json(503, "");
    kobiton.on(
        RUN,
        run(),
        run(execution("RUNNING", "null")),
        outage,
        outage,
        outage,
        outage,
        run(execution("COMPLETED", "'NONE'"), execution("UPLOADING_IMAGE", "null")),
        run(execution("COMPLETED", "'NONE'"), execution("COMPLETED", "'APP_CRASHED'")));

    int call = server.send("getTestRun", WAIT);
    JsonNode reply = server.await(call).ok().json();

    assertThat(reply.path("status").asString()).isEqualTo("failed");
    assertThat(reply.path("counts")).isEqualTo(tree("{'failed':1,'passed':1}"));
    assertThat(reply.at("/executions/0").toString())
        .contains("APP_CRASHED", "\"extra\":5", "/sessions/9002/explorer");
    assertThat(reply.path("kobiton")).isEqualTo(tree("{'name':'nightly','tags':[]}"));
    assertThat(progressOf(call)).anyMatch(news -> news.contains("1 of 2 executions"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'revisit_executions':[{'status':'COMPLETED'}]}                                     | passed
      {'data':{'revisitExecutions':[{'status':'COMPLETED','failureType':'NEW_KIND'}]}}    | failed
      {'revisit_executions':[{'status':'COMPLETED','execution_error':{'message':'x'}}]}   | failed
      {'revisit_executions':[{'status':'COMPLETED','failure_type':{'code':3}}]}           | failed
      {'revisit_executions':[{'status':'COMPLETED','failure_type':'TERMINATED_BY_USER'}]} | terminated
      {'status':'RUNNING','revisit_executions':[{'status':'COMPLETED'}]}                  | running
      {'revisit_executions':[{'status':'PASSED'}]}                                        | unknown
      {'status':'COMPLETED'}                                                              | unknown
      {'status':'FAILED','revisit_executions':[{'status':'COMPLETED'}]}                   | failed
      {'status':'TERMINATED','revisit_executions':[{'status':'COMPLETED'}]}               | terminated
      {'status':'TERMINATED','revisit_executions':[]}                                     | terminated
      {'status':'COMPLETED','revisit_executions':[]}                                      | unknown
      {'revisit_executions':[]}                                                           | queued
      """)
  void aRunHasPassedOnlyOnProof(String body, String status) {
    kobiton.on(RUN, body);

    assertThat(server.call("getTestRun", "{'testRunId':'r1','waitSeconds':5}").ok().field("status"))
        .isEqualTo(status);
  }

  @Test
  void aBlockedExecutionEndsTheWaitAndLinksItsDevice() {
    kobiton.on(RUN, run(execution("BLOCKED_WAITING", "null")));

    JsonNode reply = server.call("getTestRun", WAIT).ok().json();

    assertThat(reply.path("status").asString()).isEqualTo("blocked");
    assertThat(reply.at("/executions/0/liveViewUrl").asString()).contains("launch?id=501");
    assertThat(kobiton.requests(RUN)).hasSize(1);
  }

  @Test
  void theHostedToolAnswersWhereTheRouteDoesNotAndAnIdStaysAnId() {
    kobiton.tool("getTestRun", text("{'revisit_executions':[{'status':'COMPLETED'}]}"));

    assertThat(server.call("getTestRun", WAIT).field("status")).isEqualTo("passed");
    assertThat(server.call("getTestRun", "{'testRunId':'../../v1/users/me'}").error())
        .isEqualTo("BAD_INPUT");
  }

  @Test
  void terminatingReportsTheRunAsItStandsAndALostRequestAsUnknown() {
    kobiton
        .tool("terminateTestRun", text("{'ok':true}"))
        .on(RUN, run(execution("TERMINATING", "null")));
    assertThat(server.call("terminateTestRun", "{'testRunId':'r1'}").ok().field("status"))
        .isEqualTo("running");

    kobiton.on("terminateTestRun", MockKobiton.dropped());
    assertThat(server.call("terminateTestRun", "{'testRunId':'r1'}").error())
        .isEqualTo("OUTCOME_UNKNOWN");
    assertThat(kobiton.requests("terminateTestRun")).hasSize(2);
  }

  @Test
  void touchesAreAskedForByKobitonsNumberAndAtMostOnceASecond() {
    kobiton.tool("getUserInputEvents", text("{'events':[{'type':'tap','x':0.5}]}"));
    start(UDID);
    Instant before = time.now();

    server.call("getUserInputEvents", "{'sessionId':'9001'}").ok();
    ToolResult touches =
        server.call(
            "getUserInputEvents",
            "{'sessionId':'wd-abc','sinceTimestamp':1767323045000,'userIntent':'look'}");

    assertThat(touches.json()).isEqualTo(tree("{'events':[{'type':'tap','x':0.5}]}"));
    assertThat(kobiton.sent("getUserInputEvents").get(1))
        .isEqualTo(tree("{'sessionId':9001,'sinceTimestamp':1767323045000,'userIntent':'look'}"));
    assertThat(time.now()).isEqualTo(before.plusSeconds(1));
  }

  private static MockResponse run(String... executions) {
    return MockKobiton.json(
        200,
        "{'name':'nightly','tags':[],'revisit_executions':[%s]}"
            .formatted(String.join(",", executions)));
  }

  private static String execution(String status, String failureType) {
    return """
        {'id':'e1','test_case_id':'c1','status':'%s','failure_type':%s,'extra':5,
         'execution_session_id':9002,'assigned_device_id':501,'execution_error':null}"""
        .formatted(status, failureType);
  }
}
